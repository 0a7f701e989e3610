"""`count` on phpBB 3.0 to 3.2, which show no exact time. The markup follows their templates."""

from contextlib import closing

import pytest

from adapters.channel import Unavailable
from adapters.clock import PretendClock
from adapters.phpbb.guest import read_as_guest, read_saved_page, recognises_page
from parsing.message import Mark
from tests.contract.bot import numbers, words
from tests.phpbb.boards import START
from tests.web_server import Response, Server

TOTAL, SIZE = 25, 10
TOPIC = "./viewtopic.php?f=2&amp;t=7"


def old_page(version, start):
    name, title = ("", "") if version == "3.0" else ('class="username"', 'class="topic-title"')
    links = "".join(f'<a href="{TOPIC}&amp;start={n}">{n}</a>' for n in (0, 10, 20) if n != start)
    if start and version != "3.0":
        links += f'<a rel="prev" href="{TOPIC}&amp;start={start - SIZE}">Previous</a>'
    posts = "".join(
        f'<div id="p{100 + n}" class="post bg1"><div class="postbody"><p class="author">by <strong>'
        f'<a {name} href="./memberlist.php?mode=viewprofile&amp;u=5">Ann</a></strong> &raquo; '
        'Mon Jan 04, 2010 1:00 pm</p><div class="content"><blockquote class="uncited"><div>Vote: '
        'Cid</div></blockquote><dl class="codebox"><dt>Code: <a href="#">Select all</a></dt><dd>'
        f"<code>Vote: Dee</code></dd></dl>item {n}.</div></div></div>"
        for n in range(start, min(start + SIZE, TOTAL))
    )
    return (
        f'<h2 {title}><a href="{TOPIC}">A game</a></h2><div class="pagination">{TOTAL} posts &bull;'
        f' <a href="#">Page</a> <span>{links}</span></div>{posts}'
    )


@pytest.mark.parametrize("version", ["3.0", "3.2"])
def test_a_saved_page(version):
    topic, messages = read_saved_page(page := old_page(version, 10))
    assert (recognises_page(page), topic) == (True, "7")
    assert [(one.number, one.author.name) for one in messages] == [
        (n, "Ann") for n in range(110, 120)
    ]
    own_words = words(messages[0].runs, without=Mark.QUOTED | Mark.CODE)
    assert ("item 10." in own_words, "Vote" in own_words) == (True, False)


@pytest.mark.parametrize("version", ["3.0", "3.2"])
def test_every_page_of_an_address(version):
    def answer(request):
        return Response(old_page(version, min(int(request.get("start")), 20)))

    with closing(Server(clock := PretendClock(START), answer)) as server:
        messages = read_as_guest(f"{server.base}viewtopic.php?t=7", clock, 0, lambda *_: None)
    assert numbers(messages) == list(range(TOTAL))


def test_the_daemon_never_guesses_a_time(site, topic, bot):
    site.server.on("viewtopic", Response(f'<li id="username_logged_in"></li>{old_page("3.2", 20)}'))
    with pytest.raises(Unavailable, match="exact time"):
        bot.read_thread(str(topic.id), "", None, False)
