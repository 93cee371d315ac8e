import json
import pickle
import random
import subprocess
import sys
from dataclasses import replace

import pytest

from games import coach, rummy
from games.coach import Because, Decision, Remark, Verdict, explaining, judging, selecting
from games.coach.judging import rivals_of
from games.coach.reviews import LOSS_OF_LEVELS
from games.rummy import Draw, parse_move
from games.rummy.record import read_record
from tests.games.bots.rounds import view_of
from tests.games.coach.records import DRAW_LINE, MISSED_PILE
from tests.games.rummy.positions import random_move, random_positions, redealt

STOCK = "Stock: 4D 6C 3S 9D JC 5S 7D 8C"


def notes_of(verdicts):
    return coach.notes_among([verdict for verdict in verdicts if verdict.reasons])


def judged(view, move):
    decision = Decision(1, view, parse_move(move))
    return coach.conclude([decision], [coach.judge(decision)])[0]


def said(verdict):
    return " ".join(remark.in_english(["Anna", "Bo"]) for remark in verdict.reasons)


def test_only_moves_with_an_alternative_are_decisions():
    found = coach.decisions(read_record(MISSED_PILE), 2)
    assert [str(decision.move) for decision in found] == ["take KH", "discard 2S"]
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_missed_take_is_the_mistake_of_the_game():
    mistake = notes_of(coach.review(read_record(MISSED_PILE), 1)).mistakes[0]
    assert (mistake.line, str(mistake.better)) == (DRAW_LINE, "take 7H")
    assert said(mistake) == (
        "You had 8H 9H, and the discard pile held 7H. "
        "It would have been better to dig down to the 7H. "
        "Then you could have gone out at once."
    )
    assert mistake.points > 20


def test_the_same_take_when_made_is_the_best_move():
    view = coach.decisions(read_record(MISSED_PILE), 1)[0].view
    review = notes_of([judged(view, "take 7H")])
    assert review.mistakes == ()
    assert said(review.best).endswith(
        "You were right to dig down to the 7H. Then you could go out at once."
    )


def test_a_discard_that_lets_the_other_player_out_is_flagged():
    view = view_of(
        "Hand 1: 9C 2D KS",
        "Hand 2: 4H",
        "Laid 2: 6C 7C 8C",
        "Pile: QD",
        "Stock: 5H JD 3S",
        "1 draw",
    )
    verdict = judged(view, "discard 9C")
    assert verdict.points >= judging.SMALLEST_LOSS
    assert said(verdict).startswith("The 9C fitted 6C 7C 8C on the table, where anyone")


def test_the_coach_is_quiet_between_moves_that_are_worth_the_same():
    view = view_of("Hand 1: 2C 2D", "Hand 2: KS QD 9H 7S", "Stock: 8S 4D 6C 3S 9D", "1 draw")
    same = parse_move("discard 2C"), parse_move("discard 2D")
    assert [judging.clear_loss(view, *same, random.Random(seed)) for seed in range(10)] == [0] * 10


@pytest.mark.parametrize("totals", [(495, 480), (495, 100)])
def test_points_given_up_to_win_the_game_are_no_mistake(totals):
    view = view_of("Hand 1: 3H QC", "Hand 2: 2S", "Laid 2: 5H 6H 7H", "Pile: QS QD 9S 2C 4H", STOCK)
    assert str(judged(view, "take 4H").better) == "take QS"
    assert judged(replace(view, totals=totals), "take 4H").better is None


def test_a_missed_win_of_the_game_is_told():
    hands = "Hand 1: 8H 9H 10H", "Hand 2: 2S", "Laid 2: 5C 6C 7C", "Pile: QD", "Stock: KS"
    view = view_of(*hands, "1 draw")
    assert judged(view, "discard 8H").at_stake is None
    verdict = judged(replace(view, totals=(490, 400)), "discard 8H")
    assert verdict.at_stake is Because.MISSED_WIN
    assert said(verdict).endswith("That would almost surely have won you the whole game.")
    assert Verdict.load(verdict.dump()) == replace(verdict, reasons=())


@pytest.mark.parametrize(("totals", "at_stake"), [((300, 480), Because.GAVE_AWAY), ((0, 0), None)])
def test_a_discard_that_gives_the_game_away_is_told(totals, at_stake):
    hands = "Hand 1: 9C 2D 2H KS", "Hand 2: 4H", "Laid 2: 6C 7C 8C", "Pile: QD", "Stock: 5H"
    verdict = judged(replace(view_of(*hands, "1 draw"), totals=totals), "discard 9C")
    assert (verdict.at_stake, verdict.points > 0) == (at_stake, True)
    assert said(verdict).startswith("The 9C fitted 6C 7C 8C on the table,")
    assert said(verdict).endswith("you would lose the whole game.") == bool(at_stake)


def test_each_level_is_the_one_that_plays_like_its_own_loss():
    assert [*map(coach.level_like, (99, *LOSS_OF_LEVELS, 0))] == [1, *range(1, 9), 8]
    assert sorted(LOSS_OF_LEVELS, reverse=True) == [*LOSS_OF_LEVELS]


