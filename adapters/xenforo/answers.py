"""Tell what a site's answers mean: its pages, its JSON for a form, and the text of its errors."""

import re

from adapters.channel import Unavailable
from adapters.forms.session import PageKind
from adapters.http.page import Page
from adapters.markup.html import parse, text_of
from adapters.xenforo.view import View

FLOOD_WORDS = re.compile(r"wait.* before performing this action", re.IGNORECASE)
SECONDS_IN = {"second": 1, "minute": 60, "hour": 3600}  # an add-on writes the longer ones
DURATION = re.compile(rf"(\d[\d,]{{0,8}}) ({'|'.join(SECONDS_IN)})")


def classify(page: Page) -> PageKind:
    """Return the kind of answer that this is."""
    if page.location:
        return PageKind.REDIRECT
    if page.json:
        return _classify_json(page)
    view = View(page)
    if not view.is_xenforo:
        return PageKind.FOREIGN
    if not view.logged_in:
        return PageKind.STALE_FORM if page.status == 400 else PageKind.GUEST
    if "misc/accept-" in page.url:
        raise Unavailable(
            "the site has new terms. Log in as the bot in a browser to read and accept them."
        )
    return PageKind.DENIED if view.is_refusal else PageKind.CONTENT


def error_text(page: Page) -> str:
    """Return the errors in the JSON that answers a form, or "" if it has none."""
    errors = page.json.get("errors")
    if isinstance(errors, dict):  # they are given by field
        errors = list(errors.values())
    if not errors or not isinstance(errors, list):
        return ""
    return " ".join(text_of(parse(str(html))) for html in errors) or "nothing."


def stated_pause(error: str) -> int:
    """Return the seconds in the flood timer's error, or 0 for any other or another language's."""
    if not FLOOD_WORDS.search(error):
        return 0
    durations = DURATION.findall(error)
    return sum(int(count.replace(",", "")) * SECONDS_IN[unit] for count, unit in durations)


def possible_pause(error: str) -> int:
    """Return an error's only number if that could be a pause in seconds, or else 0."""
    numbers = re.findall(r"\d[\d,.]*\d|\d", error)
    if len(numbers) == 1 and re.fullmatch(r"\d{1,3}", numbers[0]):
        return int(numbers[0])
    return 0


def _classify_json(page: Page) -> PageKind:
    if page.json.get("status") == "ok" and page.json.get("redirect"):
        return PageKind.DONE
    error = error_text(page)
    if not error:
        return PageKind.FOREIGN
    return PageKind.FLOOD if stated_pause(error) else PageKind.REJECTED
