"""Send comments, posts and messages, and find them again."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from adapters.channel import ChannelError, Held, Letter, Receipt, Refused, Unavailable
from adapters.copies import bears, earliest_copy
from adapters.reddit.addresses import NAME
from adapters.reddit.api import Api
from adapters.reddit.markup import read_body, write_body
from adapters.reddit.reading import fetch_post
from adapters.reddit.things import COMMENT, POST, Thing, things_in
from parsing.message import Run

LONGEST, LONGEST_TITLE, LONGEST_SUBJECT = 10_000, 300, 100


def fits(runs: tuple[Run, ...]) -> bool:
    return len(write_body(runs)) <= LONGEST


@dataclass(frozen=True)
class Sender:
    api: Api
    read_only: bool

    def send(self, letter: Letter) -> Receipt:
        api, text = self.api, write_body(letter.runs)
        subject = " ".join(letter.subject.split()) or letter.reference
        if letter.to:
            # Never a reply, which would go to all in the chat room that the message came from.
            if not NAME.fullmatch(letter.to.name):
                raise Refused(f"Reddit has no account named {letter.to.name}")
            to = letter.to.name
            api.post("api/compose/", to=to, subject=subject[:LONGEST_SUBJECT], text=text)
            return Receipt(api.date)
        if letter.opens:
            form = {"sr": fetch_post(api, letter.thread).subreddit or "", "kind": "self"}
            title = subject[:LONGEST_TITLE]
            answer = api.post("api/submit/", title=title, text=text, sendreplies="false", **form)
        else:
            answer = api.post("api/comment/", thing_id=_name(letter.thread), text=text)
        try:
            return self._finish(letter, self._stored(letter, answer))
        except Held:
            raise
        except ChannelError as error:
            # Any other kind would say that nothing was stored.
            raise Unavailable(f"the post is out, but then: {error}") from None

    def find(self, letter: Letter) -> Receipt | None:
        """It also sets the lock, which a failure may have parted from its post."""
        if not (thing := self._look_for(letter)):
            return None
        return Receipt(thing.time) if letter.to else self._finish(letter, thing)

    def _stored(self, letter: Letter, answer: Any) -> Thing:
        if letter.opens:
            return fetch_post(self.api, answer["json"]["data"]["id"])
        for thing in things_in(answer):
            return thing
        # Reddit may store a comment and return none. At worst, the receipt is for its post.
        now = {"time": self.api.date}
        return self._look_for(letter) or fetch_post(self.api, letter.thread).model_copy(update=now)

    def _look_for(self, letter: Letter) -> Thing | None:
        api = self.api

        def old(thing: Thing) -> bool:
            return thing.time < earliest_copy(letter, api.skew)

        if letter.to:
            sent = api.listing("message/sent/", old).things
            things = [one for one in sent if (one.dest or "").lower() == letter.to.name.lower()]
        elif letter.opens:
            things = api.listing(f"user/{api.username}/submitted", old, sort="new").things
        else:
            # The account's history and the tree are filled apart, and either can lag.
            things = api.listing(f"user/{api.username}/comments", old, sort="new").things
            things += things_in(api.get(f"comments/{letter.thread}/", sort="new", depth=1))
            things = [one for one in things if one.post == letter.thread]
        for one in things:
            if one.by(api.username) and bears(read_body(one.html or ""), letter.reference):
                return one
        return None

    def _finish(self, letter: Letter, thing: Thing) -> Receipt:
        if thing.hidden:
            raise Held("Reddit's filter or a moderator removed the bot's post; approve it")
        if letter.lock is not None and not self.read_only:
            with suppress(Refused):  # the account is no moderator
                self.api.post("api/lock/" if letter.lock else "api/unlock/", id=_name(thing.post))
                if thing.kind == COMMENT:
                    with suppress(ChannelError):  # not worth holding up a phase for
                        self.api.post("api/distinguish/", id=thing.name, how="yes", sticky="true")
        return Receipt(thing.time, thing.link(self.api.site), thing.post if letter.opens else "")


def _name(post: str) -> str:
    return f"{POST}_{post}"
