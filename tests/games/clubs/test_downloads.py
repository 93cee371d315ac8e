from datetime import UTC, datetime

import pytest

from games.models import ClubGame
from tests import clubs
from tests.admin.pages import exported
from tests.factories import client_of


@pytest.fixture
def download(family, club):
    anna, bo, *_ = family
    bo.name = "=Örjan"
    bo.save()
    clubs.on_paper({anna: -15, bo: 510})
    ClubGame.objects.update(finished_at=datetime(2026, 7, 1, 22, 30, tzinfo=UTC))
    client = client_of(anna.user)
    return lambda name: client.get(f"/c/{club.code}/{name}", headers={"Accept-Language": "sv"})


def test_the_workbook_holds_text_numbers_and_swedish_times(download):
    when = datetime(2026, 7, 2, 0, 30)
    assert [list(row.values()) for row in exported(download("results.xlsx"))] == [
        [1, when, None, "Ja", "=Örjan", 1, 510, "Ja", 1],
        [1, when, None, "Ja", "Anna", 2, -15, "Ja", 1],
    ]


def test_the_workbook_is_offered_first(download):
    page = download("history/").text
    assert page.index("results.xlsx") < page.index("results.csv")


def test_the_csv_has_its_released_columns_and_then_the_weight(download):
    head, rows = download("results.csv").content.decode().split("\r\n", 1)
    assert head.startswith('\ufeff"Parti","Datum",')
    assert rows == (
        '"1","2026-07-02 00:30:00","","Ja","\'=Örjan","1","510","Ja","1.0"\r\n'
        '"1","2026-07-02 00:30:00","","Ja","Anna","2","-15","Ja","1.0"\r\n'
    )
