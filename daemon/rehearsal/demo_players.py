"""The demo's simulated players, who reach the daemon only by writing on the board."""

import random
import tomllib
from datetime import timedelta

from adapters.local import BOT
from adapters.markup.markdown import read_markdown
from daemon.config.catalogue import DATA
from daemon.rehearsal.pretend_game import MINUTE, Rehearsal
from daemon.rehearsal.scenes import Saying
from daemon.rehearsal.screen import show_message
from engine.ballots.ballot import majority
from engine.ballots.spec import MAIN
from engine.roles.role import Slot

CHATTER = tomllib.loads((DATA / "chatter.toml").read_text(encoding="utf-8"))


class DemoPlayers:
    """Plays every seat of a rehearsal, and prints what each player writes."""

    def __init__(self, rehearsal: Rehearsal, chance: random.Random) -> None:
        self._rehearsal = rehearsal
        self._chance = chance
        self._state = rehearsal.game.state
        self._public = rehearsal.game.public
        self._unused_lines: dict[str, list[str]] = {}  # by mood

    def play_day(self) -> None:
        """Accuse one player, who accuses another in turn, and then hammer the first."""
        speakers = self._chance.sample(self._public.living, len(self._public.living))
        self._open_day(speakers[0])
        accuser, suspect = self._accuser_and_suspect(speakers[-1])
        rival = self._pick_target(suspect)
        dissenter, *followers = [slot for slot in speakers if slot not in (accuser, suspect)]
        if self._public.phase.number == 1:
            self._say(followers[0], "Vote: the lighthouse keeper")  # shows a vote being questioned

        mood = "claim" if suspect in self._caught_by(accuser) else "accusation"
        case = self._line(mood, suspect)
        self._say(accuser, f"{case}\n\n{self._vote(suspect)}")
        self._say(suspect, f"> {case}\n\n{self._line('defence')} {self._vote(rival)}")
        if dissenter != rival and len(speakers) > 3:
            self._say(dissenter, f"{self._line('accusation', rival)} {self._vote(rival)}")
        self._build_wagon(accuser, suspect, [*followers, dissenter])

    def play_night(self) -> None:
        """Order every ability that has no order yet, and wait for the deadline."""
        for slot in self._public.living:
            for ability in self._state.roles[slot].abilities:
                if not any(order.ability == ability for order in self._state.orders_known_to(slot)):
                    text = self._line("order", self._pick_target(slot), ability.word)
                    self._say(slot, text, private=True)
        assert self._public.phase.deadline
        self._rehearsal.play(self._public.phase.deadline - self._rehearsal.clock.time)

    def _open_day(self, slot: Slot) -> None:
        if not self._state.history:
            line = self._line("greeting", slot)
        elif deaths := self._state.history[-1].night.deaths:
            line = self._line("mourning", deaths[0])
        else:
            line = self._line("relief", slot)
        self._say(slot, line)

    def _build_wagon(self, accuser: Slot, suspect: Slot, voters: list[Slot]) -> None:
        """Have the voters vote for the suspect, one by one, until the hammer."""
        day = self._public.phase
        needed = majority(len(self._public.living))
        # The mafia join a wagon on one of their own last of all.
        for slot in sorted(voters, key=lambda voter: suspect in self._state.team(voter)):
            is_hammer = len(day.ballots[MAIN].wagons[suspect]) == needed - 1
            if is_hammer and day.tallies[MAIN].changed:
                self._say(accuser, "Votecount, please")
            line = self._line("hammer" if is_hammer else "agreement", suspect)
            self._say(slot, f"{line}\n{self._vote(suspect)}")
            if is_hammer:
                return

    def _accuser_and_suspect(self, anyone: Slot) -> tuple[Slot, Slot]:
        """Choose who starts the day's wagon, and on whom. A cop with a result goes first."""
        for slot in self._public.living:
            if caught := self._caught_by(slot):
                return slot, caught[0]
        return anyone, self._pick_target(anyone)

    def _caught_by(self, cop: Slot) -> list[Slot]:
        """Return the living players whom this player has found not to be town."""
        reports = [result.report for result in self._state.results if cop in result.to]
        guilty = [report.action.targets[0] for report in reports if report.word == "not town"]
        return [slot for slot in guilty if slot in self._public.living]

    def _pick_target(self, slot: Slot) -> Slot:
        team = self._state.team(slot)
        return self._chance.choice([other for other in self._public.living if other not in team])

    def _vote(self, slot: Slot) -> str:
        """Write a vote as a real player might, who shortens names and drops capitals."""
        name = self._public.names[slot]
        spellings = [name, name, name.lower(), name.split()[-1]]
        return f"**Vote: {self._chance.choice(spellings)}**"

    def _line(self, mood: str, about: Slot = 0, verb: str = "") -> str:
        """Return a line of chatter. None is repeated until all of that mood have been used."""
        if not self._unused_lines.get(mood):
            self._unused_lines[mood] = self._chance.sample(CHATTER[mood], len(CHATTER[mood]))
        line = self._unused_lines[mood].pop()
        return line.format(name=self._public.names[about], verb=verb)

    def _say(self, slot: Slot, text: str, private: bool = False) -> None:
        """Wait a while, and then print a message and send it."""
        rehearsal = self._rehearsal
        rehearsal.play(timedelta(minutes=self._chance.randrange(20, 100)))
        name = self._public.names[slot]
        to = BOT if private else ""
        time = rehearsal.clock.time + MINUTE
        show_message(name, to, time, rehearsal.file.settings.timezone, read_markdown(text))
        rehearsal.play(Saying(name, text, private))
