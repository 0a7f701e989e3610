"""What the hosts are told without asking. Each alert has a topic, and is sent once for it."""

from datetime import datetime, timedelta

from daemon.config.channels import Route
from daemon.game import assisting, handover, previews
from daemon.game.game import Game
from daemon.game.telling import tell_hosts
from daemon.storage.people import Contact
from daemon.storage.sources import Source
from engine import events as ev
from engine.disclosure.chats import members
from engine.phases.endgame import unstoppable_slots
from engine.posts import PostRef
from engine.roles.role import Slot
from engine.voting.holds import votes_of_unknown_time
from parsing.message import Message, plain_text

LONG_OUTAGE = timedelta(minutes=30)
OVERDUE = timedelta(minutes=30)  # after a deadline that has not closed its phase
TIME_TO_WRITE = timedelta(minutes=5)  # a post this soon after the bot's was begun before it
LONGEST_EXCERPT = 500
LONGEST_BOUNCE = 300
FAULT = "fault"  # the topic of a fault in mafiad that holds the game up
CHANGE_NO_RESULT = (ev.PostMade, ev.PostTimeUnknown, ev.GapNoted, ev.HostCommandBegan)


def of_events(game: Game, events: list[ev.Event]) -> None:
    """Alert the hosts to whatever these events need of them.

    The state is as the last of them left it, so the phase may have moved on.
    """
    if game.public.joining:
        return
    for event in events:
        _of_event(game, event, events)
        assisting.of_event(game, event)
        if game.rules.as_guest:
            handover.of_event(game, event)
    if not all(isinstance(event, CHANGE_NO_RESULT) for event in events):
        _of_hold(game)
        _of_chat_members(game)


def of_post(game: Game, slot: Slot, post: PostRef, room: str) -> None:
    """Report a post by a player who may not post, once a phase for each player."""
    phase = game.public.phase
    if game.rules.assists and game.file.is_host(game.public.names[slot]):
        return  # a host who plays must still post the flips
    if assisting.dawn_post(game, phase.number + 1):
        return  # a host has told them that it is day
    why = game.public.why_silent(slot, game.rules.ghost_town)
    if why and not room and phase.is_open_at(post.time - TIME_TO_WRITE):
        topic = f"out of turn {phase.stage} {phase.number} {slot}"
        tell_hosts(game, topic, "host.players.posted_out_of_turn", slot=slot, post=post, why=why)


def of_bounce(game: Game, message: Message, contact: Contact) -> None:
    """Report that mail to a member has bounced."""
    is_copy_of_a_post = contact.is_posting_by(message)
    if message.secrets and not (contact.proven_by(message) or is_copy_of_a_post):
        return
    # Everyone is sent a role. Who is written to after that says more.
    spoiler = game.outbox.has_secrets_for(contact.member) and not is_copy_of_a_post
    tell_hosts(
        game,
        f"bounce {contact.person.id} {game.public.phase.number}",
        "host.delivery.bounced",
        spoiler=spoiler,
        who=game.name_of(contact.member),
        address=contact.person.id,
        why=plain_text(message.runs)[:LONGEST_BOUNCE],
    )


def of_outages(game: Game) -> None:
    """Report each channel that has long been failing, by the other channel if there is one."""
    for route in game.file.routes:
        inbox = Source.inbox(game.store, route.account)
        sources = [game.thread, inbox] if route.has_threads else [inbox]
        for source in sources:
            if since := _long_outage_since(source):
                tell_hosts(
                    game,
                    f"down {source.key} {since}",
                    "host.delivery.channel_down",
                    account=_way_round(game, route),
                    channel=route.place.name,
                    since=since,
                    why=source.error,
                )
                break


def of_refused_login(game: Game, route: Route, why: str) -> None:
    """Report, once a day and once a phase, that a channel refuses the bot's log-in."""
    # Before that, a host is still setting the game up, and sees the log.
    if game.thread.as_of or game.public.roster:
        tell_hosts(
            game,
            f"login {route.account} {game.now().date()} {game.public.phase.name}",
            "host.delivery.login_refused",
            account=_way_round(game, route),
            channel=route.place.name,
            why=why,
        )


def of_skipped_message(game: Game, route: Route, why: str) -> None:
    """Report a message that a channel cannot provide. Nobody knows which game it was for."""
    topic = f"skipped {route.account} {why}"
    tell_hosts(game, topic, "host.delivery.message_skipped", channel=route.place.name, why=why)


def of_blocked_deadline(game: Game, closes: datetime) -> None:
    """Report a phase that is overdue, because one of its channels cannot be read."""
    why = game.thread.error or "".join(source.error for source in game.private_sources)
    if why and closes + OVERDUE < game.now():
        tell_hosts(game, f"lag {closes.isoformat()}", "host.delivery.phase_cannot_end", why=why)


def excerpt(text: str) -> str:
    """Return as much of a player's text as an alert quotes."""
    if len(text) <= LONGEST_EXCERPT:
        return text
    return f"{text[:LONGEST_EXCERPT]}…"


