"""Carry out a host's ruling, by putting it to the engine.

Here a command is refused if it is garbled, if it comes before the deal or after the end, or if it
names a post or a preview that the store does not have. The engine refuses the rest:

- modkill, revive: engine/host/modkills.py
- kill: engine/host/kills.py
- replace: engine/host/replacements.py, after daemon/game/replacements.py has found the account
- alias, ignore post, count post, reset votes: engine/host/vote_rulings.py
- set, rule, suspend, restore: engine/host/action_rulings.py
- end phase, start day, eliminate, call game: engine/host/early_endings.py
- reopen day: engine/host/reopening.py
- add, give: engine/host/additions.py, after overrules.py has read the role or the ability
- flavour for later, resend: engine/host/themes.py
- prod: engine/players/prods.py

engine/decide.py leads to the handler of every other command.
"""

from dataclasses import replace
from datetime import datetime

from daemon.game import handover, previews
from daemon.game.game import Game
from daemon.game.order_readers import ANYONE
from daemon.game.readers import Readers
from daemon.game.replacements import Replacements
from daemon.game.starting import start_now
from daemon.inbound import confirmations, flavour, overrules
from engine import commands as cmd
from engine.ballots.readings import Choice
from engine.commands import CommandRefused, Reason
from engine.events import Stage
from engine.host.vote_rulings import posts_numbered
from engine.night.model import Action
from engine.posts import PostRef
from engine.roles.primitives import Effect
from engine.roles.role import Slot
from parsing.host_commands.reader import TypedCommand
from parsing.host_commands.rulings import (
    AddAccount,
    CountAs,
    Garbled,
    Give,
    Inquiry,
    RuleManualAction,
    SetAction,
    StartGame,
    Substitute,
    Undo,
)
from parsing.names.spelling import fold


def carry_out(
    game: Game, readers: Readers, replacements: Replacements, command: TypedCommand, time: datetime
) -> object:
    """Carry out a command and return what its answer should show, or raise `CommandRefused`."""
    ruling = command.ruling
    if isinstance(ruling, Garbled):
        raise CommandRefused(ruling.why, ruling.name)
    if game.stage is Stage.OVER:
        raise CommandRefused(Reason.GAME_OVER)
    if game.stage is Stage.WAITING and not command.row.before_deal:
        raise CommandRefused(Reason.NOT_DEALT)
    match ruling:
        case SetAction() | RuleManualAction() | cmd.Suspend() if game.rules.assists:
            raise CommandRefused(Reason.NO_ROLES)
        case cmd.SetLock() if game.forum.only_reads:
            raise CommandRefused(Reason.ONLY_READS)
        case cmd.TellPlayer(slot) if not handover.can_write_to_seat(game, slot):
            raise CommandRefused(Reason.ONLY_READS)
        case StartGame():
            start_now(game)
        case cmd.Announce() | cmd.ResendCards(None):
            game.run([ruling])
        case cmd.SetFlavour():
            game.run([ruling])
            flavour.note_written(game, time)
        case cmd.Modkill():
            game.run([replace(ruling, takes_flavour=flavour.is_meant_for(game, ruling))])
        case Substitute(slot, name):
            replacements.replace(slot, name, time)
            confirmations.drop(game, fold(name))  # in case the account has passed to a new person
            return slot
        case AddAccount():
            overrules.add_player(game, replacements, ruling, time)
        case Give():
            overrules.give(game, ruling)
        case cmd.SetLock():
            overrules.set_lock(game, ruling)
        case cmd.ReopenDay():
            # The thread stays locked until the bot has read this, so the time runs from then.
            game.run([replace(ruling, now=max(time, game.now()))])
        case SetAction(slot):
            game.run([cmd.SetPlayerAction(_read_order(game, readers, ruling, time))])
            return game.state.orders_known_to(slot)
        case RuleManualAction():
            game.run([cmd.RuleOnAction(_read_ruled_action(game, readers, ruling))])
        case CountAs() if game.public.phase.has_rooms:
            game.run([_count_post_in_room(game, ruling)])
        case CountAs():
            game.run([_count_post_in_thread(game, ruling)])
        case cmd.Approve() if game.public.phase.awaits_approval and game.rules.approve:
            _refuse_unless_previewed(game)
            game.run([ruling])
        case Inquiry() | Undo():
            raise AssertionError(ruling)  # host_commands.py deals with these itself.
        case _:
            if not game.run([ruling]):
                raise CommandRefused(Reason.NO_EFFECT)
            return getattr(ruling, "slot", None)
    return None


