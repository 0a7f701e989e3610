"""Finding out what a board has, and reading a private message with its formatting."""

import pytest

from adapters.channel import Unavailable
from adapters.markup.form import Kind
from adapters.markup.html import parse
from adapters.markup.reading import read_markup
from adapters.phpbb.posts import read_source
from tests.phpbb import standin_markup
from tests.phpbb.letters import letter
from tests.web_server import Response


@pytest.mark.parametrize(("added", "html"), [(True, "<details>"), (False, "color:transparent")])
def test_a_spoiler_tag_is_used_only_if_the_form_has_one(fake, topic, bot, monkeypatch, added, html):
    if not added:
        monkeypatch.setattr(standin_markup, "BUTTONS", "")
    bot.send(letter(fake, *read_markup("||Psst||"), thread=topic.id))
    assert html in topic.posts[-1].html
    assert (Kind.SPOILER in bot.kinds_of_markup(str(topic.id))) is added


def test_emoji_stay_until_the_board_refuses_them(fake, site, topic, bot, monkeypatch):
    def errors(request, reader):
        return ["Unsupported characters."] if "🐍" in (request.get("message") or "") else []

    bot.send(letter(fake, "😀", thread=topic.id))
    monkeypatch.setattr(site, "_message_errors", errors)
    fake.send(bot, letter(fake, "🐍", thread=topic.id))
    assert [post.html.partition("<")[0] for post in topic.posts[1:]] == ["😀", "(snake)"]


def test_a_board_that_fails_on_emoji_gets_their_names_at_the_next_try(fake, site, topic, bot):
    news = letter(fake, "🐍", thread=topic.id)
    site.server.on("POST", Response(status=503), field="message")
    with pytest.raises(Unavailable):
        bot.send(news)
    assert bot.find(news) is None
    bot.send(news)
    assert topic.posts[-1].html.startswith("(snake)")
    fake.clock.sleep(25 * 3600)
    bot.send(letter(fake, "🐍", thread=topic.id))
    assert topic.posts[-1].html.startswith("🐍")


def test_a_source_never_holds_the_bots_session_id():
    session = "0123abcd" * 4
    body = parse(f'<a href="https://board.test/viewtopic.php?t=2&amp;sid={session}">here</a>')
    assert read_source(body) == "[url=https://board.test/viewtopic.php?t=2]here[/url]"
