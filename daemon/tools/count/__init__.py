"""Count the votes in a thread that the daemon does not run, for `mafiad count`.

`threads` reads the posts from an address or from saved files, and asks `sites` which adapter can
read them. `saved` falls back on a description of the pages, and `members` logs in.
`counting` puts them through the daemon's own vote reader and ballot, and
`requests` through its reader of requests.
"""
