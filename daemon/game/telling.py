"""Write the letters that no event causes, such as answers to commands and alerts to the hosts."""

import logging

from adapters.markup.reading import shown_text
from daemon.game.game import Game
from daemon.game.notices import ANSWERS, SECRET_ANSWERS, for_the_page, hosts_to_tell
from daemon.logs import note
from daemon.outbound.text import verbatim
from daemon.storage.alert_queue import AlertQueue
from daemon.storage.letters import Draft, Envelope, LetterKind, QueuedLetter
from daemon.storage.noticeboard import Notice, Noticeboard
from daemon.storage.sources import CONSOLE


def tell(
    game: Game, kind: LetterKind, message: str, to: Envelope, refused: bool = False, **facts: object
) -> None:
    """Queue one letter or, for a command from `mafiad host`, leave the answer in the store.

    `message` is its name, as in `Wording.say`. `refused` tells `mafiad host` that its
    command was not carried out.
    """
    text = game.wording.say(message, game.public, **facts)
    if to.account == CONSOLE:
        key = console_answer_key(to.answers)
        answer = {"text": text, "refused": refused}
        game.notes.set(key, [*game.notes.get(key, []), answer])
    elif kind is LetterKind.HOSTS and not game.file.can_write_to(to.recipient):
        if not message.startswith(SECRET_ANSWERS):  # the rest only echo a public post
            _show_openly(game, message, text)
    else:
        # A host may have been asking about secrets.
        spoiler = kind is LetterKind.HOSTS and bool(to.answers)
        reference = game.queue(Draft(kind, to, text, spoiler=spoiler))
        if message.startswith(ANSWERS):
            game.gathering.add(reference, message)


def tell_hosts(
    game: Game,
    topic: str,
    message: str,
    spoiler: bool = False,
    account: str = "",
    paste: str = "",
    **facts: object,
) -> None:
    """Alert the hosts and the log, once for each topic. A host who plays gets no spoiler.

    `paste` is a text for them to copy, which follows the message exactly as it is.
    """
    if not game.told.first_time(topic):
        return
    text = game.wording.say(message, game.public, **facts)
    headline = shown_text(text).partition("\n")[0]
    note(game.id, f"for the hosts: {headline}", level=logging.WARNING, spoiler=spoiler)
    barred = {host for host in game.file.hosts if not game.file.can_write_to(host)}
    if spoiler:
        barred |= game.slots.keys()
    else:
        _show_openly(game, message, text, paste)
    if paste:
        end = game.wording.say("host.guest.end_of_paste", game.public)
        text = f"{text}\n\n{verbatim(paste)}\n\n{end}"
    for host in hosts_to_tell(game.settings, message, barred):
        to = Envelope(host, account, topic=topic)
        reference = game.queue(Draft(LetterKind.HOSTS, to, text, spoiler=spoiler))
        game.gathering.add(reference, message)


def copy_to_all(game: Game, text: str) -> None:
    """Mail a post to every member, in a game that is played by e-mail alone."""
    for member in game.file.members:
        game.queue(Draft(LetterKind.COPY, Envelope(member), text))


def describe_letter(game: Game, letter: QueuedLetter) -> str:
    """Return what the log and the hosts call a letter."""
    recipient = letter.draft.to.recipient
    if not recipient:
        return f"the post {letter.reference}"
    name = game.name_of(recipient) if recipient in game.file.members else recipient
    if letter.draft.kind is LetterKind.ROLE:
        return f"the role message to {name}"
    return f"the message to {name}"


def console_answer_key(message_id: str) -> str:
    """Return the key of the note that holds the answers to a command from `mafiad host`."""
    return f"answer {message_id}"


def _show_openly(game: Game, message: str, text: str, paste: str = "") -> None:
    """Put a notice that is no spoiler in the `[alerts]`, and on a guest's page."""
    if game.settings.alerts.has_urls:
        AlertQueue(game.notes).add(text)
        if paste:  # by itself, since a phone copies a whole message most easily
            AlertQueue(game.notes).add(paste, is_paste=True)
    if game.forum.only_reads and (public_part := for_the_page(message, text)):
        Noticeboard(game.notes).add(Notice(game.now().timestamp(), public_part, paste))
