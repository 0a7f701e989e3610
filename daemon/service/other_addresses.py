"""Report mail that has a member's secret, and comes from an address that is not theirs.

It is never obeyed. Most often the member has answered from a second address, and would otherwise
believe that they had been heard.
"""

from daemon.game.game import Game
from daemon.game.telling import tell, tell_hosts
from daemon.storage.letters import Envelope, LetterKind
from daemon.storage.people import Contact, People
from parsing.message import Message

MOST_ADDRESSES = 3  # for each member, since whoever has a secret can write any address


def report_other_addresses(game: Game, people: People) -> None:
    """Look through the mail that has been stored since the last look."""
    key = f"secrets checked {people.account}"
    with game.store.lock:
        mails = people.mail_with_secrets(after=game.notes.get(key, 0))
    if not mails:
        return
    with game.transaction():
        for contact in people.of_game(game.id).values():
            for message in mails.values():
                if contact.has_secret_in(message) and message.author.id != contact.person.id:
                    _report(game, contact, message)
        game.notes.set(key, max(mails))


def _report(game: Game, contact: Contact, message: Message) -> None:
    member, address = contact.member, message.author.id
    topic = f"other address of {member}"
    topic_for_hosts = f"{topic}: {address}"
    # A bounce names where the mail ended up, which may be beyond a forwarder.
    if message.bounce or member not in game.file.members or game.state.over:
        return
    if game.told.has(topic_for_hosts) or game.outbox.count(topic) >= MOST_ADDRESSES:
        return
    tell_hosts(
        game,
        topic_for_hosts,
        "host.delivery.other_address",
        spoiler=not contact.is_posting_by(message),
        who=game.name_of(member),
        address=address,
    )
    to = Envelope(member, topic=topic)
    tell(game, LetterKind.PRIVATE, "player.addresses.other_address", to, address=address)
