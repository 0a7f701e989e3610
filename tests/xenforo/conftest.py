"""`site` is each way in, by turns. A test that is about one of them asks for it with `only`."""

from contextlib import closing

import pytest

from tests.contract.conftest import bot as bot
from tests.xenforo.site import ByApi, ByPages


def only(*kinds):
    return pytest.mark.parametrize("kind", kinds, ids=lambda kind: kind.name)


@pytest.fixture(params=[ByPages, ByApi], ids=lambda kind: kind.name)
def kind(request):
    return request.param


@pytest.fixture
def site(kind, tmp_path):
    with closing(kind(tmp_path)) as site:
        yield site


def fill(site, count, start=0):
    """Posts a minute apart, each with its number."""
    posts = []
    for number in range(start, start + count):
        site.clock.sleep(60)
        posts.append(site.post("Ann", f"This is item {number}."))
    return posts
