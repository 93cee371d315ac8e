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
from games.coach.remarks import as_played, phrase_for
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
    }
    # On a few deals Bo draws a card that he can lay out too.
    assert np.median(ledger, axis=0).tolist() == [columns[n] for n in range(playout.COLUMNS)]


def test_each_told_figure_holds_on_other_deals():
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
            part, remark = [*parts][-1], explain(view, better, worse, ledgers)[-1]
            named, other = (better, worse) if part.is_wanted else (worse, better)
            assert (remark.reason, remark.move) == (part.reason, phrase_for(view, named))
            assert remark.points > remark.count
            again = ledgers_of(view, named, other, deals=100, seed=1)
            change = (again[named] - again[other])[:, part.column]
            change *= 100 if part in explaining.EVENTS else 1
            leeway = 1 + 6 * change.std() / 10  # four standard errors of the two samples
            assert remark.points - remark.count == pytest.approx(change.mean(), abs=leeway)
            told.add(remark.reason)
    assert len(told) >= 5


def test_what_did_not_happen_is_told_as_what_would_have():
    view = view_of(*BO_HOLDS_9C)
    better, worse = parse_move("discard KS"), parse_move("meld 6C 7C 8C")
    _overall, *remarks = explain(view, better, worse, ledgers_of(view, better, worse))
    assert [remark.reason for remark in remarks] == [Because.OPENS_WAY_OUT, Because.THEY_WENT_OUT]
    said = [
        as_played(remarks, phrase_for(view, made))[0].in_english(["Anna", "Bo"])
        for made in (worse, better)
    ]
    assert said == [
        "Laying out 6C 7C 8C lets others add the 9C, and Bo has one card left.",
        "Laying out 6C 7C 8C would have let others add the 9C, and Bo had one card left.",
    ]


def test_a_hint_is_the_experts_move_with_a_contrast_and_can_leave_its_process():
    view = view_of("Hand 1: AC AD 4H 9S", "Hand 2: KS 2C", "Pile: AH", "Stock: 9D 7S")
    hint = coach.advise(view, 5)
    assert hint.move == bots.choose(view, "expert", 5) == Take(view.pile[0])
    assert {hint.reasons[-1].move, hint.reasons[-1].other} == {
        phrase_for(view, move) for move in rummy.legal_moves(view)
    }
    assert not hint.reasons[-1].would_have
    assert pickle.loads(pickle.dumps(hint)) == hint


def test_a_hint_says_when_there_is_little_to_choose():
    stock = "Stock: 2H 4D 6C 3S 9D"
    views = [
        view_of("Hand 1: 2C 9S", "Hand 2: KS", "Pile: AH", stock),
        view_of("Hand 1: AC AD 9S 4H", "Hand 2: KS", "Pile: AH", stock, "1 take AH"),
        view_of("Hand 1: 2C", "Hand 2: KS QD 9H 7S", stock, "1 draw"),
    ]
    said = [coach.advise(view, 0).reasons[0].reason for view in views]
    assert said == [Because.NOTHING_TO_TAKE, Because.PAY_DEBT, Because.CLOSE_CALL]


def test_a_hint_says_when_it_gives_up_points_to_win_the_game():
    view = view_of(
        *("Hand 1: 3H QC", "Hand 2: 2S", "Laid 2: 5H 6H 7H", "Pile: QS QD 9S 2C 4H"),
        "Stock: 4D 6C 3S 9D JC 5S 7D 8C",
    )
    hint = coach.advise(replace(view, totals=(495, 480)), 0)
    assert (str(hint.move), hint.reasons[0].reason) == ("take 4H", Because.FOR_THE_GAME)


def test_there_is_no_hint_for_a_seat_without_a_move():
    with pytest.raises(ValueError, match="no move"):
        coach.advise(view_of("Hand 1: AC", "Hand 2: KS", "Stock: 9D", seat=2), 0)
