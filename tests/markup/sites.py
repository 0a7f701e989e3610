"""Each site's writer and then its stand-in's renderer, so that a test sees what a reader does."""

import re
from html import escape

from bs4 import BeautifulSoup

from adapters.discourse.markup import DISCOURSE_HAS, write_raw
from adapters.mail.html_part import write_html
from adapters.markup.bbcode import PhpBBTags, to_phpbb, to_xenforo
from adapters.markup.form import Kind
from adapters.markup.markdown import write_markdown
from adapters.markup.plain import PlainWriter
from adapters.markup.reading import read_markup
from adapters.mybb.markup import MyCodeWriter
from adapters.reddit.markup import write_body
from adapters.smf.markup import STOCK, writer_for
from parsing.message import Mark
from tests.discourse.standin_markup import cook
from tests.mybb import standin_markup as mybb
from tests.phpbb import standin_markup as phpbb
from tests.reddit import standin_things as reddit
from tests.smf import standin_markup as smf
from tests.xenforo import standin_bbcode as xenforo

NO_PLUGINS = DISCOURSE_HAS - {Kind.SPOILER, Kind.HIDDEN, Kind.FOLD, Kind.TIME}
HIDING = (
    "details, .spoiler, .md-spoiler-text, .bbCodeSpoiler, [style*=transparent], "
    "[style*='color:#808080;background-color:#808080']"
)
LOCAL_TAGS = {Mark.HIDDEN: "details", Mark.QUOTED: "q", Mark.STRUCK: "s", Mark.BOLD: "b"}


def local(runs):
    html = ""
    for run in read_markup(write_markdown(runs)):
        text = escape(run.text).replace("\n", "<br>")
        for mark, tag in LOCAL_TAGS.items():
            text = f"<{tag}>{text}</{tag}>" if mark in run.marks else text
        html += text
    return html


def mail_text(runs):
    lines = PlainWriter(links=True).write(runs).split("\n")
    tags = ["q" if re.match(r"[-\d. ]*>", line) else "span" for line in lines]
    return "<br>".join(
        f"<{tag}>{escape(one)}</{tag}>" for tag, one in zip(tags, lines, strict=True)
    )


SITES = {
    "stock phpBB": lambda runs: phpbb.render(to_phpbb(runs)),
    "phpBB": lambda runs: phpbb.render(to_phpbb(runs, PhpBBTags(added={"s", "spoiler="}))),
    "MyBB": lambda runs: mybb.render(MyCodeWriter().write(runs)),
    "XenForo": lambda runs: xenforo.render(to_xenforo(runs)),
    "SMF": lambda runs: smf.render(writer_for(STOCK).write(runs)),
    "Discourse": lambda runs: cook(write_raw(runs)),
    "bare Discourse": lambda runs: cook(write_raw(runs, NO_PLUGINS)),
    "Reddit": lambda runs: reddit.render(write_body(runs)),
    "mail": write_html,
    "plain mail": mail_text,
    "local": local,
}


def in_the_open(html):
    page = BeautifulSoup(html, "lxml")
    for element in page.select(HIDING):
        element.clear()
    return str(page)
