import pytest

from tests import clubs


@pytest.fixture
def family(anna, bo, maja):
    """Anna organises, Bo is a guest, and Farmor never goes online."""
    return clubs.club_of(anna, bo, maja, "Farmor")


@pytest.fixture
def club(family):
    return family[0].club
