"""Report on what the account may do, without doing any of it."""

from collections.abc import Iterator

from adapters.channel import Finding, Refused
from adapters.checks import OK, WARNING, findings_of
from adapters.phpbb.folders import DATE_FORMAT
from adapters.phpbb.inbox import SET_DATE_FORMAT, folder_page, preferences
from adapters.phpbb.members import look_up
from adapters.phpbb.pages import own_name
from adapters.phpbb.sending import LOCK, compose_form, may_unlock, reply_form
from adapters.phpbb.session import Session
from adapters.phpbb.topic import Window

MAKE_MODERATOR = 'Ask an admin to make it a moderator of this forum, with "Can lock topics".'


def check(session: Session, topic: str | None) -> list[Finding]:
    return findings_of(
        _account(session),
        _topic(session, topic) if topic else (),
        _sending(session),
        _receiving(session),
    )


def _account(session: Session) -> Iterator[Finding]:
    name = own_name(session.get("index.php")) or session.username
    yield Finding(OK, f"Logged in to {session.site.base} as {name} (user {session.user_id}).")
    look_up(session, name)


def _topic(session: Session, topic: str) -> Iterator[Finding]:
    try:
        window = Window(session, topic)
    except Refused as error:
        raise Refused(
            f"topic {topic} cannot be read ({error}) Check its address, and that the bot has "
            "access to its forum."
        ) from None
    yield Finding(OK, f"Topic {topic} can be read; posts so far: {window.count}.")
    try:
        form = reply_form(session, topic)
    except Refused as error:
        mend = "a moderator to unlock it" if window.locked else "an admin to let the bot reply"
        raise Refused(f"the bot cannot reply to the topic ({error}) Ask {mend}.") from None
    yield Finding(OK, "The bot can reply to the topic.")
    if not form.offers(LOCK):
        yield Finding(
            WARNING, f"The bot cannot lock the topic, which stays open at night. {MAKE_MODERATOR}"
        )
    elif form.get(LOCK) is not None or may_unlock(session, topic):
        yield Finding(OK, "The bot can lock and unlock the topic.")
    else:
        yield Finding(
            WARNING,
            f"The bot could lock the topic but not unlock it, so it will not. {MAKE_MODERATOR}",
        )


def _sending(session: Session) -> Iterator[Finding]:
    try:
        compose_form(session)
    except Refused as error:
        raise Refused(
            f"the bot cannot send private messages ({error}) Ask an admin to allow it, and to take "
            "the account out of the newly registered users' group, whose posts are also held."
        ) from None
    yield Finding(OK, "The bot can send private messages.")


def _receiving(session: Session) -> Iterator[Finding]:
    try:
        inbox = folder_page(session, "inbox")
    except Refused as error:
        raise Refused(
            f"the bot cannot read private messages ({error}) Ask an admin to allow it."
        ) from None
    if inbox.release:
        yield Finding(WARNING, "The bot's inbox is full. It will delete messages once it has them.")
    try:
        form = preferences(session)
    except Refused as error:
        raise Refused(f"{SET_DATE_FORMAT} The bot cannot: {error}") from None
    if form.get("allowpm") == "0":
        raise Refused(
            "the bot's account turns private messages away. Switch on \"Allow users to send you "
            'private messages" under Board preferences in its User Control Panel.'
        )
    yield Finding(OK, "The bot can read private messages.")
    if form.get("dateformat") != DATE_FORMAT:
        yield (
            Finding(WARNING, SET_DATE_FORMAT.replace("private", "Private", 1))
            if session.read_only
            else Finding(OK, f'The bot will set its date format to "{DATE_FORMAT}".')
        )
