"""The stand-in's pages, with the classes and attributes of XenForo's default style."""

from datetime import datetime, timedelta, timezone
from html import escape

from tests.xenforo.standin_bbcode import render

ZONE = timezone(timedelta(hours=-5))
PREFIX = "site_"  # of its cookies
CAPTCHA = '<div data-xf-init="turnstile" data-sitekey="1"></div>'
EDITOR = (
    '<textarea name="message_html">&lt;p&gt;An old draft&lt;/p&gt;</textarea>'
    '<noscript><textarea name="message"></textarea>'
    '<input type="hidden" name="no_captcha" value="1"></noscript>'
)
LOGIN = (
    '<input name="login"><input type="password" name="password">'
    '<input type="checkbox" name="remember" value="1">'
)
COMPOSER = (
    '<input name="recipients" value="Hana"><input name="title">'  # all from an old draft
    '<input type="checkbox" name="open_invite" value="1" checked>'
    '<input type="checkbox" name="conversation_locked" value="1" checked>' + EDITOR
)


def page(template, user, body, keys=""):
    return (
        f'<!DOCTYPE html>\n<html id="XF" lang="en-US"\n\tdata-template="{template}" {keys}\n\t'
        f'data-logged-in="{"true" if user else "false"}" data-cookie-prefix="{PREFIX}"><head>'
        '<title>Forum</title></head><body><noscript><div class="blockMessage blockMessage--error">'
        f'Scripts are off.</div></noscript><div class="p-body-pageContent">{body}</div>'
        "</body></html>"
    )


def notice(text):
    return f'<div class="blockMessage">{escape(text)}</div>'


def form(action, token, fields):
    hidden = f'<input type="hidden" name="_xfToken" value="{token}">'
    return f'<form action="{action}" method="post">{hidden}{fields}<button>Go</button></form>'


def time(stamp, version):
    when = datetime.fromtimestamp(stamp, ZONE)
    data = f'data-time="{stamp}"'
    if version >= "2.3":
        data = f'data-timestamp="{stamp}" data-time="{when:%I:%M %p}"'
    return f'<time class="u-dt" datetime="{when:%Y-%m-%dT%H:%M:%S%z}" {data}>Today</time>'


def name(user):
    if not user.id:
        return f'<span class="username">{escape(user.name)}</span>'
    return f'<a class="username" data-user-id="{user.id}">{escape(user.name)}</a>'


def navigation(number, last):
    links = "".join(
        f'<li class="pageNav-page {"pageNav-page--current" * (one == number)}"><a>{one:,}</a></li>'
        for one in sorted({1, number, last})
    )
    return f'<ul class="pageNav-main">{links}</ul>' if last > 1 else ""


def post(one, position, version):
    keys = f'data-author="{escape(one.author.name)}" data-content="post-{one.id}"'
    if one.state == "deleted":
        return f'<div class="message message--deleted message--post" {keys}>Deleted</div>'
    held = '<div class="messageNotice messageNotice--moderated">Awaits approval.</div>'
    return (
        f'<article class="message message--post js-post" {keys}>'
        f'<h4 class="message-name">{name(one.author)}</h4>'
        f'<ul class="message-attribution-main"><li><a>{time(one.time, version)}</a></li></ul>'
        f'<ul class="message-attribution-opposite"><li><a>\n#{position + 1:,}</a></li></ul>'
        f"{held * (one.state == 'moderated')}{_body(one)}</article>"
    )


def message(one, version):
    return (
        '<article class="message message--conversationMessage js-message" '
        f'data-author="{escape(one.author.name)}"><span id="convMessage-{one.id}"></span>'
        f'<h4 class="message-name">{name(one.author)}</h4>'
        f'<a class="message-attribution-main">{time(one.time, version)}</a>{_body(one)}</article>'
    )


def conversation_row(talk, address, version):
    return (
        '<div class="structItem structItem--conversation">'
        f'<a href="{address}unread" class="structItem-title">{escape(talk.title)}</a>'
        f'<ul class="structItem-parts"><li>{"".join(map(name, talk.people))}</li></ul>'
        f'<div class="structItem-cell--meta"><dl><dd>{len(talk.posts) - 1:,}</dd></dl>'
        f'<dl><dd>{len(talk.people)}</dd></dl></div><div class="structItem-cell--latest">'
        f"{time(talk.posts[-1].time, version)}{name(talk.posts[-1].author)}</div></div>"
    )


def thread_row(thread, address, version):
    return (
        '<div class="structItem structItem--thread"><div class="structItem-title">'
        f'<a href="/forums/7/?prefix_id=1">Game</a><a href="{address}">{escape(thread.title)}</a>'
        f'</div><ul class="structItem-parts"><li>{name(thread.posts[0].author)}</li>'
        f'<li class="structItem-startDate">{time(thread.posts[0].time, version)}</li></ul></div>'
    )


def _body(one):
    return (
        f'<article class="message-body"><div class="bbWrapper">{render(one.text)}</div></article>'
        '<aside class="message-signature"><div class="bbWrapper"><b>Vote: Eve</b></div></aside>'
    )
