"""What the daemon remembers about a game, apart from its events.

Keys and values are part of the store's format. These must never be lost in a migration: "thread"
(where it is played now), "accounts", "frozen", "draft" and "held N". Without the others, something
is at worst said twice or cannot be undone.
"""

import json
from dataclasses import dataclass
from typing import Any

from daemon.storage.store import Store


@dataclass(frozen=True)
class Notes:
    store: Store
    game: str

    def get(self, key: str, default: Any = None) -> Any:
        text = self.store.value(
            "SELECT value FROM notes WHERE game = ? AND key = ?", self.game, key
        )
        return default if text is None else json.loads(text)

    def set(self, key: str, value: object) -> None:
        self.store.write("REPLACE INTO notes VALUES (?, ?, ?)", self.game, key, json.dumps(value))
