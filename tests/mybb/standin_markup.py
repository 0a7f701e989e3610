"""The stand-in's HTML: MyBB 1.8's ids and classes around sentences of our own, and its MyCode."""

import re
from html import escape

CODE = re.compile(r"\[code\](.*?)\[/code\]\n?", re.S | re.I)
SPAN = '<span style="{}" class="mycode_{}">\\g<text></span>'
# As on a real board, each is one pattern over the whole text, and a tag cannot hold its own kind.
ONCE = {
    r"\[b\](?P<text>.*?)\[/b\]": SPAN.format("font-weight: bold;", "b"),
    r"\[u\](?P<text>.*?)\[/u\]": SPAN.format("text-decoration: underline;", "u"),
    r"\[i\](?P<text>.*?)\[/i\]": SPAN.format("font-style: italic;", "i"),
    r"\[s\](?P<text>.*?)\[/s\]": SPAN.format("text-decoration: line-through;", "s"),
    r"\[hr\]": '<hr class="mycode_hr" />',
    r"\(c\)": "&copy;",
    r"\(r\)": "&reg;",
    r"\(tm\)": "&#153;",
    r"(>|^|\n)/(?:me|slap) ([^\n<]*)": r'\1<span class="mycode_me">* Someone \2</span>',
    r'\[img\](https?://[^<>"\']+?)\[/img\]': r'<img src="\1" alt="[Image]" class="mycode_img" />',
    r'\[url=([a-z]+://[^\n"<]+?)\](.+?)\[/url\]': r'<a href="\1" class="mycode_url">\2</a>',
}
NESTING = {
    r"\[quote(?:=[^\]]*)?\](.*?)\[/quote\]\n?": (
        r'<blockquote class="mycode_quote"><cite>Someone said:</cite>\1</blockquote>'
    ),
    r"\[color=([a-z]*|#[\da-f]{6})\](?P<text>.*?)\[/color\]": SPAN.format(r"color: \1;", "color"),
    r"\[size=((?:xx?-)?(?:small|large)|medium)\](?P<text>.*?)\[/size\]": (
        SPAN.format(r"font-size: \1;", "size")
    ),
    r"\[font=([\w ,]+)\](?P<text>.*?)\[/font\]": SPAN.format(r"font-family: \1;", "font"),
    r"\[align=(center)\](.*?)\[/align\]": r'<div class="mycode_align">\2</div>',
}
INNERMOST_LIST = re.compile(r"\[list(=[1a])?\]((?:(?!\[list).)*?)\[/list\]\n?", re.S)
SMILIE = '<img src="smile.png" alt="Smile" class="smilie smilie_1" />'


def shown(text):
    """Escape text as the board does, which lets a character's number through."""
    return re.sub(r"&amp;(#\d+;)", r"&\1", escape(text, quote=False))


def render(source, smilies=False):
    blocks = iter(CODE.findall(source))
    html = shown(CODE.sub("\0", source))
    html = html.replace(":)", SMILIE) if smilies else html
    for pattern, replacement in ONCE.items():
        html = re.sub(pattern, replacement, html, flags=re.S | re.I)
    for pattern, replacement in NESTING.items():
        while re.search(pattern, html, re.S | re.I):
            html = re.sub(pattern, replacement, html, flags=re.S | re.I)
    while INNERMOST_LIST.search(html):
        html = INNERMOST_LIST.sub(_list, html)
    html = re.sub("\0", lambda _: _code(next(blocks)), html).replace("\n", "<br />\n")
    return re.sub(r"(</?(?:div|ul|ol|li|blockquote|hr)[^>]*>)\s*<br />", r"\1", html)


def _list(match):
    tag = "ol" if match[1] else "ul"
    items = "".join(f"<li>{item}</li>" for item in match[2].split("[*]")[1:])
    return f'<{tag} class="mycode_list">{items}</{tag}>'


def _code(text):
    body = f'<div class="body"><code>{shown(text.strip())}</code></div>'
    return f'<div class="codeblock"><div class="title">Listing:</div>{body}</div>'


