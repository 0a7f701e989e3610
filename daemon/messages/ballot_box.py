"""Which ballot a player's message votes in, and what it says there."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from daemon.play.game import Game
from daemon.play.readers import Readers
from engine import commands as cmd
from engine.ballot import REVEAL, Ballot, Post, Venue
from engine.chats import chats_meant, room_lines
from engine.holds import open_doubt
from engine.readings import Reading, Unclear, possible_choices
from engine.roles import Slot
from parsing.asides import PETITION
from parsing.message import Message, Run
from parsing.options import read_option, read_reveal
from parsing.votes import Markup, VoteReader, Word
from parsing.words import own_lines


def votes_in_post(
    game: Game, readers: Readers, message: Message, lines: list[str], slot: Slot, room: str
) -> list[cmd.Command]:
    """`room` is the address of the room's thread that it was made in, if any."""
    phase, post = game.table.phase, Post(message.time, message.number, message.link)
    commands: list[cmd.Command] = []
    if REVEAL in phase.ballots and (readings := read_reveal(lines, readers.names)):
        commands.append(cmd.CastVote(slot, tuple(readings), post, game.now(), REVEAL))
    if not (ballot := phase.ballots.get(phase.ballot_of(slot))):
        return commands
    votes = _votes(game, readers.votes, ballot, message.runs, slot, post)
    here = ballot.terms.thread == room if room else ballot.venue is Venue.THREAD
    return commands + (votes if here or not votes else [cmd.Stray(slot, post)])


def votes_in_private(
    game: Game, readers: Readers, message: Message, slot: Slot, said: Sequence[cmd.Command]
) -> list[cmd.Command]:
    """For a secret ballot, or a relayed room. Words for any other chat hold no vote."""
    key = game.table.phase.ballot_of(slot)
    ballot = game.table.phase.ballots.get(key)
    talk = next((one for one in said if isinstance(one, cmd.Say)), None)
    if not ballot or ballot.venue is Venue.THREAD or ballot.terms.thread:
        return []
    talk = talk if talk and chats_meant(game.state, game.rules, talk) == [key] else None
    reader = replace(readers.votes, markup=Markup.PLAIN)
    post = Post(message.time, _number(game, ballot))
    commands: list[cmd.Command] = []
    lines = own_lines(message.runs)
    own, _ = readers.private(game.state.roles[slot]).split(lines)
    own = list(takewhile(lambda line: not readers.call.match(line), own))
    # A text has lost its bold, so the whole message is tried too if all of it may vote.
    texts = [[Run("\n".join(own))], *([[Run(talk.text)]] if talk else [])]
    for runs in [*reversed(texts), *([message.runs] if talk or own == lines else [])]:
        commands = _votes(game, reader, ballot, runs, slot, post)
        commands += [cmd.RequestTally(slot, message.time)] * reader.asks_for_tally(runs)
        if commands:
            break
    spoke = ballot.venue is Venue.ROOM and (talk or commands)
    return [cmd.Speak(post, slot), *commands] if spoke else commands


def _number(game: Game, ballot: Ballot) -> int | None:
    """For a host's rulings. Each room counts by itself, from its door's thousand."""
    if ballot.venue is not Venue.ROOM:
        return None
    key = ballot.terms.key
    return 1000 * ballot.door + len(room_lines(game.state, key)) + len(ballot.entries) + 1


def _votes(
    game: Game, reader: VoteReader, ballot: Ballot, runs: Sequence[Run], slot: Slot, post: Post
) -> list[cmd.Command]:
    readings: list[Reading]
    if ballot.options:
        readings = read_option(runs, ballot.options, reader.markup, reader.words)
    else:
        readings = [one.reading for one in reader.read(runs, game.table.nicknames)]
    if game.rules.extension:
        readings = [one for one in readings if not _is_petition(one)]
    if not readings and (asked := open_doubt(game.table.phase, game.rules, slot, post.time)):
        answer = reader.read_answer(runs, possible_choices(asked.reading))
        if isinstance(answer, Word):
            return [cmd.Confirm(slot, post, game.now(), agrees=answer is Word.YES)]
        readings = [] if answer is None else [answer]
    vote = cmd.CastVote(slot, tuple(readings), post, game.now(), ballot.terms.key)
    return [vote] if readings else []


def _is_petition(reading: Reading) -> bool:
    """As in "Vote: extend"."""
    return isinstance(reading, Unclear) and bool(PETITION.fullmatch(reading.text))
