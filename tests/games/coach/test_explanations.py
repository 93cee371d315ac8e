"""Every puzzle's explanation, and seeded hints and notes, as they read in both languages."""

import re
from functools import cache
from random import Random
from types import SimpleNamespace

import pytest
from django.utils import translation
from django.utils.html import strip_tags

from games import bots, coach, rummy
from games.board.players import get_players
from games.board.sentences import describe_reasons
from games.bots.memory import known_hands, unseen_cards
from games.coach import Because, Tense, explaining, hints, selecting
from games.coach.puzzle_kinds import PuzzleKind
from games.coach.remarks import advice_for, phrase_for
from games.coach.sentences import Doing, Instead
from games.coach.telling import RISKS, tell
from games.common.cards import mention
from games.puzzles import laying
from games.puzzles.book import all_puzzles
from games.puzzles.solving import exercise_for
from games.rummy import Add, Discard, Draw, Lay, Take, parse_move
from games.tables.state import SeatState
from tests.games.bots.rounds import played_round
from tests.games.rummy.positions import every_end_of_turn, laid_by

LANGUAGES = ("en", "sv")
PLAYERS = get_players(tuple(SeatState(n, n, f"P{n}", 0) for n in range(1, 9)))
SOURCES = {
    *(Because.FEEDS_MELD, Because.FEEDS_HAND, Because.FEEDS_PILE, Because.PAIRS_IN_PILE),
    *(Because.OPENS, Because.OPENS_WAY_OUT, Because.LEAVES_PILE, Because.FEW_CARDS),
    *(Because.ONE_UNSEEN, Because.TWO_UNSEEN, Because.HIDDEN),
    *(Because.FEW_TO_ADD, Because.FEW_TO_FEED, Because.CAN_USE, Because.CAN_USE_BOTH),
}
HINTS, NOTES = 120, 120


def in_hand(view, remark):
    return view.hand


def in_pile(view, remark):
    return view.pile


def with_others(view, remark):
    return [*unseen_cards(view), *view.pile, *(c for hand in known_hands(view) for c in hand)]


# Where each sentence says that its cards are.
PLACES = {
    **dict.fromkeys((Because.BAIT, Because.BREAKS_PAIR, Because.KEEPS_COSTLY), in_hand),
    **dict.fromkeys((Because.PAY_DEBT, Because.ON_TOP, Because.IN_PILE, Because.EITHER), in_hand),
    **dict.fromkeys(
        (Because.LAY_CAN_WAIT, Because.ADD_CAN_WAIT, Doing.HOLD),
        lambda view, remark: [card for card in remark.cards if card.held in view.hand],
    ),
    **dict.fromkeys((Because.ONE_UNSEEN, Because.TWO_UNSEEN), lambda view, _: unseen_cards(view)),
    Because.CAN_USE_BOTH: in_hand,
    Because.SAFE_GAMBLE: lambda view, _: view.pile[-1:],
    **dict.fromkeys((Because.LOSES_KEY, Because.TAKES_EARLY, Because.LEAVES_PILE), in_pile),
    **dict.fromkeys((Because.FEEDS_PILE, Because.PAIRS_IN_PILE, Because.TOO_DEEP), in_pile),
    **dict.fromkeys((Because.OPENS, Because.OPENS_WAY_OUT), with_others),
    Because.FEEDS_MELD: lambda view, _: [card for meld in view.melds for card in meld.cards],
    Because.FEEDS_HAND: lambda view, remark: known_hands(view)[remark.seat - 1],
}


def check_remarks(view, remarks, better):
    """Its cards are where it says, a fact comes before the advice, and a risk has its source."""
    reasons = [remark.reason for remark in remarks]
    for remark in remarks:
        if remark.cards:
            assert set(remark.cards) <= set(PLACES[remark.reason](view, remark)), remark
        if isinstance(remark.reason, Doing):
            advice = advice_for(view, better)
            assert (remark.played, remark.meld) == (advice.played, advice.meld)
            assert remark.reason is advice.reason or isinstance(better, Discard)
    assert not set(RISKS) & set(reasons) or SOURCES & set(reasons), reasons
    for language in LANGUAGES:
        with translation.override(language):
            text = strip_tags(describe_reasons(remarks, PLAYERS))
            assert not re.search(r"[{}%]|None|  | [.,]", text), text
            assert not figures_in(text)