def profile(account):
    return f'<a href="member.php?action=profile&amp;uid={account.id}">{shown(account.name)}</a>'


def page(account, now, body, head=""):
    panel = '<a href="member.php?action=login" class="login">Enter</a>'
    if account:
        leave = '<a href="member.php?action=logout&amp;logoutkey=1" class="logout">Leave</a>'
        panel = f"<strong>Hello, {profile(account)}</strong> {leave}"
    trail = '<a href="forumdisplay.php?fid=1">Games</a><a href="forumdisplay.php?fid=2">Mafia</a>'
    return (
        f'<html><head>{head}<script>var my_post_key = "key";</script></head><body>'
        f'<div id="panel"><span class="welcome">{panel}</span></div>'
        f'<div id="content"><div class="wrapper"><div class="navigation">{trail}</div>{body}</div>'
        f'</div><span id="current_time"><strong>It is now:</strong> {now}</span></body></html>'
    )


def notice(text):
    heading = '<tr><td class="thead">The board says</td></tr>'
    return f'<table class="tborder">{heading}<tr><td class="trow1">{text}</td></tr></table>'


def onward(address, text):
    refresh = f'<meta http-equiv="refresh" content="2;URL={escape(address)}" />'
    body = notice(f'<p>{text}</p><a href="{escape(address)}">Go on</a>')
    return f"<html><head>{refresh}</head><body>{body}</body></html>"


def errors(text):
    return f'<div class="error"><p><em>Not done:</em></p><ul><li>{text}</li></ul></div>'


def form(script, action, controls, name="input"):
    hidden = field("action", action, "hidden") + field("my_post_key", "key", "hidden")
    return f'<form action="{script}" method="post" name="{name}">{controls}{hidden}</form>'


def field(name, value="", kind="text"):
    return f'<input type="{kind}" name="{name}" value="{escape(value)}" />'


def box(name, ticked=False):
    return f'<input type="checkbox" name="{name}" value="1" {"checked" * ticked} />'


def area(name, text=""):
    return f'<textarea name="{name}">{shown(text)}</textarea>'


def post(id_, author, date, html, *, heading="", edited="", classes=""):
    note = edited and f'<span class="edited_post">(Changed: {edited} by {profile(author)}.)</span>'
    return (
        f'<a name="pid{id_}" id="pid{id_}"></a><div class="post {classes}" id="post_{id_}">'
        '<div class="post_author"><div class="author_information">'
        f'<strong><span class="largetext">{profile(author)}</span></strong></div></div>'
        f'<div class="post_content"><div class="post_head">{heading}<span class="post_date">{date} '
        f'<span class="post_edit" id="edited_by_{id_}">{note}</span></span></div>'
        f'<div class="post_body" id="pid_{id_}">{html}</div>'
        '<div class="signature"><span class="mycode_b">Vote: Nobody</span></div></div></div>'
    )


def placeholder(id_, author):
    return (
        f'<a name="pid{id_}" id="pid{id_}"></a>'
        f'<div class="post deleted_post_hidden" id="post_{id_}"><div class="deleted_post_author">'
        f'<span class="largetext">{profile(author)}</span></div>'
        '<div class="post_content"><em>Taken down.</em></div></div>'
    )


def posts(title, html):
    heading = f'<tr><td class="thead"><div><strong>{shown(title)}</strong></div></td></tr>'
    cell = f'<tr><td id="posts_container"><div id="posts">{html}</div></td></tr>'
    return f'<table class="tborder tfixed">{heading}{cell}</table>'


def pagination(address, number, count):
    if count < 2:
        return ""
    links = f'<span class="pagination_current">{number}</span>'
    if number > 1:
        links = (
            f'<a href="{address}&amp;page={number - 1}" class="pagination_previous">&lt;</a>{links}'
        )
    if number < count:
        links += f'<a href="{address}&amp;page={number + 1}" class="pagination_next">&gt;</a>'
    return f'<div class="pagination">{links}</div>'
