"""What the daemon remembers about a game, apart from its events."""

import json
from dataclasses import dataclass
from typing import Any

from daemon.store import Store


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
