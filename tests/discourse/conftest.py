from contextlib import closing

import pytest

from tests.contract.conftest import bot as bot
from tests.discourse.site import Discourse


@pytest.fixture
def site(tmp_path):
    with closing(Discourse(tmp_path)) as site:
        yield site
