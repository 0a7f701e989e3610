import pytest

from engine.readings import Unclear
from parsing.hosts import Garbled, HostReader, Substitute
from parsing.names import Names, Seat
from tests.scenes import START

NAMES = Names([Seat("Ann"), Seat("Stand by Me")])


@pytest.mark.parametrize(
    ("line", "ruling"),
    [
        ("replace Stand by Me with Zed", Substitute(1, "Zed")),
        ("replace Stand by Me", Substitute(1)),
        ("replace Ann by @Gone with the Wind", Substitute(0, "Gone with the Wind")),
        ("replace Stand with Zed", Garbled("name", Unclear("Stand", (1,)))),
    ],
)
def test_a_replacement_where_a_name_holds_with_or_by(line, ruling):
    [said], _ = HostReader(NAMES, NAMES, ()).read([line], START)
    assert said.ruling == ruling
