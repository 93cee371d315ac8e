import re

import pytest
from django.utils import translation
from django.utils.html import strip_tags

from games import rummy
from games.board import rendering
from games.board.layout import Board
from games.rummy.cards import parse_cards
from games.tables.access import get_viewer
from games.tables.state import build_state
from tests.factories import make, table_at

pytestmark = pytest.mark.django_db

THREE = (
    "Hand 1: 2C KC AC 7S",
    "Hand 2: 5H 6H 8D 3S QC",
    "Hand 3: 8H 2H 9D JD",
    "Laid 3: 4S 5S 6S",
    "Pile: 7H 2D",
    "Stock: 8S 3D 4H 10H 9C KD",
    *("1 draw", "1 add 7S to 1", "1 discard KC"),
    *("2 take 7H", "2 meld 5H 6H 7H", "2 add 3S to 1", "2 discard QC"),
    *("3 draw", "3 add 8H to 2", "3 discard JD"),
)


def markup_for(table, user, **options):
    state = build_state(table)
    return rendering.render_table(state, get_viewer(state, user, ""), **options)


def last_turns(table, user):
    found = re.findall(r'class="last-turn">(.*)</span>', markup_for(table, user).table)
    return [strip_tags(words) for words in found]


def marked(table, user):
    return sorted(re.findall(r'<i data-card="(\w+)" class="new"', markup_for(table, user).table))


def test_a_last_turn_stays_until_that_seat_moves_again(anna, bo, maja):
    table = table_at([anna, bo, maja], *THREE)
    before = ["Took 3 cards, laid 4, discarded Q♣", "Drew, laid 1, discarded J♦"]
    assert last_turns(table, anna) == before
    assert last_turns(table := make(table, "1 draw", "1 discard AC"), anna) == before
    assert last_turns(table := make(table, "2 draw"), anna) == ["Drew", before[1]]
    with translation.override("sv"):
        assert last_turns(table, anna)[1] == "Drog, lade 1, kastade Kn♦"


def test_what_others_laid_is_marked_until_ones_own_turn_is_over(anna, bo, maja):
    table = table_at([anna, bo, maja], *THREE)
    since_annas_turn = ["3S", "5H", "6H", "7H", "8H"]
    assert [marked(table, user) for user in (anna, bo, maja, None)] == (
        [since_annas_turn, ["8H"], [], ["8H"]]
    )
    assert marked(table := make(table, "1 draw", "1 add 8S to 1"), anna) == since_annas_turn
    assert marked(make(table, "1 discard AC"), anna) == []


def test_a_page_gets_the_whole_log_and_a_move_only_its_end(anna, bo, maja):
    table = table_at(
        [anna, bo, maja], *THREE, *("1 draw", "1 discard AC", "2 draw", "2 discard 8D"), "3 draw"
    )
    whole, end = (markup_for(table, anna, after_move=flag).log for flag in (False, True))
    assert (whole.count("<li>"), 'data-start="0"' in whole) == (6, True)
    assert (end.count("<li>"), 'data-start="5"' in end) == (1, True)


def test_nothing_of_the_round_is_shown_to_one_who_may_not_watch(anna, bo, maja):
    table = table_at([anna, bo, maja], *THREE, spectators=False)
    assert "discarded" not in "".join(markup_for(table, None))


def test_a_seat_holds_a_fan_and_stands_out_with_two_cards(anna, bo, maja):
    table = table_at(
        [anna, bo, maja], "Hand 1: 2C", "Hand 2: 3C 4C 5D", "Hand 3: 6C 7C", "Stock: 8C"
    )
    held = re.findall(
        r'#fan(\d+)"/></svg>\s*<small data-count="\1"( class="few")?', markup_for(table, anna).table
    )
    assert held == [("3", ""), ("2", ' class="few"')]


@pytest.mark.parametrize(
    ("hand", "groups"),
    [
        ("2C 9D KS", ""),
        ("7H 8H 9H 10H 7C 7D 2C 2D 2S", "7H 8H 9H 10H,2C 2D 2S"),
        ("7H 7H 8H 9H 7C 7D JK", "7C 7D 7H,7H 8H 9H"),
    ],
)
def test_the_melds_in_a_hand_share_no_card(hand, groups):
    game = rummy.Game(rummy.Rules(), (0, 0), hands=(parse_cards(hand), ()))
    assert Board(rummy.seat_view(game, 1), (), ()).hand.groups == groups
