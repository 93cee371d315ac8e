import pytest

from accounts.models import User
from tests import factories
from tests.factories import client_of


@pytest.fixture
def moa(db):
    return client_of(factories.moderator())


@pytest.fixture
def root(db):
    return client_of(User.objects.create_superuser("Root", "", factories.PASSWORD))
