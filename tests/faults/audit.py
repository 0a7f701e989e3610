"""What must be true of the sites once a game is over."""

import re
from collections import Counter

from tests.faults.cast import DAY_HOURS, HOLD, NIGHT_HOURS
from tests.faults.public_record import RESULT, ROLE_CARD, audit_record
from tests.faults.weather import HOUR, MINUTE

SLACK = 3 * MINUTE  # a deadline is rounded, and worked out a moment before its post is stored


def audit(world):
    audit_record(world)
    if not world.is_refereed or world.host.gave_up:
        assert world.host.gave_up or not world.record.turns[-1].deadline, "lost: the ending"
        assert not (world.tidy and world.is_refereed), "stuck: nothing was lost"
        return
    world.is_settled = True
    referee = world.referee()
    world.weather.seen += referee.seen
    _the_outcome_is_the_referees(referee)
    _everyone_has_their_role(world, referee)
    _the_results_are_the_referees(world, referee)
    _phases_have_their_length(world, referee)
    _doubts_had_their_time(world, referee)
    if not world.tidy:  # a restored store cannot know which private letters went out
        _nothing_is_lost(world)
        _every_message_is_heard_once(world, referee)


def audit_so_far(referee):
    for due, posted in zip(referee.turns, referee.posts, strict=False):
        assert posted == due, f"wrong outcome: {posted} in place of {due}"


def _nothing_is_lost(world):
    delivered = {one.letter.reference for one in world.forum.deliveries + world.mail.deliveries}
    written = world.main.store.rows("SELECT reference, kind, recipient, topic, text FROM outbox")
    past_limit = {one["recipient"] for one in written if one["topic"] == "limit"}
    members = {"", *world.game.file.members}  # one who is replaced is written to no more
    to_host = [it["text"] for it in written if it["kind"] == "hosts" and it[0] in delivered]
    for reference, kind, recipient, _, text in written:
        if kind == "hosts" and any(text in letter for letter in to_host):
            continue  # perhaps with other notices
        # Past a limit, the answer to a post is dropped on purpose, and its author is told so.
        is_excess = recipient in past_limit and re.match(r"\w+, post \d+ had no effect", text)
        may_be_dropped = kind == "notice" or is_excess or recipient not in members
        assert reference in delivered or may_be_dropped, f"lost: {kind} {text!r}"


def _the_outcome_is_the_referees(referee):
    for due, posted in zip([*referee.turns, None], [*referee.posts, None], strict=False):
        assert posted == due, f"wrong outcome: {posted} in place of {due}"
        if due and due.time:
            assert due.time <= posted.time + SLACK / 10, f"wrong time: {posted} before {due.time}"


def _everyone_has_their_role(world, referee):
    cards = [one for one in world.record.letters if one.to and ROLE_CARD in one.text]
    cards = [(one.text.partition(",")[0].split()[-1], one) for one in cards]
    holders = Counter(name for name, _ in cards)
    assert max(holders.values()) == 1 or world.tidy, f"role cards: {holders}"
    owed = {*referee.roles, *referee.players.values()}
    if world.tidy and world.record.turns[-1].time < world.upset.time:
        # The ending has shown every role, so a card that was lost with the store is not sent.
        owed -= set(re.findall(rf"(\w+){ROLE_CARD}", world.upset.unsent_cards))
    assert owed <= {*holders}, f"role cards: {holders}"
    for name, card in cards:
        role = referee.roles[world.record.seats.get(name, name)]
        assert f"{ROLE_CARD} {role}".lower() in card.text.lower(), f"wrong role for {name}"


def _the_results_are_the_referees(world, referee):
    """Each comes once, after its dawn. A replacement is told of all that came before them."""
    private = [(one, world.record.by_seat(one.text)) for one in world.record.letters if one.to]
    got = [
        (one.time, found[2], found[1]) for one, text in private if (found := re.match(RESULT, text))
    ]
    if world.tidy:  # there a result may be sent again
        got = sorted({one[2]: one for one in reversed(got)}.values())
    cop = next((seat for seat, role in referee.roles.items() if role == "town cop"), None)
    successor = referee.players.get(cop) if cop != referee.players.get(cop) else None
    briefing = "".join(text for one, text in private if one.to == successor)
    for turn, words in referee.results:
        if turn == len(referee.turns) - 1:
            continue  # the game has ended
        if got and got[0][1] == words and referee.posts[turn].time < got[0][0]:
            got.pop(0)
        elif words in world.upset.unsent and _has_told_players_to_ask(world):
            world.weather.note("result lost with the store, and players told to ask")
        else:
            assert words in briefing, f"wrong results: {got} in place of {referee.results}"
        assert not successor or words in briefing, f"lost: {successor} lacks {words!r}"
    assert not got, f"wrong results: {got} beside {referee.results}"


