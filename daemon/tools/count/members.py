"""Read a members-only thread with a host's own log-in, through the site's channel."""

import sys
from contextlib import closing
from dataclasses import dataclass
from getpass import getpass
from pathlib import Path

from adapters.clock import Clock
from daemon.config.channels import KINDS, section_for
from daemon.config.channels.forum import ForumSection
from daemon.config.channels.place import Place
from daemon.config.sections import validate
from daemon.errors import InputError
from daemon.logs import keep_secret
from parsing.message import Message

ASKED = "asked for at the terminal"  # stands for a variable's name when none is given


@dataclass(frozen=True)
class Login:
    """An account, and where its password is. With neither place, it is asked for."""

    username: str
    password_env: str | None = None
    password_file: str | None = None


class _Flags(Place):
    """Stands for a game file's table, so that errors name the flags."""

    def error(self, key: str, text: str) -> InputError:
        flag = "--password-file" if key.endswith("_file") else "--password-env"
        return InputError(
            f"{flag}: {text.replace(key.replace('_env', '_file'), '--password-file')}"
        )

    def secret(self, key: str, variable: str | None, path: str | None) -> str:
        if variable != ASKED:
            return super().secret(key, variable, path)
        if not sys.stdin.isatty():
            raise InputError("--username: give --password-env or --password-file too")
        if not (typed := getpass(f"{'Password' if key == 'password' else 'API key'}: ")):
            raise InputError("--username: nothing was typed, so no log-in was tried")
        return keep_secret(typed)


def read_as_member(address: str, login: Login, clock: Clock) -> list[Message]:
    """Return all of a thread's posts. Nothing is posted, and no setting is changed."""
    kind, model = _site_of(address)
    secret = model.SECRETS[0][0]  # a password, or else an API key
    table = {"kind": kind, "thread": address, "username": login.username}
    if login.password_file:
        table[f"{secret}_file"] = login.password_file
    else:
        table[f"{secret}_env"] = login.password_env or ASKED
    section = validate(model, table, Path("count"))
    flags = _Flags(Path("count"), game="count", name=kind)
    with closing(section.connect(flags, clock, read_only=True)) as channel:
        batch = channel.read_thread(section.thread_id(), cursor="", since=None, thorough=True)
    return list(batch.messages)


def _site_of(address: str) -> tuple[str, type[ForumSection]]:
    kinds = []
    for kind in KINDS:
        model = section_for(kind)
        if not issubclass(model, ForumSection) or len(model.SECRETS) != 1:
            continue  # no forum, or one that needs more than a name and one secret
        kinds.append(kind)
        try:
            model.locate(address)
        except ValueError:
            continue
        return kind, model
    raise ValueError(
        f"--username works only with a thread on {', '.join(kinds)}. "
        "For another site, save its pages from your browser and count those."
    )
