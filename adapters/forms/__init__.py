"""The core of every adapter that uses a forum's pages and forms, as a member at a browser does.

A site implements `Board` (board.py): its addresses, how its pages read, its fields' names and the
wording of its refusals. `FormChannel(board)` is then its `Channel`. A board keeps no cursor and
never tries anything twice.

- `session.py` logs in on first use and whenever a page turns out to be a guest's. It remembers a
  refused password, since each try brings the account nearer to a CAPTCHA.
- `paging.py` reads numbered pages from the last one back. It believes the number that a page gives
  itself, so a site may answer a number past the end with any page.
- `thread.py` keeps a thread's cursor: the newest post, and where it stood. If it stands there
  still, nothing before it has come or gone, and an idle poll is one request.
- `posting.py` fills in a form as it was served, hidden fields and all, and sends it once. It then
  finds the post by its reference, so a site need not say which post it stored. The lock is set
  by a field of that form, never by a link that toggles it.
- `flood_timer.py` learns a pause that a site enforces and does not state.
- `inbox.py` follows a folder of private messages, and makes room in it.
- `finding.py` looks for a letter that may have been sent, and `checks.py` makes `check`'s report.

`ForumChannel` takes the reading, the posting and the inbox apart, for a site that replaces one:
XenForo has conversations in place of folders, and its API posts without forms.
"""
