"""Find an account by its name."""

from adapters.channel import Refused, Unavailable
from adapters.forms.session import Denied, Session
from adapters.http.page import Page, query_value, tag_text
from parsing.message import Person


def look_up(session: Session, name: str) -> Person | None:
    """Return the account with this name, or None if the board has none."""
    try:
        page = session.get("memberlist.php", {"mode": "viewprofile", "un": name})
    except Denied as denial:
        if denial.status == 404:
            return None
        raise Refused(
            f"the bot may not view profiles, and so cannot tell accounts apart ({denial}) "
            'Ask an admin to give it "Can view profiles, memberlist and online list".'
        ) from None
    return read_profile(page, name)


def read_profile(page: Page, name: str) -> Person:
    """Return the account that a profile shows, with `name` as the board spells it."""
    # The page links to the reader's own profile too, so its first `u=` is the wrong one.
    user_id = query_value(page.link("link[rel=canonical]"), "u")
    if not user_id.isdecimal():
        raise Unavailable(f"the profile of {name} shows no user id")
    if shown_name := page.soup.select_one(".profile-details dd span"):
        name = tag_text(shown_name)
    return Person(user_id, name)
