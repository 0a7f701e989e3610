from contextlib import closing

import pytest

from tests.contract.conftest import bot as bot
from tests.reddit.site import Reddit


@pytest.fixture
def site(tmp_path):
    with closing(Reddit(tmp_path)) as site:
        yield site
