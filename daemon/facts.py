"""What every template may know of the game file."""

from dataclasses import replace

from daemon.gamefile import GameFile


def public_facts(file: GameFile) -> dict[str, object]:
    settings = file.settings
    game = {
        "id": file.id,
        "name": settings.name,
        "hosts": [host.name for host in settings.hosts],
        "markup": settings.day.votes,
        "words": settings.words.vocabulary,
        "mail": bool(file.mail),
    }
    return {"game": game, "rules": replace(file.rules, chats={})}