def _refuse_unless_previewed(game: Game) -> None:
    topic, _ = previews.awaiting_approval(game)
    if not game.outbox.was_sent(topic) and game.notes.get("previewed") != topic:
        raise CommandRefused(Reason.PREVIEW_UNSEEN)


def _count_post_in_thread(game: Game, ruling: CountAs) -> cmd.CountPost:
    message = game.thread.numbered(ruling.number)
    if not message:
        raise CommandRefused(Reason.NO_SUCH_POST)
    author = game.forum_people.sender(game.id, message)
    if not author or author.member not in game.slots:
        raise CommandRefused(Reason.NO_SUCH_POST)
    choice = ruling.choice
    if isinstance(choice, str):
        choice = _option_lettered(game, choice)
    post = PostRef(message.time, message.number, message.link)
    return cmd.CountPost(game.slots[author.member], post, choice)


def _option_lettered(game: Game, letter: str) -> Choice:
    options = {}
    for ballot in game.public.phase.ballots.values():
        options.update({option.letter: option for option in ballot.options})
    if letter not in options:
        raise CommandRefused(Reason.NO_SUCH_CHOICE)
    return options[letter]


def _count_post_in_room(game: Game, ruling: CountAs) -> cmd.CountPost:
    votes: set[tuple[Slot, PostRef]] = set()
    for ballot in game.public.phase.ballots.values():
        posts = posts_numbered(ballot, ruling.number)
        votes.update((entry.voter, entry.post) for entry in ballot.entries if entry.post in posts)
    if not votes:
        raise CommandRefused(Reason.NO_SUCH_VOTE)
    if len(votes) > 1:
        raise CommandRefused(Reason.AMBIGUOUS_POST)
    if isinstance(ruling.choice, str):
        raise CommandRefused(Reason.NO_SUCH_CHOICE)
    voter, post = votes.pop()
    return cmd.CountPost(voter, post, ruling.choice)


def _read_order(
    game: Game, readers: Readers, ruling: SetAction, time: datetime
) -> cmd.OrderAction | cmd.WithdrawAction:
    """Read the host's words as if the player had sent them."""
    reader = readers.private(game.state.roles[ruling.slot])
    match reader.read([ruling.words], ruling.slot, time):
        case [cmd.OrderAction() | cmd.WithdrawAction() as order]:
            return order
    raise CommandRefused(Reason.NO_ACTION_READ)


def _read_ruled_action(game: Game, readers: Readers, ruling: RuleManualAction) -> Action:
    """Return what a manual action becomes: a result in words, nothing, or a standard action."""
    slot = ruling.slot
    manual_orders = [
        order for order in game.state.orders if order.actor == slot and order.does(Effect.MANUAL)
    ]
    if not manual_orders:
        raise CommandRefused(Reason.NO_MANUAL_ACTION)
    verb, _, rest = ruling.words.partition(" ")
    if verb.lower() == "say":
        return Action(slot, manual_orders[0].ability, text=rest.strip())
    if verb.lower() in ("nothing", "none"):
        return Action(slot, manual_orders[0].ability, text="")
    for order in readers.private(ANYONE).read([ruling.words], slot, game.now()):
        if isinstance(order, cmd.OrderAction) and (action := _standard_action(game, slot, order)):
            return action
    raise CommandRefused(Reason.NO_ACTION_READ)


def _standard_action(game: Game, slot: Slot, order: cmd.OrderAction) -> Action | None:
    """Return the standard action that an order names, if it has all that the ability takes."""
    ability = ANYONE.ability_called(order.word)
    if not ability:
        return None
    living = game.public.living
    targets = tuple(
        target for target in order.targets if isinstance(target, int) and target in living
    )
    given = len(targets)
    if order.text:
        given += 1
    if given != len(ANYONE.takes(ability)):
        return None
    return Action(slot, ability, targets, order.text)
