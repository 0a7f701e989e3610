"""What a host may see before the players do."""

from copy import deepcopy

from markupsafe import Markup

from daemon.play.game import Game
from daemon.writing.wording import DEADLINE
from engine import events as ev
from engine.aftermath import work_out
from engine.chance import digest
from engine.commands import Approve
from engine.legality import tonights_actions
from engine.night.model import Night
from engine.play import play


def tonight(game: Game) -> Night | None:
    """If it ended now."""
    if not game.table.phase.acting:
        return None
    return work_out(game.state, game.rules, tonights_actions(game.state, game.rules))


def awaiting_approval(game: Game) -> tuple[str, Markup]:
    """A topic that changes with it, and all that `approve` would send."""
    state, posts, secrets = deepcopy(game.state), [], []
    for event in play(state, game.rules, Approve()):
        if isinstance(event, ev.Public):
            posts.append(game.wording.of_event(event, state.table))
        elif isinstance(event, ev.Resolution):
            secrets.append(game.wording.say("steps", state.table, night=event.night))
        elif isinstance(event, ev.Result | ev.Delivery):
            told = Markup(game.wording.of_event(event, state.table, event.to[0]))
            secrets.append(game.wording.say("copy", state.table, to=event.to[0], text=told))
    post = "\n\n".join(filter(None, posts)).replace(DEADLINE, "set when this is posted")
    text = game.wording.say(
        "approval", game.table, post=Markup(post), secrets=[*map(Markup, secrets)]
    )
    count, last = game.notes.get("preview", [0, ""])
    if (this := digest(f"{game.table.phase.hold} {text}")) != last:
        game.notes.set("preview", [count := count + 1, this])
    return f"preview {count}", Markup(text)
