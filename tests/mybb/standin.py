"""A stand-in for MyBB 1.8's pages, modelled on a running 1.8.37 and on its source.

Every refusal has status 200. Its sentences are our own, but for the few words that the adapter
looks for.
"""

import json
import re
from datetime import timedelta
from math import ceil

from tests.mybb import standin_markup as html
from tests.mybb.standin_state import (
    DELETED,
    INBOX,
    MAX_LENGTH,
    MAX_SUBJECT,
    PASSWORD,
    POSTS_A_PAGE,
    ROWS_A_PAGE,
    SENT,
    TRASH,
    UNAPPROVED,
    VISIBLE,
    Board,
)
from tests.web_server import Response, Server

SMILIES_OFF = "postoptions[disablesmilies]"
CLOSE, STICK = "modoptions[closethread]", "modoptions[stickthread]"


class Refusal(Exception):
    """Ends a request with a page of one sentence."""


class FormError(Exception):
    """Ends a request with a sentence above the form."""


class StandIn(Board):
    def __init__(self, clock):
        super().__init__(clock)
        self.server = Server(clock, self._answer)
        self.base = self.server.base
        self.sessions = {}
        self.failed_logins = 0
        self.mycode = self.has_pms = True  # an admin's settings
        # The reader's own options
        self.offset, self.date_format = timedelta(hours=-5), "%m-%d-%Y"
        self.shows_redirects = self.quick_reply = True

    def _answer(self, request):
        me = self.sessions.get(request.session)
        try:
            if request.method == "POST" and request.get("my_post_key") != "key":
                raise Refusal("Authorization code mismatch, so start again.")
            answer = getattr(self, f"_{request.script.removesuffix('.php')}")(request, me)
        except Refusal as refusal:
            answer = html.notice(refusal)
        except FormError as error:
            answer = html.errors(error) + self._editor(request.script, "", request.get("message"))
        return answer if isinstance(answer, Response) else Response(self.page(me, answer))

    def page(self, me, body):
        return html.page(me, ", ".join(self._date_and_time(self.now())), body)

    def _date_and_time(self, time):
        return f"{time + self.offset:{self.date_format}}", f"{time + self.offset:%I:%M %p}"

    def _when(self, moment):
        date, time = self._date_and_time(moment)
        if self.now() - moment < timedelta(hours=12):
            return f'<span title="{date}, {time}">{(self.now() - moment).seconds // 60} back</span>'
        if self.now() - moment < timedelta(hours=24):
            return f'<span title="{date}">Lately</span>, {time}'
        return f"{date}, {time}"

    def _onward(self, address, text="Done.", forced=False):
        if self.shows_redirects or forced:
            return Response(html.onward(address, text))
        return Response("", 302, [("Location", address)])

    def _index(self, request, me):
        return "The forums."

    # Accounts

    def _member(self, request, me):
        error = ""
        if request.method == "POST":
            account = self._named(request.get("username"))
            if account and request.get("password") == PASSWORD and self.failed_logins <= 3:
                token = f"token{len(self.server.requests)}"
                self.sessions[token] = account
                response = self._onward("index.php")
                response.headers.append(("Set-Cookie", f"standin_sid={token}; path=/"))
                response.headers.append(("Set-Cookie", f"our_mybbuser={account.id}_key; path=/"))
                return response
            self.failed_logins += 1
            error = html.errors("That name and password do not go together.")
        controls = html.field("username") + html.field("password", kind="password")
        controls += html.field("imagestring") * (self.failed_logins > 3)
        controls += html.box("remember", True) + html.field("submit", "Enter", "submit")
        return error + html.form("member.php", "do_login", controls, "")

    def _usercp(self, request, me):
        return html.form("usercp.php", "do_options", html.box("receivepms", me.takes_pms), "")

    def _named(self, name):
        return next((a for a in self.accounts.values() if a.name.lower() == name.lower()), None)

    def _xmlhttp(self, request, me):
        if request.get("action") == "get_users":
            query = request.get("query").lower()
            fits = str.__contains__ if request.get("search_type") == "2" else str.startswith
            found = [a for name, a in sorted(self.accounts.items()) if fits(name.lower(), query)]
            rows = [{"uid": a.id, "id": a.name, "text": a.name} for a in found[:15]]
            # On SQLite, a query with "_" finds nobody.
            return Response(json.dumps(rows * ("_" not in query)) * (len(query) > 1))
        ids = re.search(r"multiquote=([\d|]+)", request.headers["Cookie"])[1].split("|")
        quotes = [
            f"[quote=\"{post.author.name}\" pid='{post.id}' dateline='{post.time.timestamp():.0f}']"
            f"\n{post.source}\n[/quote]\n\n"
            for _, post in self.all_posts()
            if str(post.id) in ids and (post.state == VISIBLE or (me and me.moderator))
        ]
        return Response(json.dumps({"message": "".join(quotes)}))

    # Threads

    def _thread(self, request):
        if thread := self.threads.get(int(request.get("tid"))):
            return thread
        raise Refusal("There is no such thread.")

    def _showthread(self, request, me):
        thread, is_staff = self._thread(request), bool(me and me.moderator)
        posts = [post for post in thread.posts if is_staff or post.state != UNAPPROVED]
        count, asked = ceil(len(posts) / POSTS_A_PAGE), request.get("page", "1")
        number = count if asked == "last" else int(asked)
        for place, post in enumerate(posts):
            if str(post.id) == request.get("pid"):
                number = place // POSTS_A_PAGE + 1
        number = number if number <= count else 1
        start = (number - 1) * POSTS_A_PAGE
        shown = list(enumerate(posts, 1))[start : start + POSTS_A_PAGE]
        body = "".join(self._post(thread, post, place, is_staff) for place, post in shown)
        may_reply = not thread.closed or (is_staff and me.posts_when_closed)
        button = "new_reply_button" if may_reply else "closed_button"
        quick_reply = html.box(CLOSE, thread.closed) * (is_staff and may_reply and self.quick_reply)
        tools = html.field("tid", str(thread.id), "hidden")
        tools += '<select name="action"><option value="openclosethread">Lock</option></select>'
        return (
            html.pagination(f"showthread.php?tid={thread.id}", number, count)
            + f'<a href="newreply.php?tid={thread.id}" class="button {button}">Write</a>'
            + html.posts(thread.title, body)
            + quick_reply
            + html.form("moderation.php", "", tools, "tools") * is_staff
        )

    def _moderation(self, request, me):
        thread = self._thread(request)
        if me.moderator and request.get("action") == "openclosethread":
            thread.closed = not thread.closed
        return self._onward(f"showthread.php?tid={thread.id}")

    def _post(self, thread, post, place, is_staff):
        if post.state == DELETED and not is_staff:
            return html.placeholder(post.id, post.author)
        link = f"showthread.php?tid={thread.id}&amp;pid={post.id}#pid{post.id}"
        classes = {UNAPPROVED: "unapproved_post", DELETED: "unapproved_post deleted_post"}
        return html.post(
            *(post.id, post.author, self._when(post.time), html.render(post.source, post.smilies)),
            heading=f'<strong><a href="{link}">#{place}</a></strong>',
            edited=self._when(post.edited) if post.edited and self.shows_edits else "",
            classes=classes.get(post.state, ""),
        )

    def _forumdisplay(self, request, me):
        rows = [
            f'<tr class="inline_row"><td><span id="tid_{thread.id}">'
            f'<a href="showthread.php?tid={thread.id}">{html.shown(thread.title)}</a></span>'
            f'<span class="author">{html.profile(thread.posts[0].author)}</span></td></tr>'
            for thread in reversed(self.threads.values())
            if thread.posts[0].state == VISIBLE
        ]
        return self._paged(request, "forumdisplay.php?fid=2", rows)

    def _paged(self, request, address, rows):
        count, number = ceil(len(rows) / ROWS_A_PAGE), int(request.get("page", "1"))
        number = number if number <= count else 1
        shown = "".join(rows[(number - 1) * ROWS_A_PAGE :][:ROWS_A_PAGE])
        return f'<table class="tborder">{shown}</table>' + html.pagination(address, number, count)

    # Writing

    def _editor(self, script, action, source="", subject="", more="", button="submit"):
        controls = html.field("subject", subject) + html.area("message", source) + more
        controls += html.field(button, "Go", "submit") + html.field("previewpost", "See", "submit")
        return html.form(script, action, controls)

    def _options(self, me, thread=None):
        closed, sticky = (thread.closed, thread.sticky) if thread else (False, False)
        staff = html.box(CLOSE, closed) + html.box(STICK, sticky)
        return html.box(SMILIES_OFF) + html.box("postoptions[signature]") + staff * me.moderator

    def _checked_text(self, request, longest, wait=0):
        text, subject = request.get("message").strip(), request.get("subject")
        if wait:
            raise FormError(f"Not so fast. Please wait {wait} more seconds.")
        if not 0 < len(subject.removeprefix("RE: ")) <= MAX_SUBJECT:
            raise FormError("The subject is too long, or is missing.")
        if (length := len(text.encode())) > longest:
            raise FormError(f"The message is too long: keep it shorter than {longest} ({length}).")
        if text.count("[img]") > 10:
            raise FormError("Ten pictures are the most.")
        return text

    def _newreply(self, request, me):
        thread = self._thread(request)
        if not me or (thread.closed and not (me.moderator and me.posts_when_closed)):
            raise Refusal("This thread has been closed to you.")
        script, options = f"newreply.php?tid={thread.id}", self._options(me, thread)
        editor = self._editor(script, "do_newreply", "", f"RE: {thread.title}", options)
        if "previewpost" in request:
            text = (html.render if self.mycode else html.shown)(request.get("message"))
            return html.post("", me, self._when(self.now()), text) + editor
        if request.method == "GET":
            return editor
        recent = [p for p in thread.posts if self.now() - p.time < timedelta(minutes=10)]
        if any((p.author, p.source) == (me, request.get("message")) for p in recent):
            raise Refusal("You have already posted that.")
        wait = 0 if self.would_merge_into(thread, me) else self.flood_wait(me, me.last_post)
        post = self.add_post(thread, me.name, self._checked_text(request, self.longest, wait))
        self._apply_options(request, me, thread, post)
        if post.state == UNAPPROVED:
            return self._onward(f"showthread.php?tid={thread.id}", "Staff will look.", forced=True)
        return self._onward(f"showthread.php?tid={thread.id}&pid={post.id}#pid{post.id}")

    def _newthread(self, request, me):
        if not me:
            raise Refusal("Members only.")
        if request.method == "GET":
            return self._editor("newthread.php?fid=2", "do_newthread", more=self._options(me))
        text = self._checked_text(request, self.longest, self.flood_wait(me, me.last_post))
        for thread in self.threads.values():
            if (thread.posts[0].author, thread.posts[0].source) == (me, text):
                raise Refusal("You have already posted that.")
        thread = self.add_thread(me.name, request.get("subject"), text)
        self._apply_options(request, me, thread, thread.posts[0])
        if me.moderated:
            return self._onward("forumdisplay.php?fid=2", "Staff will look.", forced=True)
        return self._onward(f"showthread.php?tid={thread.id}")

    def _apply_options(self, request, me, thread, post):
        if not post.edited:
            post.smilies = SMILIES_OFF not in request
        if me.moderator:  # so a reply without the box reopens the thread
            thread.closed, thread.sticky = CLOSE in request, STICK in request

    def _editpost(self, request, me):
        found = [(t, p) for t, p in self.all_posts() if str(p.id) == request.get("pid")]
        if not me or not found or found[0][1].state == DELETED:
            raise Refusal("There is no such post.")
        [(thread, post)] = found
        if not me.moderator and (thread.closed or post.author is not me):
            raise Refusal("That post is closed to you.")
        if request.method == "GET":
            script, box = f"editpost.php?pid={post.id}", html.box(SMILIES_OFF, not post.smilies)
            return self._editor(script, "do_editpost", post.source, "RE: It", box, "submitbutton")
        self.edit(post, self._checked_text(request, self.longest))
        post.smilies = SMILIES_OFF not in request
        return self._onward(f"showthread.php?tid={thread.id}&pid={post.id}#pid{post.id}")

    # Private messages

    def _private(self, request, me):
        if not me or not self.has_pms:
            raise Refusal("Private messages are not for you.")
        return getattr(self, f"_pm_{request.get('action', 'list')}")(request, me)

    def _pm_list(self, request, me):
        fid = int(request.get("fid", "0"))
        rows = [
            f'<tr><td><a class="old_pm" href="private.php?action=read&amp;pmid={pm.id}">'
            f"{html.shown(pm.subject)}</a></td>"
            f"<td>{html.profile(pm.to if fid == SENT else pm.sender)}</td>"
            f'<td><span class="smalltext">{self._when(pm.time)}</span></td>'
            f"<td>{html.box(f'check[{pm.id}]')}</td></tr>"
            # The newest come first, but those of one second the other way round.
            for pm in sorted(self.pms_of(me, fid or INBOX), key=lambda pm: -pm.time.timestamp())
        ]
        used = min(100 * len(self.pms_of(me)) / me.quota, 100)
        gauge = f'<span class="pmspace_used" style="width: {used:g}px;"></span>'
        table = self._paged(request, f"private.php?fid={fid}", rows)
        table += html.field("delete", "Remove", "submit")
        return gauge + html.form("private.php", "do_stuff", table, "pmForm")

    def _pm_read(self, request, me):
        for pm in self.pms_of(me):
            if str(pm.id) == request.get("pmid"):
                body = html.render(pm.source, pm.smilies)
                id_ = "" if pm.sender is me else 0
                return html.posts(pm.subject, html.post(id_, pm.sender, self._when(pm.time), body))
        raise Refusal("There is no such message.")

    def _pm_send(self, request, me):
        names = [a.name for a in self.accounts.values() if str(a.id) == request.get("uid")]
        more = html.area("to", f"{''.join(names)}, ") + html.box("options[savecopy]", True)
        more += html.box("options[disablesmilies]") + html.box("options[readreceipt]", True)
        return self._editor("private.php", "do_send", more=more)

    def _pm_do_send(self, request, me):
        to, subject = self.accounts.get(request.get("to").strip(", ")), request.get("subject")
        same = (me, to, subject, request.get("message"))
        for pm in self.pms:
            is_recent = self.now() - pm.time < timedelta(hours=5)
            if is_recent and (pm.sender, pm.to, pm.subject, pm.source) == same:
                raise Refusal("You have already submitted that.")
        text = self._checked_text(request, MAX_LENGTH, self.flood_wait(me, me.last_pm))
        if not to or self.is_full(to):
            raise FormError(f"{to.name} is at their quota." if to else "Name a member.")
        smilies = "options[disablesmilies]" not in request
        self.add_pm(me.name, to.name, text, subject, "options[savecopy]" in request, smilies)
        return self._onward("private.php")

    def _pm_do_empty(self, request, me):
        for pm in self.pms_of(me):
            if request.get(f"empty[{pm.folder}]") == "1":
                self.pms.remove(pm)
        return self._onward("private.php")

    def _pm_do_stuff(self, request, me):
        for pm in self.pms_of(me):
            if "delete" in request and f"check[{pm.id}]" in request:
                if pm.folder == TRASH:
                    self.pms.remove(pm)
                pm.folder = TRASH
        return self._onward("private.php")
