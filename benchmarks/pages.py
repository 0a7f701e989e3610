"""Read a folder of saved pages by the bundled descriptions: `python -m benchmarks.pages FOLDER`.

The folder has gzipped pages, and an expected.json that gives each file's "authors" in order.
"""

import gzip
import json
import sys
from collections import Counter
from pathlib import Path
from time import process_time

from adapters.pages import UnreadablePage, read_page


def outcome(content: bytes, authors: list[str]) -> tuple[str, object]:
    try:
        found = [post.author.name for post in read_page(content).posts]
    except UnreadablePage as error:
        return "refused", error
    return ("read", "") if found == authors else ("misread", found)


def main(folder: Path) -> None:
    totals: Counter[str] = Counter()
    start = process_time()
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        result, detail = outcome(gzip.decompress((folder / name).read_bytes()), expected["authors"])
        totals[result] += 1
        if detail:
            print(f"{name}: {result}: {detail}")
    print(f"{dict(totals)}; {(process_time() - start) / totals.total():.2f} s of CPU a page")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
