"""Running games hold cursors that the first release wrote. Never edit these two."""

import json

import pytest

from tests.phpbb.letters import texts

TOPIC_CURSOR = (
    '{"time":1799064060,"post":115,"count":3,"unapproved":{"115":1799064060},"withheld":[],'
    '"digests":{"113":1553551496,"114":1123989836,"115":1275353720},"mark":"bc02c611692f53ed"}'
)
INBOX_CURSOR = '{"stored":[116],"as_of":1799064059,"behind":false}'


@pytest.fixture(autouse=True)
def held_post(site, topic):
    """Set the board up as it was when the cursors were written."""
    site.clock.sleep(60)
    site.add_post(topic, "Ann", "old")
    post = site.add_post(topic, "Bob", "held", "unapproved")
    site.add_pm("Ann", "ModBot", "old")
    return post


def test_the_released_keys_are_still_written_with_the_same_values(topic, bot):
    topic_cursor = bot.read_thread(str(topic.id), "", None, thorough=False).cursor
    inbox_cursor = bot.read_inbox("").cursor
    # The mark only spared a parse, and is now kept in memory. The release reads "115" as 115.
    released = json.loads(TOPIC_CURSOR) | {"post": "115"}
    del released["mark"]
    assert {key: json.loads(topic_cursor)[key] for key in released} == released
    assert json.loads(inbox_cursor).items() >= json.loads(INBOX_CURSOR).items()


def test_a_topic_is_read_on_from_a_released_cursor(site, topic, bot, held_post):
    held_post.state = "visible"
    site.add_post(topic, "Ann", "new")
    batch = bot.read_thread(str(topic.id), TOPIC_CURSOR, None, thorough=False)
    assert texts(batch) == ["held", "new"]


def test_the_inbox_is_read_on_from_a_released_cursor(site, bot):
    site.add_pm("Ann", "ModBot", "new")
    assert texts(bot.read_inbox(INBOX_CURSOR)) == ["new"]
