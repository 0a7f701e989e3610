"""Reading with no account: the stand-in, its saved pages, and real sites' recorded ones."""

import json

import pytest
import requests

from adapters.channel import Refused, Unavailable
from adapters.xenforo.guest import read_as_guest, read_saved_page, recognises, recognises_page
from parsing.message import Mark
from tests.contract.bot import marked, numbers, words
from tests.shared import SHARED, needs_shared
from tests.xenforo.conftest import fill, only
from tests.xenforo.site import AsOrdinaryMember, ByApi, ByPages
from tests.xenforo.standin import KEY

SAMPLES = SHARED / "channels/samples"


def sample(name):
    return read_saved_page((SAMPLES / "xenforo" / f"{name}.html").read_text())


def read(site, first=1):
    return read_as_guest(site.address, site.clock, first, lambda done, total: None)


@only(ByPages, AsOrdinaryMember)
def test_a_guest_reads_the_pages_that_are_asked_for(site):
    fill(site, 18)
    assert numbers(read(site)) == list(range(18))
    assert [one.number for one in read(site, first=14)] == list(range(13, 20))


@only(ByPages)
def test_a_thread_for_members_is_no_empty_thread(site):
    site.pages.members_only = True
    with pytest.raises(Refused, match="save its pages"):
        read(site)


@only(ByPages, ByApi)
def test_a_saved_page_or_answer_is_read(site):
    fill(site, 2)
    api = f"{site.server.base}api/threads/{site.thread.id}/posts"
    address = api if isinstance(site, ByApi) else site.address
    text = requests.get(address, headers={"XF-Api-Key": KEY}, timeout=9).text
    thread, messages = read_saved_page(text)
    assert recognises_page(text)
    assert (thread, numbers(messages)) == (str(site.thread.id), [0, 1])
    assert (messages[-1].number, messages[-1].time) == (3, site.clock.now())


@only(AsOrdinaryMember)
@pytest.mark.parametrize("lost", ["datetime=", "data-time="])
def test_either_form_of_a_time_is_enough_and_none_is_an_error(site, lost):
    text = requests.get(site.address, timeout=9).text.replace(lost, "x=")
    assert read_saved_page(text)[1][0].time == site.clock.now()
    with pytest.raises(Unavailable, match="exact time"):
        read_saved_page(text.replace("datetime=", "x=").replace("data-time=", "y="))


@pytest.mark.parametrize(
    "text", ['<html data-logged-in="false"><p>Log in', '{"posts": [{"message_parsed": 1}]}']
)
def test_a_saved_page_with_no_posts_is_an_error(text):
    assert recognises_page(text)
    with pytest.raises(Unavailable):
        read_saved_page(text)


def test_other_sites_are_not_taken_for_xenforo():
    others = ["/viewtopic.php?t=1", "/t/a-game/12", "/r/mafia/comments/1abc/a_game/", "/"]
    assert not any(recognises(f"https://forum.test{path}") for path in others)
    assert recognises("https://forum.test/threads/a-game.12/page-2")
    assert not recognises_page(json.dumps({"posts": [{"html": '"message_parsed": 1'}]}))
    assert not recognises_page('<html><div id="p1">data-logged-in="true"')


@needs_shared
def test_only_xenforos_samples_are_recognised():
    files = [*SAMPLES.glob("*/*.html"), *SAMPLES.glob("*/*.json")]
    found = [path.parent.name for path in files if recognises_page(path.read_text())]
    assert found == ["xenforo"] * 3


@needs_shared
@pytest.mark.parametrize(
    ("name", "thread", "id_", "number", "user", "time"),
    [
        ("resetera_thread", "1146081", "137554686", 1, "1001", "2025-03-27 10:21:10"),
        ("xf23_thread_with_reply_form", "56948", "605392", 12, "1004", "2024-01-12 23:05:45"),
        ("xf23_thread_paged", "91732", "636405", 23, "1003", "2024-01-02 21:28:45"),
    ],
)
def test_recorded_posts_have_their_own_time_and_author(name, thread, id_, number, user, time):
    """The first two were edited later, and the last two quote another member."""
    found, messages = sample(name)
    [post] = [one for one in messages if one.id == id_]
    assert (found, len(messages), post.number, post.author.id) == (thread, 3, number, user)
    assert str(post.time) == f"{time}+00:00"
    assert post.link.endswith(f"/posts/{id_}/")


@needs_shared
def test_recorded_quotes_previews_and_struck_words_are_not_the_authors():
    _, (_, reply, struck) = sample("resetera_thread")
    assert words(reply.runs, without=Mark.QUOTED).startswith("If you don't")
    assert "said:" not in words(reply.runs)
    assert "Click to" not in words(reply.runs)
    assert marked(struck.runs, Mark.STRUCK) == "good"
    _, (preview, *_) = sample("xf23_thread_with_reply_form")
    assert "pizza ovens" in marked(preview.runs, Mark.QUOTED)
