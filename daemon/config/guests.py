"""Which keys go with `kind = "guest"`, where the bot can only read the forum."""

from collections.abc import Iterator

from daemon.config.channels import Route
from daemon.config.settings import Settings
from engine.rules import Sanction
from parsing.names.spelling import fold


def problems(settings: Settings, routes: list[Route]) -> Iterator[str]:
    """Yield a line for each key that a guest cannot honour."""
    if not routes or not routes[0].only_reads:
        return
    if not settings.assists:
        yield (
            'mode: with kind = "guest" the bot has no account, so it cannot send roles or '
            'moderate; set mode = "assistant", or give it an account and the site\'s own `kind`'
        )
    for key in _keys_that_need_an_account(settings):
        yield f"{key}: this needs an account on the forum, and a guest has none; remove it"
    if settings.prods.then is not Sanction.TELL:
        yield 'prods.then: a guest cannot know that a host has passed a prod on; set it to "tell"'
    yield from _reach_problems(settings, has_mailbox=len(routes) > 1)


def _keys_that_need_an_account(settings: Settings) -> Iterator[str]:
    is_used = {
        "first_post": settings.first_post,
        "day.new_thread": settings.day.new_thread,
        "day.private": any(day.private for day in settings.every_day.values()),
        "tally.page_top": settings.tally.page_top,
        "chats": settings.chats,
    }
    yield from (key for key, used in is_used.items() if used)


def _reach_problems(settings: Settings, has_mailbox: bool) -> Iterator[str]:
    addressed = {fold(person.name) for person in settings.everyone if person.email and has_mailbox}
    hosts = {fold(host.name) for host in settings.hosts}
    if addressed & hosts:
        return
    if not settings.alerts.has_urls and not settings.page:
        yield (
            "hosts: a guest cannot post, and this file gives it no way to reach you; add an "
            "`email` for a host together with an e-mail channel, or [alerts], or `page`"
        )
    elif addressed:
        yield "hosts: players can write to the bot by mail, so a host needs an `email`; add one"
