import os
import random
import subprocess
import sys
from dataclasses import replace

import pytest

from games import bots, rummy
from games.rummy.rules import SEATS
from tests.games.rummy.positions import position, random_positions, redealt

from .rounds import played_round, view_of

STOCK = "Stock: 4C 5H 6D 7S"
every_level = pytest.mark.parametrize("level", bots.LEVELS)
thinking_levels = pytest.mark.parametrize("level", ["hard", "expert"])


def move_of(level, view, seed=0):
    return str(bots.choose(view, level, seed))


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, env=os.environ | environment, text=True)


@pytest.mark.usefixtures("_short_search")
@pytest.mark.parametrize("level", [*bots.LEVELS, "plain"])
def test_a_level_plays_legal_moves_to_the_end_of_a_round_under_any_rules(level):
    for seed in range(8):
        game, _ = played_round(seed, level)
        assert game.round_over


@pytest.mark.usefixtures("_short_search")
@every_level
def test_redealing_the_unseen_cards_changes_no_move(level):
    rng, changed = random.Random(0), 0
    for seed in range(8):
        for game in list(random_positions(seed))[:-1:7]:
            other = redealt(game, game.turn, rng)
            changed += other != game
            moves = [bots.choose(rummy.seat_view(g, g.turn), level, seed) for g in (game, other)]
            assert moves[0] == moves[1]
            rummy.apply(game, game.turn, moves[0])
    assert changed > 50


def test_moves_are_the_same_in_every_process():
    bots.warm_up()
    code = """if True:
        from games import bots
        from tests.games.bots.rounds import played_round
        for view, _ in played_round(3, "medium")[1][::12]:
            print([str(bots.choose(view, level, 7)) for level in bots.LEVELS])
    """
    first, second = (python(code, PYTHONHASHSEED=seed) for seed in "12")
    assert first == second
    assert "discard" in first


def test_only_the_expert_needs_numba():
    code = """if True:
        import sys
        from tests.games.bots.rounds import played_round
        for level in "1234567":
            played_round(1, level)
        print(sorted({"django", "numba", "numpy"} & set(sys.modules)))
    """
    assert python(code).strip() == "[]"


CALLABLE = (
    *("Hand 1: 7S 2C 9D", "Hand 2: KD KC 3H", "Hand 3: QD 8C 2H", "Laid 2: 4S 5S 6S"),
    *("Stock: JH 5D 9C", "1 draw"),
)


@pytest.mark.parametrize("level", bots.LEVELS[2:])
@pytest.mark.parametrize("seat", [2, 3])
def test_rummy_is_called_on_turn_and_out_of_it(level, seat):
    view = view_of(*CALLABLE, "1 discard 7S", rules="classic", seat=seat)
    assert move_of(level, view) == "rummy 7S to 1"


@pytest.mark.parametrize("level", bots.LEVELS[:2])
def test_a_beginner_misses_some_calls(level):
    view = view_of(*CALLABLE, "1 discard 7S", rules="classic", seat=3)
    assert {move_of(level, view, seed) for seed in range(30)} == {"rummy 7S to 1", "None"}


@every_level
def test_there_is_no_move_out_of_turn_without_a_call(level):
    view = view_of(*CALLABLE, "1 discard 2C", rules="classic", seat=3)
    assert bots.choose(view, level, 0) is None


@pytest.mark.parametrize("level", bots.LEVELS[2:])
def test_with_an_empty_stock_the_pile_is_taken_only_when_that_pays(level):
    table = ("Hand 2: 8D 9C 4D", "Laid 2: 4S 5S 6S")
    burden = view_of("Hand 1: 2D 8H", *table, "Pile: 7S AC KD QH AH JC 10D")
    prize = view_of("Hand 1: KC KH 2D", *table, "Pile: KS")
    assert (move_of(level, burden), move_of(level, prize)) == ("end", "take KS")


