"""Reach the hosts outside the game's channels: through Apprise, and by fetching a heartbeat."""

import logging
from dataclasses import dataclass
from typing import TYPE_CHECKING

import requests

from adapters.markup.form import without_hidden
from adapters.markup.reading import read_markup
from daemon.config.alerts import place_of
from daemon.config.game_file import GameFile
from engine.chance import digest

if TYPE_CHECKING:
    from apprise import NotifyBase

LONGEST_ALERT = 1500  # characters; Discord refuses a message of over 2,000
HEARTBEAT_TIMEOUT = 10  # seconds
# An alert may quote a player. In a chat, these would call everyone or disguise a link.
DEFUSED = {"@": "@\u200b", "](": "]\u200b("}
# Apprise's names for the chats that would show a paste's markup as formatting, and so lose it.
SHOW_MARKDOWN = {"Discord", "Google Chat", "Mattermost", "Revolt", "Rocket.Chat", "Slack", "Zulip"}
ROOM_FOR_A_FRAME = 40  # characters: a fence, and whatever Apprise puts around the title
SHORTEST_PART = 100


@dataclass(frozen=True)
class Phone:
    """One Apprise address: a phone, a chat or a mailbox."""

    key: str  # stands for the address in the store
    name: str  # the service's, such as "Discord"
    service: "NotifyBase"

    def send(self, title: str, markdown: str) -> bool:
        """Send an alert as plain text, and return whether the service took it."""
        return self._notify(title, _plain(markdown))

    def send_paste(self, title: str, paste: str) -> bool:
        """Send a text that a host will copy, whole and unchanged, in as many parts as it takes."""
        room = self.service.body_maxlen - len(title) - ROOM_FOR_A_FRAME
        parts = _in_parts(paste, max(room, SHORTEST_PART))
        if self.name in SHOW_MARKDOWN:
            parts = [_fenced(part) for part in parts]
        return all(self._notify(title, part) for part in parts)

    def _notify(self, title: str, text: str) -> bool:
        from apprise import Apprise

        return bool(Apprise(self.service).notify(text, title, body_format="text"))


def phones_of(file: GameFile) -> list[Phone]:
    """Return a game's addresses, or raise an `InputError` that does not quote them."""
    if not file.settings.alerts.has_urls:
        return []
    # Apprise takes most of a second to load, and few commands need it.
    from apprise import Apprise

    # Its warnings can quote a part of an address, and ours say what has failed.
    logging.getLogger("apprise").setLevel(logging.CRITICAL)
    services = Apprise()
    if not services.add(file.settings.alerts.urls(file.path)):
        fix = "write each as Apprise does, such as ntfy://TOPIC or discord://ID/TOKEN"
        raise place_of(file.path).error("url", f"an address is not understood; {fix}")
    return [Phone(digest(one.url()), str(one.service_name), one) for one in services]


def fetch_heartbeat(address: str) -> str:
    """Fetch the address. Return why that failed, without quoting it, or "" if it did not."""
    try:
        with requests.get(address, timeout=HEARTBEAT_TIMEOUT, stream=True) as response:
            return "" if response.ok else f"it answered {response.status_code}"
    except requests.RequestException:
        return "it could not be reached"


def _plain(markdown: str) -> str:
    """Return an alert's words, with the address of each of its links on a line below them."""
    runs = without_hidden(read_markup(markdown))
    text = "".join(run.text for run in runs).strip()
    for markup, harmless in DEFUSED.items():
        text = text.replace(markup, harmless)
    text = "\n".join([text, *dict.fromkeys(run.link for run in runs if run.link)])
    if len(text) > LONGEST_ALERT:
        return f"{text[:LONGEST_ALERT]}…"
    return text


def _in_parts(text: str, longest: int) -> list[str]:
    """Cut a text at line ends where it can, so that the parts can be pasted one after another."""
    parts = []
    while len(text) > longest:
        end = text.rfind("\n", 0, longest) + 1 or text.rfind(" ", 0, longest) + 1 or longest
        parts.append(text[:end])
        text = text[end:]
    return [part for part in [*parts, text] if part.strip()]


def _fenced(text: str) -> str:
    """Return a chat's block of code, which a player's words in it can neither end nor call from."""
    harmless = text.replace("```", "`\u200b`\u200b`").replace("@", DEFUSED["@"])
    return f"```\n{harmless}\n```"
