"""Which side each player is shown to be on, and its colour."""

from daemon.tools.report.chapters import Chapter
from daemon.tools.report.story import Story
from engine.ballots.readings import Choice
from engine.events import PlayerFlipped

OTHER_TINTS = 3  # in style.css, for the sides that are neither town nor mafia


class Sides:
    """Each player's side, from the roles of the time if they are shown, or else the flips."""

    def __init__(self, story: Story) -> None:
        self._roles = story.roles
        self._flips = {
            slot: side
            for slot, flip in story.public.flips.items()
            if (side := _side_in(flip, story))
        }
        known = {role.faction.name for role in (*story.dealt, *story.roles)}
        if not known:
            known = set(self._flips.values())
        # Each known side's class in style.css.
        self.tints: dict[str, str] = {side: side for side in ("town", "mafia") if side in known}
        for index, side in enumerate(sorted(known.difference(self.tints))):
            self.tints[side] = f"other{index % OTHER_TINTS}"

    def of(self, choice: Choice | None, chapter: Chapter | None = None) -> str:
        """Return a choice's side in a chapter, or at the end. It is "" if none is known."""
        roles = chapter.roles if chapter else self._roles
        if not isinstance(choice, int):
            return ""
        if roles:
            return roles[choice].faction.name
        return self._flips.get(choice, "")


def _side_in(flip: PlayerFlipped, story: Story) -> str:
    """Return the side that a flip shows. One that a host wrote may have it anywhere, or nowhere."""
    roster = story.public.roster
    if roster and roster.seed_hash:
        return flip.words[0] if flip.words else ""
    sides = {"town", "mafia"}.intersection(word.lower() for word in flip.words)
    return sides.pop() if len(sides) == 1 else ""
