"""Tell what kind of page the board sent, and read the parts that many pages share.

The status says little, since phpBB gives status 200 to most pages, errors included.
"""

import re

from bs4 import Tag

from adapters.channel import Unavailable
from adapters.forms.session import PageKind
from adapters.http.page import Page, attribute, own_text, query_value, tag_text
from adapters.markup.html import read_html
from parsing.message import plain_text

POST_FORM = "form#postform"
LOGIN_FORM = "form#login"
CONFIRM_FORM = "form#confirm"
NOTICE = "div#message"
NEXT_LINK = ".pagination a[rel=next]"
USER_LINK = ".username, .username-coloured"
CAPTCHA = "[name=confirm_code], [name=qa_answer], .g-recaptcha, .h-captcha, .cf-turnstile"

# The only English that is relied on. In another language the sender asks for a preview to find out.
FLOOD_WORDS = "so soon after your last"
STALE_WORDS = "submitted form was invalid"


def classify(page: Page) -> PageKind:
    """Return the kind of page that this is."""
    if page.location:
        return PageKind.REDIRECT
    if page.status != 200 and not page.has(f"{NOTICE}, {LOGIN_FORM}"):
        return PageKind.FOREIGN
    if page.has(CAPTCHA):
        return PageKind.CAPTCHA
    if errors := _form_errors(page):
        return _classify_errors(errors)
    if not page.has("#username_logged_in"):
        return PageKind.GUEST
    if not page.has(NOTICE):
        return PageKind.CONTENT
    if page.has("meta[http-equiv=refresh]"):
        return PageKind.DONE
    return PageKind.DENIED


def reason(page: Page) -> str:
    """Return the board's own words for what went wrong."""
    if errors := _form_errors(page):
        lasting_errors = [error for error in errors if FLOOD_WORDS not in error]
        return " ".join(lasting_errors or errors)
    notice = page.soup.select_one(f"{NOTICE} p, form#viewfolder p > strong")
    if notice is None:
        return "The board gave no reason."
    return " ".join(notice.get_text(" ").split())


def own_name(page: Page) -> str:
    """Return the name of the account that is logged in, or "" if the page does not show it."""
    link = page.soup.select_one(f"#username_logged_in :is({USER_LINK})")
    if link is None:
        return ""
    return tag_text(link)


def item_count(page: Page) -> int | None:
    """Return the number in the "24 posts" or "3 messages" beside the page numbers, if any."""
    pagination = page.soup.select_one(".pagination")
    if pagination is None:
        return None
    number = re.search(r"\d+", own_text(pagination))
    if number is None:
        return None
    return int(number[0])


def start_in(url: str) -> int:
    """Return the `start` in a page's address, which is how many items come before that page."""
    return int(query_value(url, "start") or 0)


def user_id_in(link: Tag) -> str:
    """Return the user id in a link to a profile, or "" for a name that links to none."""
    return query_value(attribute(link, "href"), "u")


def unreadable(what: str) -> Unavailable:
    """Return the error for a page whose markup is not as expected."""
    return Unavailable(
        f"{what} could not be understood. Set the bot's board style to prosilver in its "
        "User Control Panel."
    )


def _form_errors(page: Page) -> list[str]:
    errors = []
    for box in page.soup.select(f":is({POST_FORM}, {LOGIN_FORM}, form#ucp) .error"):
        lines = plain_text(read_html(str(box))).split("\n")
        errors += [line for line in lines if line]
    return errors


def _classify_errors(errors: list[str]) -> PageKind:
    if any(FLOOD_WORDS not in error and STALE_WORDS not in error for error in errors):
        return PageKind.REJECTED
    if any(FLOOD_WORDS in error for error in errors):
        return PageKind.FLOOD
    return PageKind.STALE_FORM
