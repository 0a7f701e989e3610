from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest

from tests.contract.bot import Bot
from tests.contract.harness import Can

FOLDERS = sorted(path.parent.name for path in Path(__file__).parents[1].glob("*/site.py"))
SITES = [site for folder in FOLDERS for site in import_module(f"tests.{folder}.site").SITES]


@pytest.fixture(params=SITES, ids=lambda site: site.name)
def site(request, tmp_path):
    for marker in request.node.iter_markers("needs"):
        for ability in request.param.cannot.keys() & set(marker.args):
            pytest.skip(f"{request.param.name}: {request.param.cannot[ability]}")
    with closing(request.param(tmp_path)) as site:
        yield site


@pytest.fixture
def bot(site):
    bot = Bot(site)
    yield bot
    bot.channel.close()


@pytest.fixture(params=[pytest.param("post", marks=pytest.mark.needs(Can.THREAD)), "private"])
def to(request, site):
    """A letter's recipient, or None for the thread."""
    return site.players[0] if request.param == "private" else None
