import pytest

from tests.mail.servers import KINDS, emptied_office


@pytest.fixture(params=KINDS)
def office(request):
    return emptied_office(request.param)


@pytest.fixture
def dovecot():
    return emptied_office("dovecot")


@pytest.fixture
def smtp_office():
    """For tests to which the IMAP server makes no difference."""
    return emptied_office("pymap")


@pytest.fixture
def mail(office):
    return office.channel()
