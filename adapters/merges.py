"""Take merged posts apart, for a member and for a guest.

MyBB adds a post to the one before it if both are by one account and close in time. The result has
the first post's id and time, a rule between the two texts, and the mark of an edit. A member can
also type a rule, so each one is judged when it is first seen, and the cursor keeps the verdict:

- It begins a new post if it came while its post was the thread's last. An edit that adds a rule
  and some text at such a time looks the same, and gains nothing, as it is dated like a new post.
- Otherwise it is part of the text, and the daemon sees an edit.

A post shows only its last change. So a new piece is given the latest time that it can have had,
and `between` says how much earlier it may be.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from bs4 import Tag
from pydantic import BaseModel

from adapters.references import ANY_REFERENCE
from adapters.wall_clock import latest_moment
from parsing.message import Mark, Message, Run, plain_text

RULE = "\ue002"  # a private-use character, which stands for a rule in a post's runs
SEPARATOR = "hr:not(.mycode_align > hr)"  # the bot centres its own rules, to tell them apart
RECENT = 30  # posts


@dataclass(frozen=True, slots=True, kw_only=True)
class ShownPost(Message):
    """A post as a page shows it, with rules in its runs and its time known only roughly."""

    edited: datetime | None  # the minute of its last edit or merge
    until: datetime  # nothing was merged into it after this
    next_id: str = ""  # of the next visible post on its page

    def last_written(self) -> datetime:
        """Return the latest time at which anything can have been merged into it."""
        return latest_moment(self.edited, self.until) if self.edited else self.until

    def has_unparted_letters(self) -> bool:
        """Say whether the board merged letters of the bot's with no rule. The last one dates it."""
        return self.own and len(ANY_REFERENCE.findall(plain_text(self.runs))) > 1

    def letters(self) -> Iterator["ShownPost"]:
        """Yield each letter in a post of the bot's. Any may be as late as its last change."""
        sections = between_rules(self.runs)
        time = max(self.time, self.last_written()) if self.edited or sections[1:] else self.time
        for index, runs in enumerate(sections):
            yield replace(self, id=f"{self.id}.{index}" if index else self.id, runs=runs, time=time)

    def piece(self, id_: str, time: datetime, runs: tuple[Run, ...]) -> Message:
        """Return a plain message from this post."""
        return Message(id_, self.author, time, runs, self.own, self.number, self.link)


class Merges(BaseModel):
    """What is known of a thread's merges. Games store this as JSON, so keep the field names."""

    # For each rule of a post, the Unix time of the post that it begins, or 0 if it begins none.
    rules: dict[str, list[int]] = {}
    newest: int = 0  # the highest id that has been seen
    unmarked: bool = False  # the board has been seen to merge without the mark of an edit
    # Some databases give an id again once the newest post is deleted for good.
    recent: dict[str, int] = {}  # the Unix times of the newest posts, by id
    reused: list[str] = []

    def take_apart(self, posts: list[ShownPost], times: Mapping[str, datetime]) -> list[Message]:
        """Return a message for each time that someone posted. `times` are exact, by post id."""
        messages: list[Message] = []
        for post in posts:
            later = (other.id for other in posts if (other.number or 0) > (post.number or 0))
            next_id = post.next_id or next(later, "")
            until = min(post.until, times.get(next_id, post.until))
            is_exact = post.id in times and not post.has_unparted_letters()
            time = times[post.id] if is_exact else post.time
            post = replace(post, time=time, until=until, next_id=next_id)
            is_new = is_exact and self._takes_an_old_id(post)
            if post.own:  # which its page has taken apart already
                messages.append(post.piece(post.id, min(post.time, until), post.runs))
            else:
                messages += self._pieces(post, is_new or int(post.id) > self.newest)
        self.newest = max(self.newest, *(int(post.id.partition(".")[0]) for post in posts))
        self.recent = {id_: self.recent[id_] for id_ in sorted(self.recent, key=int)[-RECENT:]}
        return sorted(messages, key=lambda message: (message.time, message.number))

    def _takes_an_old_id(self, post: ShownPost) -> bool:
        stamp = int(post.time.timestamp())
        if self.recent.setdefault(post.id, stamp) == stamp:
            return False
        self.recent[post.id] = stamp
        self.reused.append(post.id)
        self.rules.pop(post.id, None)
        return True

    def _pieces(self, post: ShownPost, is_new: bool) -> Iterator[Message]:
        first, *others = between_rules(post.runs)
        starts = self.rules.pop(post.id, [])[: len(others)]
        if unjudged := len(others) - len(starts):
            starts += [self._start_of_new_text(post, is_new)] * unjudged
        if starts:
            self.rules[post.id] = starts
        piece = post.piece(post.id + "r" * self.reused.count(post.id), post.time, first)
        for index, (start, runs) in enumerate(zip(starts, others, strict=True), 1):
            if start:
                yield piece
                time = datetime.fromtimestamp(start, UTC)
                piece = post.piece(f"{post.id}.{index}.{start}", time, runs)
                piece = replace(piece, between=(post.time, time))
            else:
                piece = replace(piece, runs=(*piece.runs, Run("\n"), *runs))
        yield piece

    def _start_of_new_text(self, post: ShownPost, is_new: bool) -> int:
        if is_new:
            is_merged = bool(post.edited) or self.unmarked
        else:
            was_followed = bool(post.next_id) and int(post.next_id.partition(".")[0]) <= self.newest
            is_merged = not was_followed and not (post.edited and post.edited > post.until)
            self.unmarked |= is_merged and not post.edited
        return int(max(post.time, post.last_written()).timestamp()) if is_merged else 0


def mark_rules(body: Tag) -> None:
    """Change a post's HTML, so that its runs will have `RULE` wherever it has a rule."""
    for typed in body.find_all(string=re.compile(RULE)):
        typed.replace_with(str(typed).replace(RULE, ""))
    for rule in body.select(SEPARATOR):
        rule.name, rule.string = "div", RULE


def between_rules(runs: tuple[Run, ...]) -> list[tuple[Run, ...]]:
    """Cut a post's runs at each rule outside a quote."""
    sections: list[list[Run]] = [[]]
    for run in runs:
        texts = [run.text.replace(RULE, "")] if Mark.QUOTED in run.marks else run.text.split(RULE)
        sections[-1].append(replace(run, text=texts[0]))
        sections += [[replace(run, text=text)] for text in texts[1:]]
    return [_trimmed(section) for section in sections]


def _trimmed(runs: list[Run]) -> tuple[Run, ...]:
    """Drop the line breaks around a rule, so that a merge leaves the earlier text as it was."""
    filled = [index for index, run in enumerate(runs) if run.text.strip()]
    if not filled:
        return ()
    runs = runs[filled[0] : filled[-1] + 1]
    runs[0] = replace(runs[0], text=runs[0].text.lstrip())
    runs[-1] = replace(runs[-1], text=runs[-1].text.rstrip())
    return tuple(runs)
