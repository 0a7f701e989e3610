"""Why a host's command is refused."""

from enum import StrEnum


class Reason(StrEnum):
    """The reasons for a refusal. Their values are written to the journal and the log."""

    # The words were not a whole command.
    GARBLED = "garbled"
    UNCLEAR_NAME = "name"
    TEXT_TOO_LONG = "too long"
    TOO_MANY_COMMANDS = "too many"
    COMMAND_INSIDE_TEXT = "more"
    ALIAS_TAKEN = "taken"
    UNCLEAR_DATE = "date"
    # It was given in the wrong place, or by the wrong host.
    PRIVATE_ONLY = "in thread"
    NOT_ALONE = "amid talk"
    HOST_PLAYS = "you play"
    # The game is not at the right point.
    GAME_OVER = "over"
    NOT_DEALT = "not dealt"
    ALREADY_STARTED = "started"
    NOT_ENOUGH_PLAYERS = "not full"
    NO_OPEN_PHASE = "not open"
    OTHER_PHASE = "other phase"
    NOT_NIGHT = "not night"
    PAUSED = "paused"
    NOT_PAUSED = "not paused"
    RESULT_HELD = "held"
    NOTHING_HELD = "not held"
    PREVIEW_UNSEEN = "unseen"
    NOTHING_TO_PREVIEW = "no night"
    NO_EFFECT = "not now"
    NOTHING_TO_UNDO = "nothing to undo"
    TOO_LATE_TO_UNDO = "too late"
    NOT_DAY = "not day"
    NOT_IN_999 = "in 999"
    WOULD_SKIP_PREVIEW = "no preview"
    NO_DUSK = "no dusk"
    NIGHT_RESOLVED = "resolved"
    PHASE_NOT_POSTED = "not posted"
    TIME_HAS_PASSED = "past"
    OCCASION_PASSED = "occasion passed"
    SAME_DEADLINE = "same deadline"
    # The thread's lock
    NO_THREAD = "no thread"
    ALREADY_LOCKED = "locked"
    NOT_LOCKED = "not locked"
    LOCKED_BY_STAFF = "staff lock"
    ONLY_READS = "only reads"
    # Votes
    NO_SUCH_CHOICE = "no choice"
    NO_SUCH_VOTE = "no vote"
    NO_SUCH_POST = "no post"
    AMBIGUOUS_POST = "two posts"
    VOTED_SINCE = "voted since"
    NO_MAJORITY_RULE = "no majority"
    MAJORITY_OUT_OF_RANGE = "out of range"
    SAME_MAJORITY = "same majority"
    # Players and replacements
    PLAYER_DEAD = "dead"
    PLAYER_ALIVE = "alive"
    NO_SUCH_SIDE = "no side"
    NO_SUCH_ACCOUNT = "no account"
    NO_RESERVE = "no reserve"
    LOOKS_LIKE_RESERVE = "look-alike"
    ALREADY_IN_GAME = "knows too much"
    HYDRA_AS_NEWCOMER = "hydra"
    GAME_FULL = "full"
    NEEDS_ROLE = "needs role"
    UNKNOWN_ROLE = "unknown role"
    ROLE_NEEDS_DEAL = "needs deal"
    # Actions
    NO_ROLES = "no roles"
    NO_SUCH_ABILITY = "no ability"
    UNKNOWN_ABILITY = "unknown ability"
    HAS_ABILITY = "has ability"
    COULD_NOT_USE = "could not use"
    NOT_SUSPENDED = "not suspended"
    NO_ACTION_READ = "no action"
    NO_MANUAL_ACTION = "no manual action"
    ACTION_REFUSED = "refused"


class CommandRefused(Exception):
    """A host's command does not apply. It is raised before any event, so nothing has changed."""

    def __init__(self, reason: Reason, detail: object = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.detail = detail  # what the answer to the host may quote
