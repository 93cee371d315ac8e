import json
from dataclasses import replace
from random import Random
from statistics import fmean, stdev, variance

import numpy as np
import pytest

from games import rummy
from games.bots.search.fortune import luck_of_draws
from games.cli import replay as command
from games.coach.luck import leads, luck_of_rounds, measure_luck
from games.rummy.record import read_record
from games.rummy.rules import OPTIONS, PRESETS, resolve
from tests.benchmarks.luck import played_round
from tests.positions import TWO_ROUNDS

pytestmark = pytest.mark.usefixtures("compiled_expert")

# Seat 1 goes out on the ace of hearts, and on no other card.
ONE_OUT = (
    "Round 1\nHand 1: AC AD\nHand 2: KS QD 5C 9S\nPile: 2D\nStock: {} 4S 7C 8D JH 3S\n1 draw\n"
)
HIT = ONE_OUT.format("AH") + "1 meld AC AD AH"


def test_the_card_that_goes_out_is_lucky_and_its_luck_is_the_others_bad_luck():
    (luck,) = luck_of_rounds(read_record(HIT))
    (draw,) = luck.draws
    assert (draw.at, draw.seat, draw.card) == (0, 1, "AH")
    assert draw.points > 15
    assert luck.seats[0] == -luck.seats[1]


def test_a_card_that_its_drawer_never_laid_out_is_not_named():
    deal = ONE_OUT.format("AH").replace(" 7C 8D JH 3S", "")
    (luck,) = luck_of_rounds(read_record(deal + "1 discard AH\n2 draw\n2 discard 4S\n1 end"))
    assert luck.draws == []


def test_a_draw_is_judged_without_the_stocks_order_and_averages_zero():
    game = next(
        p.game for p in played_round("american", ["easy"] * 5, 3)[20:] if p.game.step == "draw"
    )
    lucks = luck_of_draws(game, [0] * 5)
    shuffled = replace(game, stock=tuple(Random(1).sample(game.stock, len(game.stock))))
    assert all(
        np.array_equal(lucks[card], luck) for card, luck in luck_of_draws(shuffled, [0] * 5).items()
    )
    assert np.allclose(sum(lucks[card] for card in game.stock), 0)
    assert max(luck.max() for luck in lucks.values()) > 1


def test_it_averages_zero_and_accounts_for_much_of_the_lead():
    """docs/luck.md has larger runs, between stronger players."""
    rounds = [played_round("swedish", ["medium"] * 2, number) for number in range(120)]
    lucks = [measure_luck(positions).seats[0] for positions in rounds]
    own = [leads(rummy.Rules(), positions[-1].game.results[0])[0] for positions in rounds]
    assert abs(fmean(lucks)) < 2 * stdev(lucks) / len(lucks) ** 0.5
    assert variance(np.subtract(own, lucks)) < 0.7 * variance(own)


def every_rule():
    yield from (
        (PRESETS[name], seats) for name, seats in zip(PRESETS, (8, 3, 5, 2, 7), strict=True)
    )
    for name, values in OPTIONS.items():
        yield resolve("swedish", {name: list(values)[-1]}), 4 if name == "partners" else 2


@pytest.mark.parametrize(("rules", "seats"), list(every_rule()), ids=str)
def test_under_any_rules_the_sides_luck_sums_to_zero(rules, seats):
    luck = measure_luck(played_round(rules.spelled_out(), ["easy"] * seats, 1)).seats
    sides = rules.sides(seats)
    assert abs(sum(luck[side[0] - 1] for side in sides)) <= 0.05 * seats
    assert all(luck[side[0] - 1] == luck[side[-1] - 1] for side in sides)
    assert 0 < max(luck) < 500


@pytest.mark.parametrize(
    ("text", "rounds"),
    [(TWO_ROUNDS, 2), (HIT, 1), (ONE_OUT.format("AH"), 0), ("Rules: classic\nPlayer 2: Bo", 0)],
)
def test_the_command_gives_the_same_luck_for_each_finished_round(tmp_path, capsys, text, rounds):
    (record := tmp_path / "game.txt").write_text(text)
    for words in (
        ["--json", "--luck"],
        ["--json", "--luck", "--seed", "9"],
        ["--json"],
        ["--luck"],
    ):
        assert command.main([*words, str(record)]) == 0
    first, second, plain, *prose = capsys.readouterr().out.splitlines()
    assert first == second
    assert [len(seats) for seats in json.loads(first)["luck"]] == [2] * rounds
    assert "luck" not in json.loads(plain)
    assert any(line.startswith("Luck") for line in prose) == bool(rounds)
