"""The figures that the coach tells, against rounds that the real engine plays out."""

import pickle
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from games import bots, coach, rummy
from games.bots.search import playout
from games.bots.search.rollouts import Deals
from games.coach import Because, explaining
from games.coach.explaining import explain
from games.coach.facts import Prospect
from games.coach.sentences import Doing, Instead, Tense
from games.coach.telling import tell
from games.rummy import Take, parse_move
from games.rummy.scoring import hand_points
from tests.games.bots.rounds import played_round, view_of
from tests.games.rummy.positions import laid_by, position

# Every card of Bo's was seen taken, so there is nothing to guess but the stock.
BO_HOLDS_9C = (
    *("Starts: 2", "Hand 1: 6C 7C 8C KS 2D", "Hand 2: 4D 4H JS", "Pile: 4S 9C", "Stock: 5H JD 3S"),
    *("2 take 4S", "2 meld 4D 4H 4S", "2 discard JS", "1 draw"),
)


def ledgers_of(view, *moves, deals=200, seed=0):
    guesses = Deals(view, deals, Random(seed))
    return {move: explaining.play_to_the_end(view, move, guesses) for move in moves}


def test_a_ledger_is_what_the_engine_scores():
    lines = ("1 meld 6C 7C 8C", "1 discard KS")
    before = position(*BO_HOLDS_9C, lines[0])
    [ledger] = ledgers_of(rummy.seat_view(before, 1), parse_move("discard KS"), deals=20).values()
    end = position(*BO_HOLDS_9C, *lines, "2 draw", "2 add 9C to 2", "2 discard JD")
    columns = {
        playout.MARGIN: end.results[0][0] - end.results[0][1],
        playout.LAID: laid_by(end, 1),
        playout.CAUGHT: hand_points(end.rules, end.hands[0]),
        playout.THEY_LAID: laid_by(end, 2),
        playout.THEY_WERE_CAUGHT: 0,
        playout.WENT_OUT: 0,
        playout.THEY_TOOK: 0,
        playout.THEY_WENT_OUT: 1,
        playout.GAME: 0,
    }
    # On a few deals Bo draws a card that he can lay out too.
    assert np.median(ledger, axis=0).tolist() == [columns[n] for n in range(playout.COLUMNS)]


def test_each_told_effect_holds_on_other_deals():
    told = set()
    for seed in range(28):
        # The last turns, which are the quickest to play out and where most is at stake.
        for view, _ in played_round(seed, "medium")[1][-24::2]:
            moves = rummy.legal_moves(view)
            if len(moves) < 2 or view.rules.jokers or view.seats > 4:
                continue
            ledgers = ledgers_of(view, moves[0], moves[-1], deals=100)
            worse, better = sorted(
                ledgers, key=lambda move: ledgers[move][:, playout.MARGIN].mean()
            )
            parts = explaining.main_parts(ledgers[better], ledgers[worse])
            if not parts or Prospect(view, moves[-1]).fine:
                continue
            part = next(iter(parts))
            assert next(iter(explain(view, better, worse, ledgers).effects)) is part.reason
            first, second = (
                (each[better] - each[worse])[:, part.column] * (1 if part.is_wanted else -1)
                for each in (ledgers, ledgers_of(view, better, worse, deals=100, seed=1))
            )
            leeway = 0.01 + 6 * second.std() / 10  # four standard errors of the two samples
            assert 0 < first.mean() == pytest.approx(second.mean(), abs=leeway)
            told.add(part.reason)
    assert len(told) >= 5


@pytest.mark.parametrize(
    ("tense", "words"),
    [
        (
            Tense.NOW,
            "Bo has a single card left, and can add the 9C if you lay out 6C 7C 8C. "
            "Keep 6C 7C 8C for now, and discard the KS.",
        ),
        (
            Tense.MISSED,
            "Bo had a single card left, and the 9C would fit 6C 7C 8C. "
            "It would have been better to keep 6C 7C 8C, and discard the KS.",
        ),
        (
            Tense.MADE,
            "Bo had a single card left, and the 9C would fit 6C 7C 8C. "
            "You were right to keep 6C 7C 8C, and discard the KS.",
        ),
    ],
)
def test_the_fact_comes_first_and_then_the_move_and_its_effect(tense, words):
    view = view_of(*BO_HOLDS_9C)
    better, worse = parse_move("discard KS"), parse_move("meld 6C 7C 8C")
    effects = explain(view, better, worse, ledgers_of(view, better, worse)).effects
    said = " ".join(
        r.in_english(["Anna", "Bo"]) for r in tell(view, better, worse, [*effects], tense)
    )
    assert said == f"{words} That lowers the risk of someone going out before your next turn."


