"""Small pages in each software's markup. They are stand-ins, written for these tests."""

from dataclasses import dataclass, field

AT = 1_800_000_000  # post 1 is a second later


@dataclass
class Forum:
    """The markup of one software. Each text has {} where a member's words go."""

    post: str
    member: str  # how a member's name is shown; a guest's is bare
    uncounted: list[str]  # quotes, spoilers, code and so on
    bold: str = "<b>{}</b>"
    deleted: str = ""
    advert: str = ""
    has_exact_time: bool = False
    numbers: list[int | None] = field(default_factory=lambda: [1, 2, 3])

    def write(self, number, author, text, signature="", account=7):
        shown = self.member.format(name=author, account=account) if account else author
        return self.post.format(
            id=100 + number,
            number=number,
            index=number - 1,
            name=author,
            shown=shown,
            account=account,
            time=AT + number,
            iso=f"2027-01-15T08:00:{number:02}+00:00",
            text=text,
            signature=signature,
        )


def page(*parts, head=""):
    return f"<html><head>{head}</head><body>{''.join(parts)}<p>Footer</p></body></html>"


BBCODE_QUOTE = (
    '<div class="bbcode_container"><div class="bbcode_quote"><div class="bbcode_postedby">'
    'Originally Posted by <strong>Cid</strong></div><div class="message">{}</div></div></div>'
)
BBCODE_CODE = '<div class="bbcode_description">Code:</div><pre class="bbcode_code">{}</pre>'
STRUCK = '<span style="text-decoration: line-through">{}</span>'
UNNUMBERED = [None, None, None]