def figures_in(text):
    return re.findall(r"(?<![P\d])\d+(?![\d♣♦♥♠])", text)  # P1 is a name


def said(exercise, made, language):
    with translation.override(language):
        explain = exercise._of_laying if exercise.whole_turn else exercise._of_choice
        return strip_tags(explain(made))


def check_fork(exercise, made, view, better, worse, take):
    """It names any take, the move that keeps the goal within reach, and the one that does not."""
    for language in LANGUAGES:
        text = said(exercise, made, language)
        with translation.override(language):
            steps = [advice_for(exercise.view, take)] if take else []
            advice = strip_tags(describe_reasons((*steps, advice_for(view, better)), PLAYERS))
            _before, _advice, dead_end = text.partition(advice)
            named = strip_tags(mention(phrase_for(view, worse).cards)).split()
        assert dead_end.endswith(".")
        assert not named or any(card in dead_end for card in named)
        assert phrase_for(view, better) != phrase_for(view, worse)
        assert len(figures_in(text)) <= 1


def puzzles_of(*kinds):
    found = (puzzle for puzzle in all_puzzles().values() if puzzle.kind in kinds)
    return [exercise_for(SimpleNamespace(), puzzle) for puzzle in found]


@pytest.mark.parametrize("part", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_each_wrong_choice_in_a_puzzle_gets_its_own_explanation(part):
    for exercise in puzzles_of(PuzzleKind.DIG_OR_DRAW, PuzzleKind.SAFE_DISCARD)[part::4]:
        view, [answer] = exercise.view, exercise.puzzle.solution
        for wrong, (points, effects) in exercise.puzzle.reasons.items():
            remarks = tell(view, answer, wrong, [*effects], Tense.MISSED)
            check_remarks(view, remarks, answer)
            assert isinstance(remarks[0].reason, Because)
            assert sum(effects.values()) > points / 2
        for made in (wrong, answer):
            against = exercise.puzzle.reasons[exercise.puzzle.trap if made == answer else made]
            assert figures_in(said(exercise, (made,), "sv")) == [str(against.points)]


def played_at_random(exercise, rng):
    made = ()
    while not exercise.is_over(made):
        made += (
            rng.choice(rummy.legal_moves(rummy.seat_view(exercise.after(made), exercise.seat))),
        )
    return made


def best_after(exercise, made):
    """By the engine alone: whether the turn can still go out, and the most that it can lay out."""
    game, seat = exercise.after(made), exercise.seat
    is_thrown = isinstance(made[-1], Discard)
    ends = [game] if is_thrown else every_end_of_turn(game)
    most = max(laid_by(end, seat) for end in ends) - laid_by(exercise.game, seat)
    return any(len(end.hands[seat - 1]) <= (not is_thrown) for end in ends), most


@pytest.mark.slow
def test_a_puzzle_about_laying_names_the_players_own_slip():
    checked = 0
    for exercise in puzzles_of(PuzzleKind.GO_OUT, PuzzleKind.MOST_POINTS):
        puzzle = exercise.puzzle
        if trap := laying.trap_in(puzzle, puzzle.solution):
            assert trap.better in puzzle.solution
            check_fork(exercise, (), *trap)
        made = played_at_random(exercise, Random(puzzle.number))
        if exercise.is_right(made):
            continue
        view, better, worse, take = laying.slip_in(puzzle, made)
        check_fork(exercise, made, view, better, worse, take)
        before = made[: made.index(worse)]
        assert rummy.seat_view(exercise.after(before), exercise.seat) == view
        if puzzle.number % 6 == 0 and isinstance(worse, Take | Lay | Add | Discard):
            good, bad = (best_after(exercise, (*before, move)) for move in (better, worse))
            if puzzle.kind is PuzzleKind.GO_OUT:
                assert (good[0], bad[0]) == (True, False)
            else:
                assert good[1] == puzzle.points > bad[1]
            checked += 1
    assert checked > 25


@pytest.mark.parametrize(
    ("number", "move", "words"), [(5, "end", "stay in your hand."), (11, "take 4D", " the 4♦.")]
)
def test_a_puzzle_speaks_of_the_move_that_was_made_and_of_no_empty_stock(number, move, words):
    exercise = exercise_for(SimpleNamespace(), all_puzzles()[number])
    made = (parse_move(move),)
    while not exercise.is_over(made):
        made += (rummy.legal_moves(rummy.seat_view(exercise.after(made), exercise.seat))[0],)
    text = said(exercise, made, "en")
    assert text.endswith(words)
    assert "card comes" not in text


def test_of_two_discards_that_both_help_the_opponent_the_cheaper_is_called_that():
    exercise = exercise_for(SimpleNamespace(), all_puzzles()[768])
    assert said(exercise, (), "en").startswith("Vera can use both, but the K♣ is worth more than")


@cache
def choices():
    """Late positions, which are quick to play out, under all kinds of rules."""
    views = (view for seed in range(60) for view, _ in played_round(seed, "medium")[1][-18::3])
    return [view for view in views if len(rummy.legal_moves(view)) > 1]


def test_a_hint_advises_its_own_move(monkeypatch):
    choose = bots.choose
    monkeypatch.setattr(
        bots,
        "choose",
        lambda view, level, seed: choose(view, level.replace("expert", "hard"), seed),
    )
    monkeypatch.setattr(hints, "DEALS", 60)
    with_a_fact = 0
    assert len(choices()) >= HINTS
    for view in choices()[:HINTS]:
        move, reasons = coach.advise(view, 0)
        check_remarks(view, reasons, move)
        with_a_fact += any(isinstance(remark.reason, Doing) for remark in reasons[1:])
    assert with_a_fact >= HINTS / 2


def test_a_note_opens_with_a_fact_and_talks_to_the_player(monkeypatch):
    monkeypatch.setattr(explaining, "DEALS_A_LAP", 40)
    monkeypatch.setattr(selecting, "_as_good", lambda *_: ())
    notes, rng = 0, Random(0)
    for view in choices():
        best = bots.choose(view, "hard", 0)
        made = rng.choice([move for move in rummy.legal_moves(view) if move != best])
        [note] = coach.conclude([coach.Decision(1, view, made)], [coach.Verdict(1, made, best, 9)])
        if note.reasons:
            check_remarks(view, note.reasons, best)
            notes += isinstance(note.reasons[0].reason, Because)
    assert notes >= NOTES


def test_every_sentence_is_whole_in_both_languages_and_has_no_figure():
    for language in LANGUAGES:
        with translation.override(language):
            sentences = [
                translation.gettext(s) for b in (*Because, *Doing, *Instead) for s in b.value if s
            ]
        for sentence in sentences:
            assert re.fullmatch(r"([A-ZÅÄÖ]|%\()\D+\.", sentence)
            assert set(re.findall(r"%\((\w+)", sentence)) <= {"cards", "played", "meld", "name"}


def test_a_try_that_is_neither_move_is_compared_with_the_better_one():
    exercise = exercise_for(SimpleNamespace(), all_puzzles()[1])
    [better] = exercise.puzzle.solution
    points, reasons = coach.compare(exercise.view, better, Draw())
    check_remarks(exercise.view, reasons, better)
    assert points == pytest.approx(exercise.puzzle.points, abs=20)
    points, reasons = coach.compare(exercise.view, Draw(), better)
    assert (points, [remark.reason for remark in reasons]) == (0, [Because.CLOSE_CALL])
