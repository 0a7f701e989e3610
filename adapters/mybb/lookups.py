"""Ask the script that serves MyBB's editor for what no page shows: exact times, and user ids."""

import json
import re
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime

from adapters.channel import Unavailable
from adapters.forms.session import Session
from adapters.http.site import wait_out_rate_limit
from parsing.message import Person, account_name

SCRIPT = "xmlhttp.php"
QUOTE_HEADING = re.compile(r"^\[quote=.*? pid='(\d{1,12})' dateline='(\d{1,10})'\]$", re.MULTILINE)
AT_ONCE = 50  # posts


def exact_times(session: Session, ids: Collection[str]) -> dict[str, datetime]:
    """Return when these posts were made, from the quotes of them that the editor would insert.

    A post's text may hold such a heading too, true or forged. So a post that has more than one
    is asked for alone, since an answer's first line is always the board's.
    """
    times = {}
    ordered = sorted(ids, key=int)
    for start in range(0, len(ordered), AT_ONCE):
        some = ordered[start : start + AT_ONCE]
        headings = set(QUOTE_HEADING.findall(_quotes(session, some)))
        stamps, claims = dict(headings), Counter(id_ for id_, _ in headings)
        for id_ in some if headings else ():
            stamp = stamps.get(id_)
            if claims[id_] != 1:
                alone = QUOTE_HEADING.match(_quotes(session, [id_]))
                stamp = alone[2] if alone else None
            if stamp:
                times[id_] = datetime.fromtimestamp(int(stamp), UTC)
    return times


def _quotes(session: Session, ids: list[str]) -> str:
    site, query = session.site, {"action": "get_multiquoted", "load_all": "1"}
    site.cookies.set("multiquote", "|".join(ids))
    try:
        answer = wait_out_rate_limit(session.account.clock, lambda: site.get(SCRIPT, query))
    finally:
        del site.cookies["multiquote"]  # or the next form for a reply would begin with the quotes
    return str(answer.json.get("message", ""))


def look_up(session: Session, name: str) -> Person | None:
    """Return the account with this name, or None."""
    session.ensure_logged_in()
    searches = [{"query": name}]
    if "_" in name:  # which finds nobody on SQLite, so look for the longest piece anywhere
        searches.append({"query": max(name.split("_"), key=len), "search_type": "2"})
    for search in searches:
        for person in _suggestions(session, search):
            if account_name(person.name) == account_name(name):
                return person
    return None


def _suggestions(session: Session, search: dict[str, str]) -> list[Person]:
    answer = session.site.get(SCRIPT, {"action": "get_users", **search})
    with suppress(ValueError, TypeError, KeyError):
        if answer.status == 200:  # a query of one letter gets an empty answer
            return [Person(str(row["uid"]), row["id"]) for row in json.loads(answer.text or "[]")]
    session.get(session.login.front_page)  # which says so if the whole board is closed
    raise Unavailable(f"the site's {SCRIPT} lists no members. Ask an admin to let the bot use it.")
