"""Servers that the mail tests share, since pymap is slow to start."""

from contextlib import ExitStack
from functools import cache

import pytest

from adapters.clock import PretendClock
from tests.mail.servers import KINDS, START, open_post_office


@pytest.fixture(scope="session")
def emptied_office():
    with ExitStack() as stack:

        @cache
        def running(kind):
            return stack.enter_context(open_post_office(kind, PretendClock(START)))

        def emptied(kind):
            office = running(kind)
            office.reset(PretendClock(START))
            return office

        yield emptied


@pytest.fixture(params=KINDS)
def office(request, emptied_office):
    return emptied_office(request.param)


@pytest.fixture
def dovecot(emptied_office):
    return emptied_office("dovecot")


@pytest.fixture
def smtp_office(emptied_office):
    """For tests to which the IMAP server makes no difference."""
    return emptied_office("pymap")


@pytest.fixture
def mail(office):
    return office.channel()
