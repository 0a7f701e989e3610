"""Play a scene through the real daemon, and keep what the bot sent."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from daemon.commands.status import status_of
from daemon.gamefile import from_keys
from daemon.rehearsal import rehearsing
from daemon.scenes import read_step
from parsing.message import plain_text

START = datetime(2027, 1, 4, 12, tzinfo=UTC)
ROLES = {
    "Ann": "town cop",
    "Bob": "town vanilla",
    "Cid": "town doctor",
    "Dee": "town vanilla",
    "Eve": "town vanilla",
    "Fay": "mafia roleblocker",
    "Gus": "mafia goon",
}
NIGHT = "wait 48h\n"
DAWN = "\nwait 24h\n"


def votes(target, *voters):
    return "".join(f"{voter}: Vote: {target}\n" for voter in voters)


def game_keys(roles=None, **keys):
    players = [{"name": name, "role": role} for name, role in (ROLES | (roles or {})).items()]
    channels = {"board": {"kind": "local"}}
    return {"name": "Test", "hosts": ["Hana"], "players": players, "channels": channels} | keys


@dataclass
class Played:
    letters: list
    times: list
    status: dict

    def to(self, name):
        return [plain_text(one.runs) for one in self.letters if (one.to and one.to.name) == name]

    @property
    def thread(self):
        return self.to(None)

    @property
    def tallies(self):
        return [post for post in self.thread if post.startswith("Vote count")]


def play(scene, roles=None, seed=1, **keys):
    file = from_keys(game_keys(roles, **keys), Path("game.toml"))
    sent = []
    with rehearsing(file, START, seed, lambda *pair: sent.append(pair)) as rehearsal:
        for line in scene.split("\n"):
            if (step := read_step(line, [one.name for one in file.members.values()])) is not None:
                rehearsal.play(step)
        letters, times = map(list, zip(*sent, strict=True))
        return Played(letters, times, status_of(rehearsal.game, spoilers=True))
