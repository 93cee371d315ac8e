"""The admin shows a game's stored result."""

from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from accounts import personal_data
from accounts.models import User
from games.leaderboards import standings
from games.models import Award, Season, Standing, Table
from games.tables import seats
from tests.factories import guest, table_at, won_against
from tests.positions import DIG

from .pages import act, exported, list_url, said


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


@pytest.mark.parametrize("name", ["Moa", "Root"])
def test_a_moderator_cannot_void_a_game_of_staff_from_the_opponents_row(moa, root, anna, name):
    staff = User.objects.get(name=name)
    seats.leave(table_at([anna, staff], *DIG, rated=True).pk, staff)
    for action, voided in (("void", False), ("restore", True)):
        assert "Only an admin" in said(act(moa, action, anna.awards.get()))[0]
        assert [award.voided for award in Award.objects.all()] == [voided] * 2
        act(root, action, anna.awards.get())
        assert [award.voided for award in Award.objects.all()] == [not voided] * 2


def test_an_upgrade_voids_the_rest_of_a_half_voided_game(anna, maja, bo):
    def all_standings():
        return sorted(Standing.objects.values_list("user", "board", "period", "value"))

    Season.objects.create(name="Winter")
    won_against(maja, ["easy"])
    for loser in (anna, maja, bo):
        others = [player for player in (anna, maja) if player != loser][:1]
        seats.leave(table_at([loser, *others], *DIG, rated=loser != bo).pk, loser)
    half = anna.awards.filter(won=True).earliest("pk")
    Award.objects.filter(pk=half.pk).update(voided=True)
    standings.recount(anna)
    before = all_standings()
    import_module("games.migrations.0022_void_whole_games").void_whole_games(apps, None)
    assert set(Award.objects.filter(voided=True)) == set(
        Award.objects.filter(seat__table=half.seat.table)
    )
    migrated = all_standings()
    for player in (anna, maja, bo):
        standings.recount(player)
    assert before != migrated == all_standings()
