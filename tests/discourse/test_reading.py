"""Following a topic, and the answers that are no topic."""

import pytest

from adapters.channel import LoginRefused, Refused, Unavailable
from tests.contract.bot import numbers
from tests.discourse.standin_server import Answer, too_many


def fill(site, count):
    return [site.post("Ann", f"This is item {number}.") for number in range(count)]


def test_notes_and_whispers_are_no_posts_but_the_staffs_colour_is(site, bot):
    host = site.users["Hana"]
    site.forum.add(site.topic, host, "item 1.", kind=2)
    site.forum.add(site.topic, host, "item 2.", kind=3, action_code="closed.enabled")
    site.forum.add(site.topic, host, "item 3.", kind=4)
    batch = bot.read()
    [post] = batch.messages[1:]
    assert (numbers([post]), post.number, batch.gone) == ([1], 2, ())
    assert post.link == f"{site.server.base}t/{site.topic.id}/2"


@pytest.mark.parametrize("how", ["hidden", "withdrawn"])
def test_a_placeholder_is_a_deletion_and_no_edit(site, bot, how):
    post = fill(site, 3)[1]
    bot.read()
    setattr(post, how, True)
    batch = bot.read()
    assert (numbers(batch.messages), batch.gone) == ([0, 2], (str(post.id),))


def test_an_ordinary_poll_notices_a_quick_edit_and_a_change_far_back(site, bot):
    posts = fill(site, 30)
    posts[1].deleted = True
    bot.read()
    site.edit(posts[-1].id, "Now item 99.")
    batch = bot.read()
    assert (numbers(batch.messages)[-1], batch.whole) == (99, False)

    posts[1].deleted, posts[2].deleted = False, True
    batch = bot.read()
    assert (numbers(batch.messages)[:3], batch.whole) == ([0, 1, 3], True)


@pytest.mark.parametrize(
    ("quirk", "requests"), [({}, 3), ({"mega": 100}, 7), ({"most_by_id": 20}, 7)]
)
def test_a_long_topic_is_read_in_few_requests(site, bot, quirk, requests):
    vars(site.forum).update(quirk)
    fill(site, 130)[50].deleted = True
    assert numbers(bot.read().messages) == [number for number in range(130) if number != 50]
    assert site.requests() == requests
    assert not bot.read().whole
    assert site.requests() == requests + 1


def test_a_sweep_goes_back_no_further_than_it_must(site, bot):
    fill(site, 150)
    site.clock.sleep(60)
    bot.began = site.clock.now()
    fill(site, 25)
    bot.read()
    before = site.requests()
    assert numbers(bot.read(thorough=True).messages) == list(range(25))
    assert site.requests() - before == 2


def test_a_rate_limit_in_the_middle_of_a_long_read_is_sat_out(site, bot):
    fill(site, 30)
    site.server.on("posts.json", too_many(40))
    assert numbers(bot.read().messages) == list(range(30))
    assert (site.clock.now() - bot.began).total_seconds() >= 40


def test_a_revoked_key_is_told_from_a_topic_out_of_reach(site, bot):
    site.server.on("GET t/", Answer(403, {"errors": ["Not for you."]}))
    with pytest.raises(Refused, match="Not for you"):
        bot.read()
    site.forum.key = "another"
    for read in (bot.read, bot.read_inbox):
        with pytest.raises(LoginRefused, match="API key for ModBot"):
            read()


def test_a_wrong_page_is_no_empty_inbox_and_no_missing_player(site, bot):
    site.server.on("GET", Answer(404, "<html>Not found</html>"), times=2)
    for step in (bot.read_inbox, lambda: bot.channel.look_up("Ann")):
        with pytest.raises(Unavailable, match="did not answer as Discourse does"):
            step()


def test_the_key_follows_no_redirect_to_another_site(site, bot):
    elsewhere = site.server.base.replace("127.0.0.1", "localhost")
    site.server.on("GET", Answer(302, headers={"Location": elsewhere}))
    with pytest.raises(Unavailable, match="another site"):
        bot.read()
    assert site.requests() == 1


@pytest.mark.parametrize("name", ["Zed", "Cid the Kid", "Ann,Bob", "../t/100/last", ""])
def test_a_name_that_is_no_accounts_finds_nobody(bot, name):
    assert bot.channel.look_up(name) is None
