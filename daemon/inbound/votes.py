"""Find which ballot a player's message votes in, and what it says there."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from daemon.game.game import Game
from daemon.game.readers import Readers
from engine import commands as cmd
from engine.ballots.ballot import Ballot
from engine.ballots.readings import Reading, possible_choices
from engine.ballots.spec import REVEAL, Venue
from engine.disclosure.chats import chats_meant, room_lines
from engine.posts import PostRef
from engine.roles.role import Slot
from engine.voting.holds import questioned_vote
from engine.voting.missed_votes import missed_ballot
from parsing.message import Message, Run
from parsing.own_words import own_lines
from parsing.votes.answers import Answer, read_answer
from parsing.votes.options import read_option, read_reveal
from parsing.votes.reader import Markup, VoteReader


def votes_in_post(
    game: Game, readers: Readers, message: Message, lines: list[str], slot: Slot, room: str
) -> list[cmd.Command]:
    """Return a post's votes. `room` is the address of the room's thread that it is in, if any."""
    phase = game.public.phase
    post = PostRef(message.time, message.number, message.link)
    commands = [] if room else _missed_vote(game, readers.votes, message.runs, slot, post)
    if REVEAL in phase.ballots and (readings := read_reveal(lines, readers.names)):
        commands.append(cmd.CastVote(slot, tuple(readings), post, game.now(), REVEAL))
    ballot = phase.ballots.get(phase.ballot_of(slot))
    if not ballot:
        return commands
    votes = _votes(game, readers.votes, ballot, message.runs, slot, post)
    if votes and not _is_voted_here(ballot, room):
        return [*commands, cmd.NoteMisplacedVote(slot, post)]
    return commands + votes


def votes_in_private(
    game: Game, readers: Readers, message: Message, slot: Slot, orders: Sequence[cmd.Command]
) -> list[cmd.Command]:
    """Return a private message's votes, for a secret ballot or a relayed room.

    `orders` is what else was read in the message.
    """
    key = game.public.phase.ballot_of(slot)
    ballot = game.public.phase.ballots.get(key)
    if not ballot or ballot.venue is Venue.THREAD or ballot.spec.thread:
        return []
    room_talk = _talk_for_room(game, orders, key)
    reader = replace(readers.votes, markup=Markup.PLAIN)
    post = PostRef(message.time, _number_in_room(game, ballot))
    commands: list[cmd.Command] = []
    for runs in _parts_that_may_vote(game, readers, message, slot, room_talk):
        commands = _votes(game, reader, ballot, runs, slot, post)
        if readers.requests.tallies.asked_in(runs):
            commands.append(cmd.RequestTally(slot, message.time))
        if commands:
            break
    if ballot.venue is Venue.ROOM and (room_talk or commands):
        return [cmd.NotePost(post, slot), *commands]
    return commands


def _missed_vote(
    game: Game, reader: VoteReader, runs: Sequence[Run], slot: Slot, post: PostRef
) -> list[cmd.Command]:
    """Return a note of a post's last vote, if the thread takes none at its time."""
    ballot = missed_ballot(game.public, slot, post.time)
    if not ballot:
        return []
    readings: list[Reading]
    if ballot.options:
        readings = read_option(runs, ballot.options, reader.markup, reader.words)
    else:
        # Not by the hammer's stricter rule, which would show what a secret weight would have done.
        readings = [vote.reading for vote in reader.read(runs, game.public.nicknames)]
    return [cmd.NoteMissedVote(slot, reading, post) for reading in readings[-1:]]


def _is_voted_here(ballot: Ballot, room: str) -> bool:
    if room:
        return ballot.spec.thread == room
    return ballot.venue is Venue.THREAD


def _talk_for_room(game: Game, orders: Sequence[cmd.Command], room: str) -> cmd.SendChat | None:
    """Return a message's chat text if it is for this room. Words for another chat hold no vote."""
    chats = [order for order in orders if isinstance(order, cmd.SendChat)]
    if chats and chats_meant(game.state, game.rules, chats[0]) == [room]:
        return chats[0]
    return None


def _parts_that_may_vote(
    game: Game, readers: Readers, message: Message, slot: Slot, room_talk: cmd.SendChat | None
) -> list[Sequence[Run]]:
    """Return the parts of a private message in which to look for a vote, in order."""
    lines = own_lines(message.runs)
    outside_chat, _ = readers.private(game.state.roles[slot]).split(lines)
    for_bot = list(takewhile(lambda line: not readers.call.match(line), outside_chat))
    parts: list[Sequence[Run]] = []
    if room_talk:
        parts.append([Run(room_talk.text)])
    parts.append([Run("\n".join(for_bot))])
    # Those have lost their bold, so the whole message is tried too if all of it may vote.
    if room_talk or for_bot == lines:
        parts.append(message.runs)
    return parts


def _number_in_room(game: Game, ballot: Ballot) -> int | None:
    """Return a number for hosts to cite. Each room counts by itself, from its door's thousand."""
    if ballot.venue is not Venue.ROOM:
        return None
    key = ballot.spec.key
    return 1000 * ballot.door + len(room_lines(game.state, key)) + len(ballot.entries) + 1


def _votes(
    game: Game, reader: VoteReader, ballot: Ballot, runs: Sequence[Run], slot: Slot, post: PostRef
) -> list[cmd.Command]:
    """Return the vote in some runs, or else the answer to a question about an earlier vote."""
    readings: list[Reading]
    if ballot.options:
        readings = read_option(runs, ballot.options, reader.markup, reader.words)
    else:
        votes = reader.read_for(ballot, slot, post, runs, game.public.nicknames)
        readings = [vote.reading for vote in votes]
    if not readings and (asked := questioned_vote(game.public.phase, game.rules, slot, post.time)):
        fits = possible_choices(asked.reading)
        answer = read_answer(runs, reader.names, fits, _follows_a_question(game, ballot, post))
        if isinstance(answer, Answer):
            return [cmd.ConfirmVote(slot, post, game.now(), agrees=answer is Answer.YES)]
        if answer is not None:
            readings = [answer]
    if not readings:
        return []
    return [cmd.CastVote(slot, tuple(readings), post, game.now(), ballot.spec.key)]


def _follows_a_question(game: Game, ballot: Ballot, post: PostRef) -> bool:
    """Tell whether the post before this one in the thread is a player's, and asks something."""
    if ballot.venue is not Venue.THREAD or not post.number:
        return False
    previous = game.thread.numbered(post.number - 1)
    if not previous or previous.own:
        return False
    return any("?" in line for line in own_lines(previous.runs))