def _has_told_players_to_ask(world):
    """A game that is over by then has no need."""
    told = any("have caught up" in one.text for one in world.record.posts)
    return told or world.record.turns[-1].time < world.upset.time


def _phases_have_their_length(world, referee):
    for post in referee.posts[:-1]:
        hours = NIGHT_HOURS if re.match("night|hour [36]", post.title) else DAY_HOURS
        lengths = (NIGHT_HOURS, DAY_HOURS) if post.title == "hour 8" else (hours,)
        errors = (abs(post.deadline - post.time - one * HOUR) for one in lengths)
        assert min(errors) <= SLACK, f"wrong length: {post}"
    for pause in referee.timings.lock_pauses:
        opened = max(post.time for post in referee.posts if post.time <= pause + SLACK)
        locks = [one for one in world.forum.locks if not one.until or pause <= one.until + SLACK]
        assert any(pause <= max(it.since, opened) + SLACK for it in locks), f"wrong pause: {pause}"
    for deadline in referee.timings.graces:
        start, end = deadline - 1.5 * HOUR, deadline + HOUR / 2
        spans = [one for one in world.forum.failures if one[0] < end and start < one[1]]
        near = [time for span in spans for time in span]
        assert near and max(near) - min(near) >= HOUR / 2 - SLACK, f"no outage before {deadline}"


def _doubts_had_their_time(world, referee):
    """The daemon's own timings are never earlier than the thread allows."""
    timings, posts = referee.timings, world.record.posts
    for written, asked in timings.asked.items():
        assert written <= asked + SLACK, f"wrong time: a question lapses early, from {asked}"
    for (held, _), lapses in timings.lapses.items():
        told = [one for one in posts if held <= one.time and " is held" in one.text]
        assert told and told[0].time + HOLD <= lapses + SLACK, f"wrong time: hold lapses {lapses}"
    numbers = {one.message.time: one.message.number for one in world.items}
    for cast in referee.taken_as_shown:
        note = rf"(?s)Vote count.*I read [^\n]* post {numbers[cast.time]} as"
        showings = [one.time for one in posts if cast.time < one.time and re.search(note, one.text)]
        is_true = showings and showings[0] <= timings.shown[cast.time] + SLACK / 10
        assert is_true, f"wrong outcome: no tally had shown {cast}"
    if referee.disputes:
        assert any("disputes" in text for _, text in world.host.notices), "lost: a dispute"


def _every_message_is_heard_once(world, referee):
    counted, sent = Counter(referee.timings.posts_heard), world.record.letters
    answers = Counter(one.letter.answers for one in sent if one.letter.answers)
    assert max([*counted.values(), *answers.values()], default=1) == 1, "heard twice"
    for item in referee.heard:
        # A game that ends by a hammer does not wait for a lagging inbox.
        awaited = referee.all_read and item.message.time < referee.all_read
        is_member = item.by_host or item.message.author.name in referee.players.values()
        if not item.private:
            assert counted[item.message.time] or item.surfaces, f"lost: {item}"
        elif awaited and is_member and item.meant[0] != "vote":
            assert answers[item.message.id] or _is_told_of_repeat(world, item), (
                f"unanswered: {item}"
            )
        if awaited and item.meant[0] == "say":
            said = [one for one in sent if not one.to and item.meant[1] in one.text]
            assert len(said) == 1, f"lost or doubled: {item}"


def _is_told_of_repeat(world, item):
    """A third mail with the same words is taken for an auto-responder's, and its sender is told."""
    mail = item.message
    theirs = [one.message for one in world.mail.inbox if one.message.author == mail.author]
    copies = [one for one in theirs if one.runs == mail.runs and one.time <= mail.time]
    return len(copies) > 2 and any(
        one.letter.to and one.letter.to.id == mail.author.id and "the same words" in one.text
        for one in world.record.letters
    )
