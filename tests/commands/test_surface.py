"""What has been released stays, and what can be typed or parsed is in the manual."""

import re

import pytest

from tests.commands.surface import ROOT, surface

# Where a line of the surface is explained, by the first pattern that fits it. "#" picks a section.
PAGES = {
    r"game flavour\.|json status characters": "themes",
    r"game (day|words|night|tally|prods|alerts|channels|reveal|chats)\.": r"game-file#`[\1",
    r"game (roles|factions)|setup (?!(first|cycle) =)|bundled faction": "roles",
    r"game takeover\.|command init (--output|-o)$|json status (kills|messages)": "assistant",
    r"game |setup ": "game-file",
    r"bundled ": "catalogue",
    r"night |\w+ resolve": "nights",
    r"thread (name|timezone|players\.(?!former))": "game-file",
    r"json count requests": "players",
    r"thread |\w+ count": "counting-anywhere",
    r"\w+ balance": "balance",
    r"\w+ check --test-alerts": "alerts",
    r"\w+ init --ask-password": "laptop",
    r"command report": "report",
    r"command host": "rulings",
    r"command roles": "catalogue",
}


@pytest.fixture(scope="module")
def today():
    return surface()


def test_nothing_that_was_released_has_gone(today):
    released = (ROOT / "tests/commands/released.txt").read_text().splitlines()
    assert len(released) > 500
    assert sorted(set(released) - today) == []


def page_for(line):
    """Return the page of the docs that must explain a line of the surface."""
    for pattern, page in PAGES.items():
        if match := re.match(pattern, line):
            return match.expand(page)
    return "hosting"


def words_of(page):
    """Return the words that a page, or one of its sections, has in code."""
    name, _, heading = page.partition("#")
    text = (ROOT / f"docs/{name}.md").read_text(encoding="utf-8")
    if heading:
        [text] = [section for section in text.split("\n## ") if section.startswith(heading)]
    code = re.findall(r"```.*?```|`[^`]+`", text, re.S)
    return set(re.findall(r"[\w-]+", " ".join(code)))


def test_the_docs_have_every_command_flag_key_and_value(today):
    pages = {line: page_for(line) for line in today}
    words = {page: words_of(page) for page in set(pages.values())}
    missing = [line for line in today if re.split("[ .]", line)[-1] not in words[pages[line]]]
    assert {line: pages[line] for line in missing} == {}