FORUMS = {
    "invision": Forum(
        post='<a id="comment-{id}"></a><article id="elComment_{id}">'
        '<h3 class="cAuthorPane_author"><strong>{shown}</strong></h3>'
        '<div class="ipsComment_meta"><time datetime="{iso}">Today</time></div>'
        '<div data-role="commentContent">{text}'
        "<span data-excludequote>Edited by Hana: Vote: Hal</span></div>"
        '<div data-role="memberSignature">{signature}</div></article>',
        member='<a href="/profile/{account}-x/">{name}</a>',
        uncounted=[
            '<blockquote class="ipsQuote"><div class="ipsQuote_citation">Cid said:</div>'
            '<div class="ipsQuote_contents">{}</div></blockquote>',
            '<div class="ipsSpoiler"><div class="ipsSpoiler_header">Reveal</div>{}</div>',
            '<pre class="ipsCode">{}</pre>',
            "<s>{}</s>",
        ],
        deleted='<article id="elComment_109" class="ipsModerated"></article>',
        advert='<article><h3 class="cAuthorPane_author">Ads</h3>'
        '<div data-role="commentContent">Buy</div></article>',
        has_exact_time=True,
        numbers=UNNUMBERED,
    ),
    "mtgsalvation": Forum(
        post='<div class="forum-post" data-id="{id}" data-author-id="{account}">'
        '<span class="p-comment-index">#{number}</span><span class="p-comment-postdate">'
        '<abbr data-epoch="{time}">Today</abbr></span><span class="p-comment-username">{shown}'
        '</span><div class="forum-post-body">{text}</div>'
        '<div class="p-comment-sig">{signature}</div></div>',
        member='<span class="user">{name}</span>',
        uncounted=[
            '<blockquote><div class="quote-source">Quote from Cid</div>{}</blockquote>',
            '<div class="spoiler">{}</div>',
        ],
        deleted='<div class="forum-post comment-deleted" data-id="109"></div>',
        has_exact_time=True,
    ),
    "mybb": Forum(
        post='<a name="pid{id}"></a><div class="post" id="post_{id}">'
        '<div class="author_information"><span class="largetext">{shown}</span></div>'
        '<a href="showthread.php?pid={id}#pid{id}">#{number}</a>'
        '<span class="post_date">Today</span>'
        '<div class="post_body" id="pid_{id}">{text}</div>'
        '<div class="signature">{signature}</div></div>',
        member='<a href="member.php?action=profile&amp;uid={account}">{name}</a>',
        uncounted=[
            '<blockquote class="mycode_quote"><cite>Cid Wrote:</cite>{}</blockquote>',
            '<div class="codeblock"><div class="title">PHP</div><div class="body">{}</div></div>',
            '<div class="spoiler_header">Show</div><div class="spoiler_body">{}</div>',
            STRUCK,
        ],
        bold='<span style="font-weight: bold;" class="mycode_b">{}</span>',
        deleted='<a name="pid109"></a><div class="post deleted_post_hidden" id="post_109"></div>',
        advert='<div class="post"><div class="post_body" id="pid_">Buy</div></div>',
    ),
    "nodebb": Forum(
        post='<li component="post" data-pid="{id}" data-index="{index}" data-uid="{account}" '
        'data-username="{name}" data-timestamp="{time}000"><div component="post/parent">'
        '<a data-username="Cid">Cid</a></div><div component="post/content">{text}</div>'
        '<div component="post/signature">{signature}</div></li>',
        member="",
        uncounted=["<blockquote>{}</blockquote>", '<div class="collapse">{}</div>', "<s>{}</s>"],
        deleted='<li component="post" class="deleted" data-pid="109">'
        '<div component="post/content">This post is deleted!</div></li>',
        has_exact_time=True,
    ),
    "phpbb": Forum(
        post='<div id="p{id}" class="post"><dl class="postprofile"><dt><strong>{shown}</strong>'
        '</dt></dl><div class="postbody"><p class="author"><a href="?p#p{id}">Now</a></p>'
        '<div class="content">{text}</div><div class="notice">Last edited by '
        '<a class="username">Hana</a></div><div class="signature">{signature}</div></div></div>',
        member='<a class="username" href="memberlist.php?mode=viewprofile&u={account}">{name}</a>',
        uncounted=[
            "<blockquote><div><cite>Cid wrote:</cite>{}</div></blockquote>",
            '<dl class="codebox"><dt>Code:</dt><dd><code>{}</code></dd></dl>',
        ],
        advert='<div class="post"><div class="postbody"><div class="content">Buy</div></div></div>',
        numbers=UNNUMBERED,
    ),
    "phpbb-subsilver": Forum(
        post='<table class="tablebg"><tr><td><a name="p{id}"></a><b class="postauthor">{name}</b>'
        '</td></tr><tr><td><div class="postbody">{text}</div><div class="postbody">{signature}'
        "</div>{shown}</td></tr></table>",
        member='<a href="memberlist.php?mode=viewprofile&u={account}">Profile</a>',
        uncounted=[
            '<div class="quotetitle">Cid wrote:</div><div class="quotecontent">{}</div>',
            '<div class="codetitle">Code:</div><div class="codecontent">{}</div>',
        ],
        numbers=UNNUMBERED,
    ),
    "smf1": Forum(
        post='<table><tr><td class="windowbg"><a name="msg{id}"></a><table><tr><td rowspan="2">'
        '<b>{shown}</b></td><td><div id="subject_{id}">Re: Day 1</div><div class="smalltext">« '
        '<b>Reply #{number} on:</b> Today »</div><div class="post">{text}</div></td></tr><tr><td>'
        '<div class="signature">{signature}</div></td></tr></table></td></tr></table>',
        member='<a href="index.php?action=profile;u={account}">{name}</a>',
        uncounted=[
            '<div class="quoteheader">Quote from: Cid</div><div class="quote">{}</div>',
            '<div class="codeheader">Code:</div><div class="code">{}</div>',
            "<del>{}</del>",
        ],
        advert='<form id="quickModForm"><table><tr><td class="windowbg"><a name="msg9"></a>'
        '<div class="subject">9</div><div class="post">9</div></td></tr></table></form>',
    ),
    "smf2": Forum(
        post='<div id="msg{id}"><div class="post_wrapper"><div class="poster"><h4>{shown}</h4>'
        '</div><span class="page_number">#{number}</span><div class="post">'
        '<div class="inner" id="msg_{id}">{text}</div></div>'
        '<div class="signature" id="msg_{id}_signature">{signature}</div></div></div>',
        member='<a href="index.php?action=profile;u={account}">{name}</a>',
        uncounted=[
            "<blockquote><cite>Quote from: Cid</cite>{}</blockquote>",
            '<div class="quoteheader"><div class="topslice_quote">Quote</div></div><blockquote>{}'
            '</blockquote><div class="quotefooter"><div class="botslice_quote"></div></div>',
            '<div class="codeheader">Code</div><code class="bbc_code">{}</code>',
            '<span class="bbc_strike">{}</span>',
        ],
    ),
    "vbulletin 3": Forum(
        post='<div id="edit{id}"><table id="post{id}"><tr><td class="thead"><a name="post{id}"></a>'
        'Today <a id="postcount{id}" name="{number}"></a></td></tr><tr><td class="alt2">'
        '<div id="postmenu_{id}">{shown}</div></td><td id="td_post_{id}">'
        '<div id="post_message_{id}">{text}</div><div>____<br>{signature}</div></td></tr></table>'
        '<div id="postmenu_{id}_menu">View Profile</div></div>',
        member='<a class="bigusername" href="member.php?u={account}">{name}</a>',
        uncounted=[
            '<div style="margin:20px"><div class="smallfont">Zitat:</div><table><tr>'
            '<td class="alt2">{}</td></tr></table></div>',
            '<div style="margin:20px"><div class="smallfont">Code:</div><pre>{}</pre></div>',
            '<div><input type="button" value="Show"><div style="display: none;">{}</div></div>',
            "<strike>{}</strike>",
        ],
        advert='<table id="post"><tr><td><div id="post_message_">Buy</div></td></tr></table>',
    ),
    "vbulletin 4": Forum(
        post='<li id="post_{id}"><a class="postcounter">#{number}</a><div class="userinfo">'
        '<span class="username">{shown}</span></div><div class="postbody"><div class="content">'
        '<div id="post_message_{id}"><blockquote class="postcontent restore">{text}</blockquote>'
        '</div></div><blockquote class="signature">{signature}</blockquote></div></li>',
        member='<a class="username" href="member.php?{account}-x">{name}</a>',
        uncounted=[BBCODE_QUOTE, BBCODE_CODE],
        bold="<blockquote><div><b>{}</b></div></blockquote>",  # and indented
        deleted='<li id="post_109" class="postbitdeleted"></li>',
    ),
    "vbulletin5": Forum(
        post='<li class="b-post" data-node-id="{id}" data-node-publishdate="{time}">'
        '<div class="author"><strong>{shown}</strong></div><a class="b-post__count">#{number}</a>'
        '<div class="js-post__content-text">{text}</div><div class="post-signature">{signature}'
        '</div><ul class="js-comments"><li><div class="author"><strong>Cid</strong></div>'
        '<div class="js-post__content-text">A remark</div></li></ul></li>',
        member='<a href="/member/{account}-x">{name}</a>',
        uncounted=[BBCODE_QUOTE, BBCODE_CODE],
        has_exact_time=True,
    ),
    "xenforo1": Forum(
        post='<li id="post-{id}" data-author="{name}"><div class="messageUserInfo">{shown}</div>'
        '<blockquote class="messageText">{text}</blockquote><div class="signature messageText">'
        '{signature}</div><a class="datePermalink"><abbr class="DateTime" data-time="{time}">'
        'Today</abbr></a><a class="postNumber">#{number}</a></li>',
        member='<a class="username" href="members/x.{account}/">{name}</a>',
        uncounted=[
            '<div class="bbCodeBlock bbCodeQuote"><aside><div class="attribution type">Cid said:'
            '</div><blockquote><div class="quote">{}</div></blockquote></aside></div>',
            '<div class="bbCodeSpoilerContainer"><div class="bbCodeSpoilerText">{}</div></div>',
            '<div class="bbCodeBlock bbCodePHP"><div class="type">PHP:</div>'
            '<div class="code">{}</div></div>',
            STRUCK,
        ],
        deleted='<li id="post-109" class="message deleted" data-author="Cid"></li>',
        has_exact_time=True,
    ),
    "xenforo2": Forum(
        post='<div id="js-post-{id}"><span id="post-{id}"></span><h4 class="message-name">{shown}'
        '</h4><a href="#post-{id}">#{number}</a><a href="#post-{id}"><time datetime="{iso}">Today'
        '</time></a><article class="message-body"><div class="bbWrapper">{text}</div></article>'
        '<aside class="message-signature"><div class="bbWrapper">{signature}</div></aside></div>',
        member='<a class="username" data-user-id="{account}">{name}</a>',
        uncounted=[
            '<div class="bbCodeBlock--quote"><div class="bbCodeBlock-title">Cid</div>{}</div>',
            '<span class="bbCodeInlineSpoiler">{}</span>',
        ],
        deleted='<div id="js-post-109" class="message--deleted"></div>',
        has_exact_time=True,
    ),
}
