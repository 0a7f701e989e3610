"""Keep the account's settings as the bot needs them, and say what else would stop a game."""

from collections.abc import Iterator

from adapters.channel import Finding, Refused
from adapters.checks import OK, WARNING
from adapters.forms.session import Session
from adapters.http.page import Form
from adapters.smf.addresses import SCRIPT

# By the query of each form. SMF's own formats have no zone, and most have no seconds.
LAYOUT = {
    "action=profile;area=theme": {"time_format": "%s", "default_options[view_newest_first]": "0"},
    "action=pm;sa=settings": {"pm_prefs": "0"},
}
ADVICE = (
    'the bot needs exact times and whole pages. In its profile, under "Look and Layout", set the '
    "time format to %s and do not show the most recent posts at the top. In its settings for "
    'messages, display them "All at once".'
)
FROM_BUDDIES_OR_ADMINS = ("2", "3")


def set_layout(session: Session) -> None:
    """Change the settings that are not as the bot needs them."""
    for form, wanted in _forms_to_change(session):
        for name, value in wanted.items():
            form.set(name, value)
        session.submit(form, "save")


def check_settings(session: Session) -> Iterator[Finding]:
    """Check that the account takes messages from anyone, and that its layout is or can be set."""
    form = session.form("form#creator", f"{SCRIPT}?action=pm;sa=settings")
    if form.get("pm_receive_from") in FROM_BUDDIES_OR_ADMINS:
        raise Refused(
            "the bot's account turns players' messages away. In its settings for messages, choose "
            'to receive them from "All members".'
        )
    if not _forms_to_change(session):
        return
    if session.account.read_only:
        yield Finding(WARNING, f"This run has times only to the minute, since {ADVICE}")
    else:
        yield Finding(OK, "The bot will set its own time format, to get exact times.")


def _forms_to_change(session: Session) -> list[tuple[Form, dict[str, str]]]:
    changes = []
    for query, wanted in LAYOUT.items():
        try:
            form = session.form("form#creator", f"{SCRIPT}?{query}")
        except Refused as error:
            raise Refused(
                f"the bot cannot set its time format and layout ({error}) Ask an admin to give it "
                'the permission "Edit additional profile settings".'
            ) from None
        if any(form.get(name) not in (value, None) for name, value in wanted.items()):
            changes.append((form, wanted))
    return changes
