"""Keep the account's date format exact, since private messages give their time only as text."""

from collections.abc import Iterator

from adapters.channel import Finding, Refused
from adapters.checks import OK, WARNING, as_sentence
from adapters.forms.session import PageKind, Session
from adapters.http.page import Form
from adapters.phpbb.folders import DATE_FORMAT
from adapters.phpbb.pages import classify, reason

ADVICE = (
    "private messages have no exact time until the bot's date format is "
    f'"{DATE_FORMAT}". Set it under Board preferences in its User Control Panel.'
)


def set_exact(session: Session) -> None:
    """Change the account's date format to DATE_FORMAT."""
    try:
        form = _preferences_form(session)
        form.set("dateformat", DATE_FORMAT)
        if form.get("tz") == "":  # an account with no time zone cannot save the form
            form.set("tz", "UTC")
        page = session.submit(form, "submit")
    except Refused as error:
        raise Refused(f"{ADVICE} The bot could not: {error}") from None
    if classify(page) is not PageKind.DONE:
        raise Refused(f"{ADVICE} The bot could not: {reason(page)}")


def check_preferences(session: Session) -> Iterator[Finding]:
    """Check that the account takes private messages, and can have their exact times."""
    try:
        form = _preferences_form(session)
    except Refused as error:
        raise Refused(f"{ADVICE} The bot cannot: {error}") from None
    if form.get("allowpm") == "0":
        raise Refused(
            "the bot's account refuses private messages. Switch on \"Allow users to send you "
            'private messages" under Board preferences in its User Control Panel.'
        )
    if form.get("dateformat") != DATE_FORMAT:
        if session.account.read_only:
            yield Finding(WARNING, as_sentence(ADVICE))
        else:
            yield Finding(OK, f'The bot will set its date format to "{DATE_FORMAT}".')


def _preferences_form(session: Session) -> Form:
    page = session.get("ucp.php", {"i": "ucp_prefs", "mode": "personal"})
    form = page.form("form#ucp")
    if form is None or not form.offers("dateformat"):
        raise Refused("the board offers the bot no choice of date format.")
    return form
