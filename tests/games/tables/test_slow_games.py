"""What a player who comes back to a slow game is shown, and where they are led next."""

import re
from importlib import import_module

import pytest
from bs4 import BeautifulSoup
from django.apps import apps

from games.models import Clock, Seat
from games.tables import seats, votes
from tests.factories import client_of, make, table_at
from tests.pages import page
from tests.positions import LAST_TURN, LONG

pytestmark = pytest.mark.django_db

FIRST_TURN = ("1 draw", "1 discard KD")


def part(user, table, selector):
    return BeautifulSoup(page(user, table), "html.parser").select_one(selector)


def recap(user, table):
    return [" ".join(li.text.split()) for li in part(user, table, "#recap").select("li")]


def waiting_count(user):
    return int(re.search(r'data-waiting="(\d+)"', client_of(user).get("/rules/").text)[1])


def test_the_table_tells_what_has_happened_since_the_last_turn(anna, bo):
    table = make(table_at([anna, bo], *LONG, clock=Clock.DAY), *FIRST_TURN)
    assert (recap(anna, table), recap(bo, table)) == ([], ["Anna drew a card and discarded K♦."])
    assert recap(bo, make(table, "2 draw")) == []
    assert recap(anna, make(table, "2 discard KS")) == ["Bo drew a card and discarded K♠."]
    assert "K♠" in client_of(anna).get(f"/t/{table.code}/recap/").text
    assert "K♠" not in client_of(None).get(f"/t/{table.code}/recap/").text
    assert part(bo, make(table_at([anna, bo], *LONG), *FIRST_TURN), "#recap") is None


def test_it_tells_how_the_round_ended_that_the_player_did_not_see(anna, bo, wait):
    table = table_at([anna, bo], "Hand 2: KS", *LAST_TURN[:-1], clock=Clock.DAY)
    wait(table, minutes=1)
    scores = make(table, LAST_TURN[-1]).game.results[0]
    assert wait(table, minutes=2).status == "playing"
    last_turn, ending = recap(bo, table)
    assert last_turn.startswith("Anna ")
    assert ending.startswith(f"Anna went out in round 1. Anna +{scores[0]} You −{-scores[1]} ")
    drawn = make(table, "2 draw")
    assert recap(bo, drawn) == []


def test_the_recap_names_no_earlier_card_of_a_stacked_pile(anna, bo, maja):
    lines = (
        "Hand 1: 2C 3C",
        "Hand 2: 4D 9D",
        "Hand 3: KH QS",
        "Pile: 7S",
        "Stock: 5H 6H 8H 2S 9S JS",
    )
    table = table_at([anna, bo, maja], *lines, rules="chansa", clock=Clock.DAY)
    make(table, "1 draw", "1 discard 2C", "2 draw", "2 discard 4D", "3 draw", "3 discard KH")
    assert recap(anna, table) == [
        "Bo drew a card and discarded 4♦.",
        "Maja drew a card and discarded K♥.",
    ]
    assert recap(maja, make(table, "1 draw", "1 discard 3C")) == [
        "Anna drew a card and discarded 3♣."
    ]


def test_after_a_turn_one_button_leads_to_the_table_with_least_time(anna, bo):
    here, later, sooner = (
        table_at([anna, bo], *LONG, clock=clock) for clock in (Clock.DAY, Clock.DAYS, Clock.DAY)
    )
    live = make(table_at([anna, bo], *LONG), *FIRST_TURN)
    assert (part(anna, here, "#next-table"), part(anna, live, "#next-table")) == (None, None)
    for table, following, count in ((here, sooner, 2), (sooner, later, 1)):
        make(table, *FIRST_TURN)
        assert part(anna, table, "#next-table")["href"] == following.get_absolute_url()
        assert waiting_count(anna) == count
    assert part(anna, make(later, *FIRST_TURN), "#next-table") is None
    assert (waiting_count(anna), waiting_count(bo)) == (0, 3)


@pytest.mark.parametrize("cause", ["pause", "leave", "end"])
def test_a_turn_no_longer_waits(cause, anna, bo):
    table = table_at([anna, bo], *LONG, clock=Clock.DAY)
    assert waiting_count(anna) == 1
    if cause == "leave":
        seats.leave(table.pk, anna)
    for number in (1, 2) if cause != "leave" else ():
        votes.agree(table.pk, number, cause)
    assert waiting_count(anna) == 0


def test_turns_that_waited_before_the_count_are_in_it(anna, bo):
    make(table_at([anna, bo], *LONG, clock=Clock.DAY), *FIRST_TURN)
    for others, clock in (([bo], Clock.DAYS), ([bo], Clock.NONE), (["easy"], Clock.DAY)):
        table_at([anna, *others], *LONG, clock=clock)
    marked = Seat.objects.filter(is_awaited=True).order_by("pk")
    before = list(marked.all())
    Seat.objects.update(is_awaited=False)
    import_module("games.migrations.0033_turns_that_wait").mark_awaited(apps, None)
    assert (list(marked), len(before)) == (before, 2)
