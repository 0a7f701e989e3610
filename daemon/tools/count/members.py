"""Open a site's channel with a host's own log-in, for a members-only thread."""

import sys
from dataclasses import dataclass
from getpass import getpass
from pathlib import Path

from adapters.channel import Channel
from adapters.clock import Clock
from daemon.config.channels import KINDS, section_for
from daemon.config.channels.forum import ForumSection
from daemon.config.channels.place import Place
from daemon.config.sections import validate
from daemon.errors import InputError
from daemon.logs import keep_secret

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


def log_in(address: str, login: Login, clock: Clock) -> tuple[Channel, str]:
    """Return a channel that posts nothing and changes no setting, and the thread's id on it."""
    kind, model = _site_of(address)
    secret = model.SECRETS[0][0]  # a password, or else an API key
    table = {"kind": kind, "thread": address, "username": login.username}
    if login.password_file:
        table[f"{secret}_file"] = login.password_file
    else:
        table[f"{secret}_env"] = login.password_env or ASKED
    section = validate(model, table, Path("count"))
    flags = _Flags(Path("count"), game="count", name=kind)
    return section.connect(flags, clock, read_only=True), section.thread_id()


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
