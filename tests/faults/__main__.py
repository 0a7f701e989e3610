"""`python -m tests.faults COUNT [FIRST]` plays seeded games, and names those that fail."""

import sys
import traceback
from collections import Counter

from tests.faults.world import World


def main(count, first=0):
    seen, failed = Counter(), []
    for seed in range(first, first + count):
        try:
            seen += World(seed, everywhere=seed % 25 == 24).play().weather.seen
        except Exception:
            print(f"seed {seed}: {traceback.format_exc(limit=-1)}", flush=True)
            failed.append(seed)
    print(", ".join(f"{fault}: {times}" for fault, times in sorted(seen.items())))
    print(f"{count} games; failed: {failed or 'none'}")
    return bool(failed)


sys.exit(main(*map(int, sys.argv[1:])))
