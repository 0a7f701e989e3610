"""Tell who wrote a post, where no account can be looked up.

The game file has only names, so a person's id is the name under which they were first seen. Where
the pages show account ids, that name stays with its account: a player who is renamed is still
known, and whoever takes their old name, or posts under it without logging in, is not.
"""

from collections.abc import Iterable
from dataclasses import replace

from parsing.message import Message, Person, account_name

Names = dict[str, str]  # each account's id for the daemon, by its id on the site


def person_named(name: str) -> Person:
    """Return whoever is, or will be, the first to post under this name."""
    return Person(f"name:{account_name(name)}", name)


def identify(posts: Iterable[Message], known: Names) -> tuple[tuple[Message, ...], Names]:
    """Return the posts with their authors' ids as the daemon knows them, and the accounts seen."""
    posts, known = list(posts), dict(known)
    taken = set(known.values())
    for author in (post.author for post in posts):
        if author.id and author.id not in known:
            by_name = person_named(author.name).id
            known[author.id] = f"account:{author.id}" if by_name in taken else by_name
            taken.add(by_name)

    def identified(author: Person) -> Person:
        if not known:  # the site shows no ids
            return person_named(author.name)
        return Person(known.get(author.id, ""), author.name)

    return tuple(replace(post, author=identified(post.author)) for post in posts), known