def test_the_order_of_two_melds_is_no_choice():
    view = view_of("Hand 1: 2C 2D 2H 8S 9S 10S JS KD", "Hand 2: QD", STOCK, "1 draw")
    for made in "meld 2H 2C 2D", "meld 8S 9S 10S":
        rivals = rivals_of(view, parse_move(made))
        assert rivals
        assert all(isinstance(rival, rummy.Discard) for rival in rivals)


@pytest.mark.parametrize("seed", range(12))
def test_a_redeal_of_the_unseen_cards_gives_the_same_verdict(seed, monkeypatch):
    monkeypatch.setattr(explaining, "DEALS_A_LAP", 20)
    monkeypatch.setattr(selecting, "DEALS_A_MOVE", 10)
    rng = random.Random(seed)
    for game in rng.sample(list(random_positions(seed))[:-1], 3):
        seat, move = random_move(game, rng)
        view, other = rummy.seat_view(game, seat), rummy.seat_view(redealt(game, seat, rng), seat)
        verdict = judged(view, str(move))
        assert judged(other, str(move)) == verdict
        assert verdict.better in (None, *rummy.legal_moves(view))
        assert Verdict.load(json.loads(json.dumps(verdict.dump()))) == replace(verdict, reasons=())


def test_neither_hidden_cards_nor_what_came_after_change_a_verdict():
    unseen_changed = MISSED_PILE.replace("KC KD 2S", "QC 5D 3H").replace("4D 6C", "10H 2C")
    first, second = (
        coach.judge(coach.decisions(read_record(text), 1)[0])
        for text in (MISSED_PILE, "# one line further down\n" + unseen_changed)
    )
    assert first.better
    assert second.dump() == first.dump() | {"line": DRAW_LINE + 1}


def test_a_review_keeps_the_three_costliest_mistakes_and_the_largest_gain():
    why, take = (Remark(Because.LAID),), parse_move("take 7H")
    mistakes = [
        Verdict(n, take, Draw(), cost, reasons=why) for n, cost in enumerate([8, 30, 12, 30])
    ]
    others = [Verdict(5, Draw()), *(Verdict(n, Draw(), gain=n, reasons=why) for n in (11, 40, 15))]
    review = notes_of(others + mistakes[::-1])
    assert [(found.line, found.points) for found in review.mistakes] == [(1, 30), (3, 30), (2, 12)]
    assert (review.best.line, coach.loss_per_decision(others + mistakes)) == (40, 10)
    assert (notes_of([]), coach.loss_per_decision([])) == (((), None), 0)


def test_a_pile_that_is_missed_turn_after_turn_gives_one_note():
    head = "Round 1\nHand 1: 8H 9H AC AD 2C 5D\nHand 2: KC 2S 6D JS\nPile: 7H AS\n"
    turns = (
        "1 draw\n1 discard 4D\n2 draw\n2 discard 6C\n1 draw\n1 discard 3S\n2 draw\n2 discard 9D\n"
    )
    made = coach.decisions(read_record(f"{head}{STOCK}\n{turns}1 draw"), 1)
    verdicts = coach.conclude(made, [coach.judge(decision) for decision in made])
    missed = [verdict for verdict in verdicts if isinstance(verdict.better, rummy.Take)]
    assert len(missed) > 1
    assert sum(bool(verdict.reasons) for verdict in missed) == 1


def test_a_missed_going_out_is_told_though_a_later_note_names_its_card():
    head = "Round 1\nHand 1: AC AD AH\nHand 2: KS KD KC AS\nPile: 2D\nStock: 4C 9H 8D 6S\n"
    moves = "1 draw,1 discard AH,2 draw,2 discard 9H,1 draw,1 discard 8D,2 draw,2 discard 6S,1 end"
    notes = notes_of(coach.review(read_record(head + moves.replace(",", "\n")), 1)).mistakes
    assert {"discard AH", "end"} <= {str(note.move) for note in notes}


def test_two_mistakes_in_a_turn_give_one_note():
    head = "Round 1\nHand 1: KH KS 2D 9C\nHand 2: 4H\nLaid 2: 6C 7C 8C\nPile: KD\n"
    made = coach.decisions(read_record(f"{head}Stock: 4D 3S 9D JC\n1 draw\n1 discard 9C"), 1)
    verdicts = coach.conclude(made, [coach.judge(decision) for decision in made])
    assert all(verdict.better for verdict in verdicts)
    assert len(notes_of(verdicts).mistakes) == 1


def test_a_lay_is_not_said_to_score_more_than_one_that_scored_more():
    view = view_of(
        *("Starts: 2", "Hand 1: 2C 3C 4C 5C AS AH KD", "Hand 2: 9D 9H JS", "Pile: 9S 6C"),
        "Stock: QH JD 3S 2D 4D 5D 7D 8D 2H 3H 4H 6H 7H 8H",
        *("2 take 9S", "2 meld 9D 9H 9S", "2 discard JS", "1 draw"),
    )
    assert said(judged(view, "meld 2C 3C 4C 5C")).startswith(
        "Bo had a single card left, and the 6C would fit 2C 3C 4C 5C."
    )


def test_showing_a_review_needs_neither_numba_nor_django():
    script = "import sys, games.coach; print({'numba', 'django'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
