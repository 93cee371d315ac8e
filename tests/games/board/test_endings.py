import re

import pytest
from django.utils.html import strip_tags

from games.models import Award, Review
from games.tables import seats
from tests.factories import client_of, guest, table_at, won_against
from tests.positions import LAST_TURN

pytestmark = pytest.mark.django_db


def shown(table, user, element):
    page = client_of(user).get(table.get_absolute_url()).text
    found = re.search(rf'<(\w+) id="{element}".*?</\1>', page, re.DOTALL)
    return " ".join(strip_tags(found[0]).split()) if found else None


def test_a_rounds_end_says_who_went_out_and_races_the_totals(anna, bo):
    table = table_at([anna, bo], "Hand 2: KS QS", *LAST_TURN, scores="100 250")
    assert (shown(table, anna, "prompt"), shown(table, bo, "prompt")) == (
        "You went out!",
        "Anna went out",
    )
    race = client_of(anna).get(table.get_absolute_url()).context["race"]
    assert [row[1:] for row in race] == [(230, 46, 0, 4), (115, 20, 3, 0)]


def test_each_win_has_a_true_line_that_later_games_do_not_change(anna):
    tables = [won_against(anna, [level]) for level in ("easy", "easy", "easy", "hard")]
    assert [shown(table, anna, "highlight") for table in tables] == [
        "Your first win!",
        "That is win number 2.",
        "That is 3 wins in a row.",
        "Your first win against Max!",
    ]


def test_a_best_round_and_a_comeback_are_told(anna):
    won_against(anna, ["easy"])
    kings = ("Hand 1: KH KC KD", "Stock: 9C 4D", "1 draw", "1 meld KH KC KD", "1 discard 9C")
    best = table_at([anna, "easy"], "Hand 2: 2S", *kings, scores="490 0")
    assert shown(best, anna, "highlight") == "Your best round so far: 30 points."
    aces = ("Hand 1: AH AC AD AS", "Stock: 9C 4D", "1 draw", "1 meld AH AC AD AS", "1 discard 9C")
    Award.objects.update(best_round=100)
    comeback = table_at([anna, "easy"], "Hand 2: KS QS JS", *aces, scores="440 520")
    assert shown(comeback, anna, "highlight") == "You came back from 80 points behind."


def test_a_resignation_is_neither_a_comeback_nor_a_close_loss(anna, maja):
    won_against(anna, ["easy"])
    table = table_at([anna, maja], "Hand 2: 2S", *LAST_TURN, scores="0 100", rated=True)
    seats.leave(table.pk, maja)
    assert [shown(table, user, "highlight") for user in (anna, maja)] == [
        "That is win number 2.",
        None,
    ]


def test_the_level_bar_fills_from_where_it_stood(anna):
    pages = [client_of(anna).get(won_against(anna, ["easy"]).get_absolute_url()) for _ in range(3)]
    bars = [[page.context[key] for key in ("is_level_up", "kept", "gained")] for page in pages]
    assert bars == [[False, 0, 50], [True, 0, 0], [False, 0, 25]]


def test_a_loss_is_kind_and_leads_to_the_coach(anna, bo):
    table = table_at([anna, bo], "Hand 2: 2S", *LAST_TURN, scores="490 480")
    assert (
        shown(table, bo, "result")
        == "Anna won this time Anna 505 You 475 So close: only 30 points behind."
    )
    assert (shown(table, anna, "ask-coach"), shown(table, None, "highlight")) == (None, None)
    page = client_of(bo).get(table.get_absolute_url()).text
    client_of(bo).post(re.search(r'id="ask-coach".*?formaction="(.*?)"', page)[1], {"review": ""})
    assert Review.objects.get().seat == 2


def test_a_nameless_guest_is_you_at_the_table_on_the_cards_and_in_the_replay():
    nameless = guest()
    lines = ("Hand 1: 7S", "Hand 2: 2C", "Laid 2: 4S 5S 6S", "Stock: 9C 4D")
    table = table_at([nameless, "easy"], *lines, "1 draw", "1 add 7S to 1", "1 discard 9C")
    for path in ("", "replay/?at=3"):
        page = client_of(nameless).get(table.get_absolute_url() + path).text
        assert '<b data-s="1">✓</b>' in page
        assert not re.search(r">\s*(Guest|G|Player 1)\s*<", page)
