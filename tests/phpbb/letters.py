"""Short ways to write a letter and to read a batch."""

import secrets

from adapters.channel import Letter
from parsing.message import Run, plain_text


def letter(board, *runs, thread="", subject="News", **options):
    reference = secrets.token_hex(4)
    runs = [Run(run) if isinstance(run, str) else run for run in runs]
    runs.append(Run(f"\n(ref {reference})"))
    return Letter(reference, subject, tuple(runs), board.clock.now(), str(thread), **options)


def texts(batch):
    return [plain_text(message.runs) for message in batch.messages]
