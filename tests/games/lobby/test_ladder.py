import re

import pytest
from django.contrib.staticfiles import finders

from games import bots
from games.common.forms import level_called
from games.common.opponents import LADDER
from games.models import Award, Level, Table
from tests.factories import account, client_of, guest, won_against
from tests.pages import post

pytestmark = pytest.mark.django_db


def computers(table):
    return [(seat.name, seat.level) for seat in table.seating if seat.level]


def test_each_level_has_an_opponent_with_a_portrait_and_a_name_of_its_own():
    assert tuple(each.level for each in LADDER) == tuple(Level.values) == tuple(range(1, 9))
    assert [level_called(name) for name in bots.LEVELS] == Level.values
    assert len({each.name for each in LADDER} - set(bots.NAMES)) == 8
    assert all(finders.find(f"img/opponents/{each.name.lower()}.svg") for each in LADDER)


@pytest.mark.parametrize(
    ("asked", "met"),
    [
        ("1", ("Alma", 1)),
        ("2", ("Hugo", 2)),
        ("easy", ("Hugo", 2)),
        ("6", ("Nora", 6)),
        ("8", ("Vera", 8)),
        ("", ("Ida", 4)),
    ],
)
def test_a_level_is_asked_for_by_number_or_by_name(client, asked, met):
    page = client.post("/play/", {"level": asked}, follow=True)
    assert computers(Table.objects.get()) == [met]
    assert f"opponents/{met[0].lower()}.svg" in page.text


@pytest.mark.parametrize("asked", ["0", "9", "plain"])
def test_there_is_no_other_level(client, asked):
    assert "errorlist" in client.post("/play/", {"level": asked}).text
    assert not Table.objects.exists()


@pytest.mark.parametrize(("name", "has_otto"), [("Anna", True), ("otto", False)])
def test_a_full_table_has_the_opponent_once_unless_a_person_has_the_name(name, has_otto):
    client_of(guest(name)).post("/play/", {"level": "3", "opponents": 7})
    names = [name for name, _ in computers(Table.objects.get())]
    assert (len(set(names)), "Otto" in names) == (7, has_otto)


def test_the_ladder_shows_ones_record_against_each(anna):
    for level in "3", "3", "3", "hard", "hard":
        won_against(anna, [level])
    lost, voided = Award.objects.filter(against="3").first(), Award.objects.last()
    Award.objects.filter(pk=lost.pk).update(won=False)
    Award.objects.filter(pk=voided.pk).update(voided=True)
    page = client_of(anna).get("/play/").text
    assert re.findall(r"You have won (\d) and lost (\d)", page) == [("2", "1"), ("1", "0")]


def test_a_win_offers_the_next_opponent_who_is_then_remembered(anna):
    client = client_of(anna)
    client.post("/play/", {"level": "medium"})
    table = won_against(anna, ["medium"])
    assert "Next: Felix" in client.get(table.get_absolute_url()).text
    first, again = (post(client, table, "rematch", level="5") for _ in range(2))
    assert first.context["table"] == again.context["table"]
    assert computers(first.context["table"]) == [("Felix", 5)]
    assert client.get("/").context["next_game"]["opponent"].level == 5
    assert "Next: Felix" not in client.get(table.get_absolute_url()).text


def test_nobody_is_offered_after_the_last_or_among_people(anna):
    client = client_of(anna)
    mixed = won_against(anna, [account("Maja"), "easy"])
    for table in won_against(anna, ["expert"]), mixed:
        assert "next-opponent" not in client.get(table.get_absolute_url()).text


def test_points_rise_with_the_level_and_a_list_is_found_by_number(anna, client):
    for level in Level.values:
        won_against(anna, [level])
    points = list(anna.awards.order_by("pk").values_list("points", flat=True))
    assert points == [5, 10, 15, 20, 25, 30, 40, 60]
    assert client.get("/top/?board=7").context["heading"] == "Wins against Max (7)"
