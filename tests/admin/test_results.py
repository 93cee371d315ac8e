"""The admin shows a game's stored result."""

import pytest
from django.urls import reverse

from accounts import personal_data
from games.models import Award, Table
from games.tables import seats
from tests.factories import guest, table_at, won_against
from tests.positions import DIG

from .pages import act, exported, list_url


@pytest.fixture
def resigned(moa, anna, maja):
    """Anna led, but resigned, and the game has been voided from her row."""
    table = table_at([anna, maja], *DIG, scores="300 0", rated=True)
    seats.leave(table.pk, anna)
    act(moa, "void", anna.awards.get())
    return table


def test_the_pages_show_place_reason_and_voiding(moa, resigned):
    assert "1. Maja (voided), 2. Anna (resigned, voided)" in moa.get(list_url(Table)).text
    page = moa.get(reverse("admin:games_table_change", args=[resigned.pk])).text
    assert ("2 (300, resigned)" in page, page.count("(voided)")) == (True, 2)
    page = moa.get(list_url(Award), {"seat__id__exact": resigned.seating[0].pk}).text
    assert '<td class="field-place">2</td><td class="field-reason">resigned</td>' in page


def test_the_export_keeps_its_columns_and_names_the_table_by_its_code(moa, resigned):
    rows = {row["name"]: row for row in exported(act(moa, "export", *Award.objects.all()))}
    assert ",".join(rows["Anna"]) == (
        "name,table,granted_at,won,points,against,rounds,total,voided,place,reason"
    )
    assert {
        name: [row[column] for column in ("table", "place", "reason", "voided")]
        for name, row in rows.items()
    } == {
        "Maja": [resigned.code, 1, "played", True],
        "Anna": [resigned.code, 2, "resigned", True],
    }


def test_players_with_no_name_are_called_what_the_site_calls_them(moa, anna):
    won_against(guest(), [anna])
    personal_data.erase(anna)
    assert "1. Guest, 2. Former player" in moa.get(list_url(Table)).text
    assert [row["name"] for row in exported(act(moa, "export", Award.objects.get()))] == ["Guest"]
