"""The parts of Discourse's answers that we use. It leaves out most rights that are not held."""

from pydantic import AwareDatetime, BaseModel, Field

from adapters.discourse.addresses import post_link
from adapters.discourse.markup import read_cooked
from parsing.message import Message, Person

WRITTEN = {1, 2}  # plain, or in the staff's colour; 3 is a note such as "closed", and 4 a whisper


class User(BaseModel):
    id: int
    username: str


class Profile(BaseModel):
    user: User


class Account(User):
    trust_level: int
    staff: bool = False
    can_send_private_messages: bool = True  # versions before 2.9 do not say


class Login(BaseModel):
    current_user: Account


class Settings(BaseModel):
    min_post_length: int
    min_first_post_length: int
    min_personal_message_post_length: int
    max_post_length: int
    max_topic_title_length: int


class Post(BaseModel):
    id: int
    topic_id: int
    post_number: int
    post_type: int
    user_id: int | None = None  # None once the account is deleted
    username: str | None = None
    yours: bool = False
    created_at: AwareDatetime
    updated_at: AwareDatetime
    cooked: str
    raw: str = ""
    action_code: str | None = None
    hidden: bool = False  # by flags
    user_deleted: bool = False  # a placeholder stays for a day
    deleted_at: str | None = None  # only staff are shown such a post

    @property
    def written(self) -> bool:
        return self.post_type in WRITTEN and not self.action_code

    @property
    def removed(self) -> bool:
        return self.hidden or self.user_deleted or bool(self.deleted_at)

    @property
    def visible(self) -> bool:
        return self.written and not self.removed

    def link(self, base: str) -> str:
        return post_link(base, self.topic_id, self.post_number) if base else ""

    def message(self, base: str) -> Message:
        author = Person(str(self.user_id or ""), self.username or "")
        runs = read_cooked(self.cooked)
        return Message(
            str(self.id),
            author,
            self.created_at,
            runs,
            self.yours,
            self.post_number,
            self.link(base),
        )


class Edited(BaseModel):
    post: Post


class Stream(BaseModel):
    posts: list[Post]
    stream: list[int] = []  # the id of every post, in a topic of under 10,000


class Posts(BaseModel):
    post_stream: Stream


class Details(BaseModel):
    can_create_post: bool = False
    can_close_topic: bool = False
    can_review_topic: bool = False  # staff, and the category's moderators
    allowed_users: list[User] = []
    allowed_groups: list[object] = []


class Topic(Posts):
    id: int
    title: str
    archetype: str
    user_id: int | None = None
    category_id: int | None = None
    posts_count: int
    closed: bool
    archived: bool
    slow_mode_seconds: int = 0
    draft_sequence: int | None = None  # None for a guest
    details: Details


class Poster(BaseModel):
    user_id: int


class Row(BaseModel):
    """A topic in a list."""

    id: int
    title: str
    created_at: AwareDatetime
    bumped_at: AwareDatetime
    pinned: bool = False  # such a row may be out of order
    posters: list[Poster] = []  # its starter is first
    participants: list[Poster] = []  # up to five of a private topic's other members


class Rows(BaseModel):
    topics: list[Row]
    more_topics_url: str | None = None


class Listing(BaseModel):
    topic_list: Rows


class Action(BaseModel):
    topic_id: int
    post_number: int


class Actions(BaseModel):
    user_actions: list[Action]


class PendingPost(BaseModel):
    raw: str = Field(alias="raw_text")


class Pending(BaseModel):
    pending_posts: list[PendingPost]
