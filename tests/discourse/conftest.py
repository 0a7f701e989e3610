from contextlib import closing

import pytest

from tests.contract.bot import Bot
from tests.discourse.site import Discourse


@pytest.fixture
def site(tmp_path):
    with closing(Discourse(tmp_path)) as site:
        yield site


@pytest.fixture
def bot(site):
    bot = Bot(site)
    yield bot
    bot.channel.close()