@thinking_levels
def test_a_card_is_kept_from_the_player_who_took_its_neighbours(level):
    def discard_after_taking(cards):
        view = view_of(
            *("Starts: 2", "Hand 1: KH KS", "Hand 2: 2C 2D 5H 8S 9D 4C 6D", f"Pile: 2H {cards}"),
            "Stock: 3D 7C 7D 8C 8D 9C 9S 4S 5S 6C",
            *("2 take 2H", "2 meld 2C 2D 2H", "2 discard 8S", "1 draw"),
        )
        return move_of(level, view)

    assert discard_after_taking("JH QH") != "discard KH"
    assert discard_after_taking("JS QS") != "discard KS"


@thinking_levels
def test_nobody_goes_out_to_lose_the_game(level):
    def goes_out(totals):
        game = position(
            *("Hand 1: 5H 5D 9C", "Hand 2: 2C 8D 3S 7H", "Laid 2: KC KD KH"),
            *("Stock: 5C 4D 6S 8H 9D 10C JD QS 2H 3D", "1 draw"),
        )
        game = replace(game, opening_scores=totals)
        while game.turn == 1 and not game.round_over:
            game = rummy.apply(game, 1, bots.choose(rummy.seat_view(game, 1), level, 0))
        return game.round_over

    assert goes_out((0, 0))
    assert goes_out((490, 400))
    assert not goes_out((470, 520))


def test_plain_takes_the_deepest_card_and_throws_its_highest_loner():
    lines = ("Hand 1: 8H 9H KS KD JC 3D", "Hand 2: 2S", "Pile: 7H 5S KC", "Stock: 4C")
    assert move_of("plain", view_of(*lines)) == "take 7H"
    laid = ("1 take 7H", "1 meld 7H 8H 9H", "1 meld KC KD KS")
    assert move_of("plain", view_of(*lines, *laid)) == "discard JC"


def test_there_are_names_enough_for_a_full_table():
    assert len(set(bots.NAMES)) >= SEATS[-1]


def test_the_four_named_levels_are_two_four_seven_and_eight():
    named = [bots.level_named(number) for number in "2478"]
    assert named == ["easy", "medium", "hard", "expert"]
    assert tuple(map(bots.level_named, "12345678")) == bots.LEVELS


def test_the_first_three_levels_see_ever_deeper_into_the_pile():
    def digs(level, above):
        view = view_of("Hand 1: KC KH 4D", "Hand 2: 2S 6S 8C 9C", f"Pile: KS {above}", STOCK)
        return any(move_of(level, view, seed) == "take KS" for seed in range(10))

    piles = ["2H", "2H 7D", "2H 7D 9S"]
    assert [sum(digs(level, above) for above in piles) for level in "123"] == [1, 2, 3]


def test_the_fifth_level_forgets_what_the_sixth_remembers():
    changed = set()
    for view, _ in played_round(3, "medium")[1]:
        forgotten = replace(view, history=())
        changed |= {level for level in "56" if move_of(level, view) != move_of(level, forgotten)}
    assert changed == {"6"}


def test_the_low_levels_misremember_a_stacked_pile_and_the_top_ones_do_not():
    def gambles(level, hand):
        pile = "Pile: 7S 2D 9C 4H QD 10C"
        view = view_of(
            f"Hand 1: {hand}", "Hand 2: 2S 6S 8C 9H", pile, "Stock: 4C 5H", rules="chansa"
        )
        return sum(move_of(level, view, seed) == "take all" for seed in range(100))

    wins, loses = "7C 7D KH KS 3C", "8H 8D KH KS 3C"
    assert gambles("1", wins) < gambles("medium", wins) < gambles("6", wins) == 100
    assert gambles("easy", loses) > 0
    assert gambles("6", loses) == gambles("hard", loses) == 0


@thinking_levels
def test_a_meld_is_laid_at_once_where_it_opens_the_pile(level):
    lines = ("Hand 1: 2C 2D 2H 9S 10S KH KD 5C", "Hand 2: 3S 6S 8C 9H 4D 6H QD", "Pile: JS KS")
    view = view_of(*lines, "Stock: 4C 5H 6D 7S 3H 3D 8H 8D", "1 draw", rules="open_first=on")
    assert move_of(level, view) == "meld 2C 2D 2H"
