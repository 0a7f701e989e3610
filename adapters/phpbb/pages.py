"""What kind of answer a page is. phpBB gives most of them, errors included, status 200."""

import re
from enum import Enum, auto

from adapters.channel import Unavailable
from adapters.html import read_html
from adapters.page import Page, own_text, words
from parsing.message import plain_text

POST_FORM = "form#postform"
LOGIN_FORM = "form#login"
CONFIRM_FORM = "form#confirm"
NEXT = ".pagination a[rel=next]"
CAPTCHA = "[name=confirm_code], [name=qa_answer], .g-recaptcha, .h-captcha, .cf-turnstile"
USER = ".username, .username-coloured"

# The only English that is relied on. Without it the sender asks for a preview to find out.
FLOOD_WORDS = "so soon after your last"
STALE_WORDS = "submitted form was invalid"


class Answer(Enum):
    FOREIGN = auto()  # an error page that is not phpBB's: a firewall's, say
    REDIRECT = auto()
    CAPTCHA = auto()
    STALE_FORM = auto()
    FLOOD = auto()
    REJECTED = auto()  # the form again, with an error
    GUEST = auto()
    DONE = auto()  # a notice that leads on by itself
    DENIED = auto()  # a notice that does not
    CONTENT = auto()


def classify(page: Page) -> Answer:
    if page.location:
        return Answer.REDIRECT
    if page.status != 200 and not page.has(f"div#message, {LOGIN_FORM}"):
        return Answer.FOREIGN
    if page.has(CAPTCHA):
        return Answer.CAPTCHA
    if errors := _errors(page):
        if any(FLOOD_WORDS not in error and STALE_WORDS not in error for error in errors):
            return Answer.REJECTED
        return Answer.FLOOD if any(FLOOD_WORDS in error for error in errors) else Answer.STALE_FORM
    if not page.has("#username_logged_in"):
        return Answer.GUEST
    if page.has("div#message"):
        return Answer.DONE if page.has("meta[http-equiv=refresh]") else Answer.DENIED
    return Answer.CONTENT


def reason(page: Page) -> str:
    """Return the board's own words for what went wrong."""
    if errors := _errors(page):
        return " ".join([error for error in errors if FLOOD_WORDS not in error] or errors)
    notice = page.soup.select_one("div#message p, form#viewfolder p > strong")
    return " ".join(notice.get_text(" ").split()) if notice else "The board gave no reason."


def own_name(page: Page) -> str:
    name = page.soup.select_one(f"#username_logged_in :is({USER})")
    return words(name) if name else ""


def total(page: Page) -> int | None:
    """Return the "24 posts" or "3 messages" beside the page numbers."""
    counter = page.soup.select_one(".pagination")
    number = re.search(r"\d+", own_text(counter)) if counter else None
    return int(number[0]) if number else None


def unreadable(what: str) -> Unavailable:
    return Unavailable(
        f"{what} could not be made out. Set the bot's board style to prosilver in its "
        "User Control Panel."
    )


def _errors(page: Page) -> list[str]:
    boxes = page.soup.select(f":is({POST_FORM}, {LOGIN_FORM}, form#ucp) .error")
    return [line for box in boxes for line in plain_text(read_html(str(box))).split("\n") if line]
