"""What the stand-in forum holds, and how it shows that as JSON."""

from dataclasses import dataclass, field
from datetime import datetime

from tests.discourse.standin_markup import cook


@dataclass(eq=False)
class User:
    id: int
    name: str
    trust_level: int = 2
    moderates: bool = False  # the category
    takes_messages: bool = True

    @property
    def may_close(self):
        return self.moderates or self.trust_level == 4

    def json(self):
        return {"id": self.id, "username": self.name}


@dataclass(eq=False)
class Topic:
    id: int
    title: str
    starter: User
    members: list[User] | None = None  # of a private topic
    groups: list[str] = field(default_factory=list)
    posts: list["Post"] = field(default_factory=list)
    closed: bool = False
    slow_mode: int = 0

    @property
    def standing(self):
        return [post for post in self.posts if not post.deleted]

    def shown_to(self, user):
        return self.members is None or user in self.members

    def open_to(self, user):
        return bool(user) and self.shown_to(user) and (not self.closed or user.may_close)

    def json(self, user):
        rights = {
            "can_create_post": self.open_to(user),
            "can_close_topic": user and user.may_close,
            "can_review_topic": user and user.moderates,
        }
        details = {right: True for right, held in rights.items() if held}
        if self.members:
            details["allowed_users"] = [member.json() for member in self.members]
            details["allowed_groups"] = [{"name": name} for name in self.groups]
        return {
            "id": self.id,
            "title": self.title,
            "archetype": "private_message" if self.members else "regular",
            "user_id": self.starter.id,
            "category_id": None if self.members else 5,
            "posts_count": len(self.standing),
            "closed": self.closed,
            "archived": False,
            "slow_mode_seconds": self.slow_mode,
            "draft_sequence": 0 if user else None,
            "details": details,
        }

    def row(self, user):
        others = dict.fromkeys([self.starter, *(self.members or ())])
        return {
            "id": self.id,
            "title": self.title,
            "created_at": self.posts[0].time.isoformat(),
            "bumped_at": self.posts[-1].time.isoformat(),
            "posters": [{"user_id": self.starter.id}],
            "participants": [{"user_id": one.id} for one in others if one is not user][:5],
        }


@dataclass(eq=False)
class Post:
    id: int
    topic: Topic
    number: int
    author: User
    raw: str
    time: datetime
    kind: int = 1
    action_code: str = ""
    edited: datetime | None = None
    hidden: bool = False
    withdrawn: bool = False  # by its author
    deleted: bool = False  # by staff

    def __post_init__(self):
        self.cooked = cook(self.raw)
        self.told = [one for one in self.topic.members or () if one is not self.author]

    def edit(self, raw, time):
        self.raw, self.cooked, self.edited = raw, cook(raw), time

    def json(self, user, raw=False):
        shown = {
            "id": self.id,
            "topic_id": self.topic.id,
            "post_number": self.number,
            "post_type": self.kind,
            "user_id": self.author.id,
            "username": self.author.name,
            "yours": self.author is user,
            "created_at": self.time.isoformat(),
            "updated_at": (self.edited or self.time).isoformat(),
            "cooked": "<p>This post was flagged.</p>" if self.hidden else self.cooked,
            "hidden": self.hidden,
            "user_deleted": self.withdrawn,
            "deleted_at": None,
        }
        if raw and (self.author is user or not self.hidden):
            shown["raw"] = self.raw
        return shown | ({"action_code": self.action_code} if self.action_code else {})
