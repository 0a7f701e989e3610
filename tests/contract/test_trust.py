"""Credentials stay with the site, accounts go by id, and no answer is waited for without end."""

from contextlib import closing

import pytest

from adapters import read_limit
from adapters.channel import Unavailable
from tests.contract.bot import numbers
from tests.contract.harness import Can
from tests.web_server import Response, Server

needs = pytest.mark.needs


@needs(Can.REDIRECT)
@pytest.mark.parametrize("logged_in", [False, True], ids=["log-in", "session"])
def test_no_request_follows_a_redirect_to_another_port(site, bot, logged_in):
    """Cookies know no ports, and 307 and 308 ask for the form to be sent again."""
    letter = bot.letter("This is item 1.")
    with closing(Server(site.clock, lambda _: Response())) as other:
        for method, status in [("GET", 302), ("GET", 308), ("POST", 307), ("POST", 308)]:
            bot.restart()
            if logged_in:
                bot.read()
            site.redirect(method, status, other.base)
            with pytest.raises(Unavailable):
                bot.read() if method == "GET" else bot.send(letter)
        assert other.requests == []


@needs(Can.RENAME)
def test_whoever_takes_a_members_old_name_is_not_taken_for_them(site, bot):
    ann, bob = site.players[:2]
    ids = [bot.look_up(name).id for name in (ann, bob)]
    bot.send(bot.letter("This is item 1.", to=ann))
    result = bot.letter("This is item 2.", to=ann)
    site.rename(ann, "Annabel")
    site.rename(bob, ann)
    bot.restart()
    for number, name in enumerate(["Annabel", ann], 3):
        site.clock.sleep(1)
        site.post(name, f"This is item {number}.")
        site.message(name, f"This is item {number}.", False)

    bot.send(result)

    assert (numbers(bot.sent("Annabel")), bot.sent(ann)) == ([1, 2], [])
    for batch in (bot.read(), bot.read_inbox()):
        assert [one.author.id for one in batch.messages if numbers([one]) in ([3], [4])] == ids


@needs(Can.SERVER)
def test_every_answer_has_an_allowance(site, bot, monkeypatch):
    """tests/test_web.py and tests/mail show that it ends an answer that drips."""
    letter = bot.letter("This is item 1.", to=site.players[0])
    bot.read_inbox()
    with monkeypatch.context() as patch:
        patch.setattr(read_limit, "MAX_SECONDS", -1)
        for step in (bot.read_inbox, lambda: bot.channel.send(letter)):
            with pytest.raises(Unavailable):
                step()
    site.message(site.players[0], "This is item 2.", False)
    assert numbers(bot.read_inbox().messages) == [2]
