from contextlib import closing

import pytest

from tests.contract.bot import Bot
from tests.mybb.site import SITES, OnTheStandIn


@pytest.fixture
def site(request, tmp_path):
    """The stand-in, unless the test is marked `on_both`."""
    with closing(getattr(request, "param", OnTheStandIn)(tmp_path)) as site:
        yield site


@pytest.fixture
def bot(site):
    bot = Bot(site)
    yield bot
    bot.channel.close()


on_both = pytest.mark.parametrize("site", SITES, ids=lambda site: site.name, indirect=True)