@pytest.mark.parametrize(
    ("hand", "pile", "take", "fact"),
    [
        ("JH JS 2C", "4D JD", "JD", "You had JH JS, and the JD lay on top of the discard pile."),
        ("JH JS 2C", "JD 4D", "JD", "You had JH JS, and the discard pile held JD."),
        ("JH 2C", "JD JS 4D", "JD", "You had JH, and the discard pile held JD JS."),
        ("9S 2C", "JD JS JH", "JD", "The discard pile held a whole meld: JD JH JS."),
        ("9S 2C", "8H KD", "8H", "The 8H in the discard pile fitted 5H 6H 7H on the table."),
    ],
)
def test_a_take_opens_with_the_cards_that_paid_for_it(hand, pile, take, fact):
    view = view_of(
        f"Hand 1: {hand}", "Hand 2: KS", "Laid 2: 5H 6H 7H", f"Pile: {pile}", "Stock: 3C"
    )
    opening, *_ = tell(view, parse_move(f"take {take}"), rummy.Draw(), [], Tense.MISSED)
    assert opening.in_english([]) == fact


def test_a_risk_from_unseen_cards_names_some_that_would_do_it():
    view = view_of("Hand 1: KH 2C 2D 2H 3S", "Hand 2: 9S 9D", "Pile: 7D", "Stock: 4S 5C", "1 draw")
    moves = parse_move("discard 2D"), parse_move("discard KH")
    source, *_ = tell(view, *moves, [Because.THEY_TOOK], Tense.NOW)
    assert (
        source.in_english([]) == "You have not seen AH QH, and whoever holds both can use the KH."
    )


def test_a_hint_is_the_experts_move_with_a_contrast_and_can_leave_its_process():
    view = view_of("Hand 1: AC AD 4H 9S", "Hand 2: KS 2C", "Pile: AH", "Stock: 9D 7S")
    hint = coach.advise(view, 5)
    assert hint.move == bots.choose(view, "expert", 5) == Take(view.pile[0])
    assert [remark.reason for remark in hint.reasons[:1]] == [Because.ON_TOP]
    assert Doing.TAKE in [remark.reason for remark in hint.reasons]
    assert {remark.tense for remark in hint.reasons} == {Tense.NOW}
    assert pickle.loads(pickle.dumps(hint)) == hint


def test_a_hint_says_when_there_is_little_to_choose():
    stock = "Stock: 2H 4D 6C 3S 9D"
    views = [
        view_of("Hand 1: 2C 9S", "Hand 2: KS", "Pile: AH", stock),
        view_of("Hand 1: AC AD 9S 4H", "Hand 2: KS", "Pile: AH", stock, "1 take AH"),
        view_of("Hand 1: 2C", "Hand 2: KS QD 9H 7S", stock, "1 draw"),
    ]
    said = [coach.advise(view, 0).reasons[-1].reason for view in views]
    assert said == [Because.NOTHING_TO_TAKE, Because.PAY_DEBT, Instead.DISCARD]


def test_a_hint_says_when_it_gives_up_points_to_win_the_game():
    view = view_of(
        *("Hand 1: 3H QC", "Hand 2: 2S", "Laid 2: 5H 6H 7H", "Pile: QS QD 9S 2C 4H"),
        "Stock: 4D 6C 3S 9D JC 5S 7D 8C",
    )
    hint = coach.advise(replace(view, totals=(495, 480)), 0)
    assert (str(hint.move), hint.reasons[-1].reason) == ("take 4H", Because.FOR_THE_GAME)


def test_there_is_no_hint_for_a_seat_without_a_move():
    with pytest.raises(ValueError, match="no move"):
        coach.advise(view_of("Hand 1: AC", "Hand 2: KS", "Stock: 9D", seat=2), 0)
