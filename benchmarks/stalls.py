"""Look for text whose cost grows faster than its length: `stalls.py [READER...]`."""

import logging
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.hostile.targets import PIECES, TARGETS

SHORT, LONG = 2000, 16_000


def cost(name: str, piece: str, size: int) -> float:
    start = time.process_time()
    TARGETS[name](f"Vote{piece * (size // len(piece))}x?x")
    return time.process_time() - start


logging.disable(logging.WARNING)
for name in sys.argv[1:] or TARGETS:
    cost(name, "x", 1)  # imports and caches
    costs = {piece: cost(name, piece, LONG) for piece in PIECES}
    for piece in sorted(costs, key=costs.__getitem__)[-3:]:
        growth = costs[piece] / cost(name, piece, SHORT)
        print(f"{name:15}{piece!a:30}{costs[piece]:6.2f} s, {growth:.0f}x for {LONG // SHORT}x")
