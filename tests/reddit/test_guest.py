import json
from datetime import UTC, datetime
from html import escape

import pytest

from adapters.channel import Refused, Unavailable
from adapters.reddit import guest
from parsing.message import Mark
from tests.contract.bot import marked, numbers, words
from tests.reddit.standin import CLIENT_ID, CLIENT_SECRET
from tests.reddit.standin_things import MOST, listing, tree


def saved(site):
    """As a browser gets it, with the HTML escaped once more."""

    def escaped(data):
        return {key: escape(v) if key.endswith("_html") else v for key, v in data.items()}

    whole = [listing([site.thread.json(False)]), listing(tree(site.thread.replies, False))]
    return json.dumps(json.loads(json.dumps(whole), object_hook=escaped))


def thing(kind, name, author, minute, body, replies=""):
    known = f'data-fullname="{name}" data-author="{author}"' if name else ""
    return f"""<div class=" thing {kind} " {known} data-subreddit="mafia"><div class="entry">
      <p class="tagline"><time datetime="2027-01-04T12:{minute}:00+00:00">then</time>
      <time class="edited-timestamp" datetime="2027-02-01T00:00:00+00:00">edited</time></p>
      <form class="usertext"><div class="usertext-body"><div class="md">{body}</div></div></form>
      </div><div class="child"><div class="sitetable">{replies}</div></div></div>"""


def old_page(more=""):
    reply = thing("comment", "t1_a", "Bob", 30, "<blockquote>x</blockquote><p>item 3.</p>")
    return f"""<!doctype html><div class="side"><div class="md">item 9.</div></div>
      <div id="siteTable">{thing("link self", "t3_p", "Hana", 10, "<p>item 1.</p>")}</div>
      <div class="commentarea">{thing("comment deleted", "", "", 15, "<p>[deleted]</p>", reply)}
      {thing("comment", "t1_z", "Ann", 20, "<p><strong>item 2.</strong></p>")}{more}</div>"""


def test_a_saved_listing_has_the_daemons_numbers(site, bot, caplog):
    first = site.post("Ann", "**Vote: Bob** & <so> on")
    site.clock.sleep(1)
    site.post("Dee", "item 2.")
    site.clock.sleep(1)
    site.reddit.comment(first, "Bob", "item 3.")
    assert guest.recognises_page(saved(site))
    post, messages = guest.read_saved_page(saved(site))
    live = bot.read().messages
    assert post == ""  # or `count` would join two files by their numbers
    assert [(m.id, m.number, m.runs) for m in messages] == [(m.id, m.number, m.runs) for m in live]
    assert not caplog.text


def test_a_saved_page_of_old_reddit(caplog):
    assert guest.recognises_page(old_page())
    post, messages = guest.read_saved_page(
        old_page(thing("comment spam", "t1_s", "Eve", 40, "item 4."))
    )
    assert (post, numbers(messages)) == ("", [1, 2, 3])
    assert [(m.number, m.author.name) for m in messages] == [(1, "Hana"), (3, "Ann"), (4, "Bob")]
    assert messages[1].time == datetime(2027, 1, 4, 12, 20, tzinfo=UTC)
    assert messages[1].link == "https://www.reddit.com/r/mafia/comments/p/_/z/"
    assert marked(messages[1].runs, Mark.BOLD) == "item 2."
    assert words(messages[2].runs, without=Mark.QUOTED) == "item 3."
    assert not caplog.text


def test_comments_that_were_not_saved_are_pointed_out(site, caplog):
    for _ in range(MOST + 1):
        site.post("Ann", "Hm.")
    guest.read_saved_page(saved(site))
    guest.read_saved_page(old_page('<span class="morecomments"></span><span class="deepthread">'))
    assert ["votes may be missing" in line for line in caplog.messages] == [True, True]


@pytest.mark.parametrize(
    "text",
    [
        '{"kind": "Listing", "data": {"children": []}}',
        '{"kind": "Listing", "data": {"children": [7]}}',
        '[{"kind": "Listing"',
        "<html><shreddit-app></shreddit-app></html>",
    ],
)
def test_what_holds_no_thread_is_an_error(text):
    assert guest.recognises_page(text)
    with pytest.raises(Unavailable, match=r"[Rr]eddit"):
        guest.read_saved_page(text)


def test_other_sites_are_not_recognised():
    assert guest.recognises("https://old.reddit.com/r/mafia/s/AbCd123")
    assert not guest.recognises("https://forum.example.org/viewtopic.php?t=1&r=reddit.com")
    pages = ['{"posts": [{"text": "<shreddit-"}]}', '{"post_stream": {}}', "<p>reddit.com</p>"]
    assert not any(map(guest.recognises_page, pages))


def test_an_address_is_read_only_with_an_apps_credentials(site, monkeypatch):
    site.post("Ann", "item 1.")
    address = site.reddit.address(site.thread)
    assert guest.recognises(address)
    monkeypatch.setenv("REDDIT_CLIENT_ID", CLIENT_ID)
    monkeypatch.delenv("REDDIT_CLIENT_SECRET", raising=False)
    with pytest.raises(Refused, match=r"save the post's page.* REDDIT_CLIENT_SECRET"):
        guest.read_as_guest(address, site.clock, 0, print)
    assert site.requests() == 0
    monkeypatch.setenv("REDDIT_CLIENT_SECRET", CLIENT_SECRET)
    assert numbers(guest.read_as_guest(address, site.clock, 0, print)) == [1]
    assert site.server.requests[0].get("grant_type") == "client_credentials"
