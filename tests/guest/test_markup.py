"""The markup of a post that a host pastes."""

import pytest

from adapters.guest.markup import MARKUPS, markup_of
from adapters.markup.reading import read_markup
from adapters.pages.description import bundled
from parsing.message import Run


def test_text_stays_text_in_any_boards_bbcode():
    written = MARKUPS["bbcode"].write([Run("[b]Ann[/b] (8)")])
    assert written.replace("\u200b", "|") == "[|b]Ann[|/b] (8)"


def test_sizes_and_lists_are_left_out_since_boards_differ_in_them():
    runs = read_markup("[size=70]**Rules**[/size]\n\n- one\n- two")
    assert MARKUPS["bbcode"].write(runs).split() == ["[b]Rules[/b]", "-", "one", "-", "two"]


@pytest.mark.parametrize(
    ("file", "markup"),
    [("nodebb", "markdown"), ("invision", "plain"), ("smf2", "smf"), ("vbulletin", "bbcode")],
)
def test_a_description_leads_to_its_softwares_markup(file, markup):
    assert markup_of(bundled(file).name) == markup
