"""The log. Even the fact that a player sent or got a private message is a spoiler."""

import logging

log = logging.getLogger("mafiad")
spoilers = logging.getLogger("mafiad.spoilers")
spoilers.disabled = True


def start_logging(level: int = logging.INFO, with_spoilers: bool = False) -> None:
    # Libraries stay at warnings, since their debugging lines can hold credentials.
    logging.basicConfig(
        format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S", force=True
    )
    log.setLevel(level)
    spoilers.disabled = not with_spoilers


def note(
    game: str,
    text: str,
    *,
    post: int | None = None,
    link: str = "",
    level: int = logging.INFO,
    spoiler: bool = False,
) -> None:
    """One thing that happened in a game."""
    where = "" if post is None else f"post {post}: "
    facts = {"game": game, "post": post, "link": link, "text": text}
    (spoilers if spoiler else log).log(level, "%s: %s%s", game, where, text, extra=facts)
