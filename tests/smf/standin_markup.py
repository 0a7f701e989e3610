"""The stand-in's pages: the ids and classes of SMF 2.1's default theme, in words of our own."""

import re
from html import escape

TOOLBAR = "bold,italic,underline,strike|center|font,size,color||image,link|code,quote|bulletlist"
TOOLBAR += ",orderedlist,horizontalrule"
TOKEN = re.compile(
    r"\[nobbc\](?P<plain>.+?)\[/nobbc\]|\[(?P<whole>img|time)\](?P<data>.+?)\[/(?P=whole)\]"
    r"|\[(?P<end>/?)(?P<tag>\w+)(?:[= ](?P<option>[^\]]*))?\]",
    re.DOTALL,
)
TAGS = {
    **{tag: (f"<{tag}>", f"</{tag}>") for tag in ("b", "i", "u", "s", "li")},
    "color": ('<span style="color: {};" class="bbc_color">', "</span>"),
    "size": ('<span style="font-size: {};" class="bbc_size">', "</span>"),
    "font": ('<span style="font-family: {};" class="bbc_font">', "</span>"),
    "url": ('<a href="{}" class="bbc_link">', "</a>"),
    "center": ('<div class="centertext">', "</div>"),
    "list": ('<ul class="bbc_list">', "</ul>"),
    "quote": ('<blockquote class="bbc_standard_quote"><cite>Said by: {}</cite>', "</blockquote>"),
    "code": ('<div class="codeheader">Code <a>Select</a></div><code class="bbc_code">', "</code>"),
    "hr": ("<hr>", ""),
}


def entities(text):
    """SMF lets a numeric entity through, even in [nobbc]."""
    return re.sub(r"&amp;(#\d+;)", r"&\1", escape(text)).replace("\n", "<br>")


def prose(text):
    html = re.sub(r"(?m)^/me (.*)", r"* Someone \1", text)
    html = re.sub(r":\)|\b8\)", '<img alt="smiley" class="smiley">', entities(html))
    return re.sub(r"(?<!\S)@(\w+)", r'<a href="#" class="mention">@\1</a>', html)


def render(bbcode):
    """Return a message's HTML. As on SMF, a tag that is never closed runs to the end."""
    html, closers, done = "", [], 0
    for token in TOKEN.finditer(bbcode):
        html += prose(bbcode[done : token.start()])
        done = token.end()
        opening, closing = TAGS.get(token["tag"], ("", ""))
        if token["plain"]:
            html += entities(token["plain"])
        elif token["whole"] == "img":
            html += f'<img src="{escape(token["data"])}" alt="" class="bbc_img">'
        elif token["whole"]:
            html += f'<span class="bbc_time">{escape(token["data"])}</span>'
        elif opening and not token["end"]:
            html += opening.format(escape((token["option"] or "").strip('"')))
            closers += [closing] * bool(closing)
        elif closers and closers[-1] == closing:
            html += closers.pop()
        else:
            html += prose(token[0])
    return html + prose(bbcode[done:]) + "".join(reversed(closers))


def page(account, key, body, head="", now=""):
    script = f'var smf_session_id = "{key}";\nvar smf_session_var = "k{key}";\n'
    script += f"var smf_member_id = {account.id if account else 0};"
    menu = '<li class="button_moderate"></li>' if account and account.moderator else ""
    return (
        f"<!DOCTYPE html><html><head><script>{script}</script>{head}</head><body>{menu}"
        f'<div id="upper_section"><time>{now}</time></div>'
        f'<div id="main_content_section">{body}</div><div id="footer"></div></body></html>'
    )


def fatal(code, words):
    return (
        f'<div id="fatal_error"><h3>Sorry</h3><div id="{code}" class="padding">{words}</div></div>'
    )


def errors(words):
    return f'<div id="errors" class="errorbox"><dd class="error" id="error_list">{words}</dd></div>'


def form(id_, action, key, controls):
    secret = hidden(f"k{key}", key)
    return f'<form id="{id_}" action="index.php?{action}" method="post">{controls}{secret}</form>'


def hidden(name, value):
    return f'<input type="hidden" name="{name}" value="{escape(str(value))}">'


def tick_box(name, ticked):
    return f'{hidden(name, 0)}<input type="checkbox" name="{name}" value="1"{" checked" * ticked}>'


def editor(subject, text, toolbar):
    return (
        f'<input type="text" name="subject" value="{escape(subject)}">'
        f'<textarea name="message">{escape(text)}</textarea>'
        f'<script>sceditor.create(box, {{\n "toolbar": "{toolbar}"\n}});</script>'
        '<input type="submit" name="save_draft" value="Keep"><input type="submit" name="post">'
    )


def profile_link(account):
    return f'<a href="index.php?action=profile;u={account.id}">{escape(account.name)}</a>'


def entry(one, info):
    """A post or a private message."""
    return f"""
    <div class="{"windowbg" if one.approved else "approvebg"}" id="msg{one.id}">
    <div class="post_wrapper"><div class="poster"><h4>{profile_link(one.author)}</h4></div>
    <div class="postarea"><div class="keyinfo">{info}</div><div class="post">
    <div class="inner" id="msg_{one.id}">{one.html}</div></div></div>
    <div class="moderatorbar"><div class="signature"><b>Vote: Nobody</b></div></div></div></div>"""


def post(one, number, time):
    link = f"index.php?msg={one.id}"
    return entry(
        one,
        f'<div id="subject_{one.id}" class="subject_title"><a href="{link}">{escape(one.subject)}'
        "</a></div>" + f'<span class="page_number">#{number}</span>' * bool(number)
        + f'<div class="postinfo"><a href="{link}" class="smalltext">{time}</a>'
        f'<span class="smalltext modified" id="modified_{one.id}"></span></div>',
    )  # fmt: skip


def private_message(one, time):
    return entry(
        one,
        f'<div id="subject_{one.id}" class="subject_title"><h5>{escape(one.subject)}</h5></div>'
        f'<div class="postinfo"><span class="smalltext"><strong>To:</strong> {profile_link(one.to)}'
        f" <strong>on:</strong> {time} </span></div>",
    )


def page_links(address, start, total, size):
    """`address` has a place for the offset."""
    links = f'<span class="current_page">{start // size + 1}</span>'
    for offset, name in ((start - size, "previous_page"), (start + size, "next_page")):
        if 0 <= offset < total:
            icon = f'<span class="main_icons {name}"></span>'
            links += f'<a class="nav_page" href="{address.format(offset)}">{icon}</a>'
    return f'<div class="pagesection"><div class="pagelinks">{links}</div></div>'