def _of_event(game: Game, event: ev.Event, events: list[ev.Event]) -> None:
    phase = game.public.phase
    match event:
        case ev.HoldDisputed(post=post):
            topic = f"protest {phase.number} {post.number}"
            tell_hosts(
                game, topic, "host.alerts.hold_disputed", spoiler=phase.has_rooms, protest=event
            )
        case ev.PhaseStarted(time=time) if phase.paused:
            # As when a hammer from before the pause is shown late
            tell_hosts(game, f"still paused {time}", "host.staff.still_paused")
        case ev.RoomOpened(key) if phase.ballots[key].spec.thread:
            ballot = phase.ballots[key]
            inside = [game.public.names[slot] for slot in ballot.voters]
            tell_hosts(
                game, f"room {phase.number} {inside}", "host.alerts.room_opened", ballot=ballot
            )
        case ev.DayEnded(time) if game.rules.rooms:
            if any(isinstance(other, ev.TranscriptPublished) for other in events):
                tell_hosts(game, f"rooms over {time}", "host.alerts.rooms_closed")
        case ev.PlayerRevived(slot) if game.told.has("unstoppable"):
            game.told.forget("unstoppable")
            tell_hosts(
                game,
                f"open again {phase.name} {slot}",
                "host.alerts.cannot_be_called",
                spoiler=True,
            )
        case ev.DayReopened() | ev.PlayerAdded() | ev.AbilityGiven():
            _withdraw_alerts(game, event)
        case ev.PhaseStarted():
            if slots := unstoppable_slots(game.state, game.rules):
                tell_hosts(
                    game, "unstoppable", "host.alerts.unstoppable", spoiler=True, slots=slots
                )
        case ev.ActionOrdered() if event.action in game.state.unruled_orders:
            topic = f"manual {event.by} {event.time}"
            tell_hosts(game, topic, "host.alerts.manual_action", spoiler=True, order=event)
        case ev.GamePaused(time, stalemate=True):
            tell_hosts(game, f"stalemate {time}", "host.alerts.stalemate")
        case ev.DeadlineExtended(deadline, outage=True):
            tell_hosts(game, f"outage {deadline.isoformat()}", "host.delivery.outage_extension")
        case ev.PostCapReached((slot,), posts) if posts != game.today.most_posts:
            post = next(other.post for other in events if isinstance(other, ev.PostMade))
            tell_hosts(
                game, f"cap {slot} {post.time}", "host.players.passed_cap", slot=slot, post=post
            )
        case ev.PostMinimumMissed(number, counts):
            tell_hosts(
                game,
                f"minimum {number}",
                "host.players.missed_minimum",
                number=number,
                counts=counts,
            )


def _withdraw_alerts(game: Game, ruling: ev.Event) -> None:
    """What the hosts were told of the game's end, or of a chat's members, may no longer hold."""
    if game.told.has("unstoppable"):
        game.told.forget("unstoppable")
        topic = f"open again {game.store.newest('journal')}"
        tell_hosts(game, topic, "host.alerts.call_overtaken", spoiler=True)
    if isinstance(ruling, ev.DayReopened) and ruling.returned:
        for chat in game.file.chat_threads:
            game.told.forget(_members_topic(game, chat))


def _members_topic(game: Game, chat: str) -> str:
    names = [game.public.names[slot] for slot in members(game.state, game.rules, chat)]
    return f"members {chat} {names}"


def _of_hold(game: Game) -> None:
    phase = game.public.phase
    if phase.awaits_approval and (votes := votes_of_unknown_time(game.public)):
        topic = f"unknown time {phase.deadline} {[vote.post.number for vote in votes]}"
        tell_hosts(game, topic, "host.guest.votes_of_unknown_time", votes=votes)
        if game.rules.approve:
            _ask_for_approval(game)
    elif phase.awaits_approval and not game.rules.approve:
        tell_hosts(
            game,
            f"old hammer {[ballot.hammer for ballot in phase.binding.values()]}",
            "host.assistant.old_hammer",
        )
    elif phase.awaits_approval:
        _ask_for_approval(game)
    elif phase.hold:
        topic = f"hold {phase.number} {phase.hold.ballot} {phase.hold.places}"
        if phase.round > 1:
            topic += f" vote {phase.round}"
        tell_hosts(game, topic, "host.alerts.result_held", spoiler=phase.has_rooms)


def _ask_for_approval(game: Game) -> None:
    topic, text = previews.awaiting_approval(game)
    tell_hosts(game, topic, "host.previews.worded", spoiler=True, text=text)


def _of_chat_members(game: Game) -> None:
    """Say who is in each chat that has a thread, since only a host can change who may read it."""
    if not game.public.names:
        return
    for chat in game.file.chat_threads:
        slots = members(game.state, game.rules, chat)
        tell_hosts(
            game,
            _members_topic(game, chat),
            "host.alerts.chat_changed",
            spoiler=True,
            chat=chat,
            slots=slots,
        )


def _way_round(game: Game, route: Route) -> str:
    """Return the account by which to tell the hosts that this channel is failing."""
    return game.forum.account if route.account != game.forum.account else ""


def _long_outage_since(source: Source) -> datetime | None:
    if not (outage := source.outage):
        return None
    first, latest = outage
    return first if latest - first >= LONG_OUTAGE else None
