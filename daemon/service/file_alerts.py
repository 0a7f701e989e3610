"""Tell the log and the hosts that a file of theirs is not being used."""

import logging

from daemon.errors import InputError
from daemon.game.game import Game
from daemon.game.notices import hosts_to_tell
from daemon.game.telling import tell
from daemon.logs import note, redact
from daemon.outbound.wording import TemplateFailure
from daemon.storage.letters import Envelope, LetterKind
from engine.chance import digest
from engine.events import Stage

REFUSED_EDIT = "refused edit"  # a topic
NOT_USED = "host.files.not_used"
MOST_LINES = 20  # of a reason, in a message to a host
FAILED_IN_PRIVATE = (
    "a template failed in a private message, so the bundled one was used; "
    "`mafiad check` or --spoilers says why"
)


def report_refused_edit(game: Game, why: str) -> None:
    """Tell the hosts once for each error, across restarts too, until an edit is accepted."""
    with game.transaction():
        if game.stage is Stage.OVER or not game.told.first_time(REFUSED_EDIT, digest(why)):
            return
        for host in hosts_to_tell(game.settings, NOT_USED):
            # The reason may quote a pinned role or a closed setup, which a player must not see.
            _tell_host(game, host, "" if host in game.slots else why)


def forget_refused_edit(game: Game) -> None:
    """Let the next refusal be reported, even if its reason is the same as the last one's."""
    game.told.forget(REFUSED_EDIT)


def check_templates(game: Game) -> None:
    """Refuse a faulty template before the deal. After it, only warn, as the game must go on."""
    wording = game.wording
    if wording.faults and game.stage is Stage.WAITING:
        raise InputError("\n".join(wording.faults))
    for warning in wording.overrides.warnings if wording.overrides else ():
        note(game.id, warning, level=logging.WARNING)
    for problem in wording.faults:
        note(game.id, f"the bundled wording is used: {problem}", level=logging.WARNING)


def report_template_failures(game: Game) -> None:
    """Report each template that failed in use, once until any of them is edited."""
    wording = game.wording
    if not wording.overrides or not wording.unreported:
        return
    version = digest(str(wording.overrides.texts))
    with game.transaction():
        while wording.unreported:
            failure = wording.unreported.pop(0)
            if game.told.first_time(f"setback {failure.template} {failure.spoiler}", version):
                _report_failure(game, failure)


def _report_failure(game: Game, failure: TemplateFailure) -> None:
    text = f"the bundled {failure.template} was used, because yours failed: {failure.why}"
    note(game.id, text, level=logging.WARNING, spoiler=failure.spoiler)
    if failure.spoiler:
        note(game.id, FAILED_IN_PRIVATE, level=logging.WARNING)
    for host in hosts_to_tell(game.settings, NOT_USED, game.slots if failure.spoiler else ()):
        if failure.spoiler and not game.file.can_write_to(host):
            continue  # a guest would put it in the alerts
        _tell_host(game, host, failure.why, failure.template)


def _tell_host(game: Game, host: str, why: str, template: str = "") -> None:
    lines = redact(why).splitlines()[:MOST_LINES]
    tell(game, LetterKind.HOSTS, NOT_USED, Envelope(host), why=lines, failed=template)
