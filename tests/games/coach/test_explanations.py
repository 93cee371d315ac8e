"""Every puzzle's explanation, and seeded hints and notes, as they read in both languages."""

import re
from functools import cache
from random import Random
from types import SimpleNamespace

import pytest
from django.utils import translation
from django.utils.html import strip_tags
from django.utils.text import capfirst

from games import bots, coach, rummy
from games.board.players import get_players
from games.board.sentences import describe_phrase, describe_reasons
from games.bots.memory import known_hands, unseen_cards
from games.coach import Because, explaining, hints, selecting
from games.coach.puzzle_kinds import PuzzleKind
from games.coach.remarks import phrase_for
from games.puzzles import laying
from games.puzzles.book import all_puzzles
from games.puzzles.solving import exercise_for
from games.rummy import Add, Discard, Draw, Lay, Take, parse_move
from games.tables.state import SeatState
from tests.games.bots.rounds import played_round
from tests.games.rummy.positions import every_end_of_turn, laid_by

LANGUAGES = ("en", "sv")
PLAYERS = get_players(tuple(SeatState(n, n, f"P{n}", 0) for n in range(1, 9)))
SUMS = {part.reason for part in explaining.SUMS}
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
    Because.PAY_DEBT: in_hand,
    Because.SAFE_GAMBLE: lambda view, _: view.pile[-1:],
    **dict.fromkeys((Because.LOSES_KEY, Because.TAKES_EARLY, Because.LEAVES_PILE), in_pile),
    **dict.fromkeys((Because.FEEDS_PILE, Because.PAIRS_IN_PILE), in_pile),
    **dict.fromkeys((Because.OPENS, Because.OPENS_WAY_OUT), with_others),
    Because.FEEDS_MELD: lambda view, _: [card for meld in view.melds for card in meld.cards],
    Because.FEEDS_HAND: lambda view, remark: known_hands(view)[remark.seat - 1],
}


def name(view, move):
    return strip_tags(describe_phrase(phrase_for(view, move)))


def check_remarks(view, remarks, better, worse=None):
    """The remarks are about these two moves, and their cards are where they say."""
    phrases = {phrase_for(view, move) for move in (better, worse) if move}
    for remark in remarks:
        if remark.cards:
            assert set(remark.cards) <= set(PLACES[remark.reason](view, remark)), remark
        if worse:
            assert {remark.move, remark.other} == phrases
        assert remark.move is None or remark.move != remark.other
    for language in LANGUAGES:
        with translation.override(language):
            text = strip_tags(describe_reasons(remarks, PLAYERS))
            assert worse is None or name(view, better) != name(view, worse)
            assert not re.search(r"[{}]|%\(|  ", text), text


def check_figure(points, remarks):
    """The reasons account for most of the figure, and a sum for just what it says."""
    assert sum(remark.worth for remark in remarks) > points / 2, (points, remarks)
    assert all(r.worth == r.points for r in remarks if r.reason in SUMS)


def said(exercise, made, language):
    with translation.override(language):
        explain = exercise._of_laying if exercise.whole_turn else exercise._of_choice
        return strip_tags(explain(made))


def check_opening(exercise, made, view, better, worse):
    for language in LANGUAGES:
        text = said(exercise, made, language)
        with translation.override(language):
            first, second = name(view, better), name(view, worse)
        assert first != second
        assert text.startswith(capfirst(first)), text
        assert second in text.removeprefix(capfirst(first)), text


def puzzles_of(*kinds):
    found = (puzzle for puzzle in all_puzzles().values() if puzzle.kind in kinds)
    return [exercise_for(SimpleNamespace(), puzzle) for puzzle in found]


def test_each_wrong_choice_in_a_puzzle_gets_its_own_explanation():
    for exercise in puzzles_of(PuzzleKind.DIG_OR_DRAW, PuzzleKind.SAFE_DISCARD):
        view, [answer] = exercise.view, exercise.puzzle.solution
        for wrong, (overall, *reasons) in exercise.puzzle.reasons.items():
            check_remarks(view, (overall, *reasons), answer, wrong)
            check_figure(overall.points, reasons)
            check_opening(exercise, (wrong,), view, answer, wrong)
        check_opening(exercise, (answer,), view, answer, exercise.puzzle.trap)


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
            check_opening(exercise, (), *trap[:3])
        made = played_at_random(exercise, Random(puzzle.number))
        if exercise.is_right(made):
            continue
        view, better, worse, most = laying.slip_in(puzzle, made)
        check_opening(exercise, made, view, better, worse)
        before = made[: made.index(worse)]
        assert rummy.seat_view(exercise.after(before), exercise.seat) == view
        if puzzle.number % 6 == 0 and isinstance(worse, Take | Lay | Add | Discard):
            good, bad = (best_after(exercise, (*before, move)) for move in (better, worse))
            if puzzle.kind is PuzzleKind.GO_OUT:
                assert (good[0], bad[0]) == (True, False)
            else:
                assert (good[1], bad[1]) == (puzzle.points, most)
            checked += 1
    assert checked > 25


@pytest.mark.parametrize(("number", "move"), [(5, "end"), (11, "take 4D")])
def test_a_puzzle_speaks_of_the_move_that_was_made_and_of_no_empty_stock(number, move):
    exercise = exercise_for(SimpleNamespace(), all_puzzles()[number])
    made = (parse_move(move),)
    while not exercise.is_over(made):
        made += (rummy.legal_moves(rummy.seat_view(exercise.after(made), exercise.seat))[0],)
    text = said(exercise, made, "en")
    assert name(exercise.view, made[0]) in text
    assert "card comes" not in text


@cache
def choices():
    """Late positions, which are quick to play out, under all kinds of rules."""
    views = (view for seed in range(60) for view, _ in played_round(seed, "medium")[1][-18::3])
    return [view for view in views if len(rummy.legal_moves(view)) > 1]


def test_a_hint_names_its_own_move_first(monkeypatch):
    choose = bots.choose
    monkeypatch.setattr(
        bots,
        "choose",
        lambda view, level, seed: choose(view, level.replace("expert", "hard"), seed),
    )
    monkeypatch.setattr(hints, "DEALS", 60)
    about_the_other = 0
    assert len(choices()) >= HINTS
    for view in choices()[:HINTS]:
        move, reasons = coach.advise(view, 0)
        check_remarks(view, reasons, move)
        assert reasons[0].move in (None, phrase_for(view, move))
        about_the_other += reasons[-1].other == phrase_for(view, move)
    assert about_the_other >= 10


def test_a_note_accounts_for_most_of_its_figure_and_says_you_of_nobody(monkeypatch):
    monkeypatch.setattr(explaining, "DEALS_A_LAP", 40)
    monkeypatch.setattr(selecting, "_as_good", lambda *_: ())
    notes, rng = 0, Random(0)
    for view in choices():
        best = bots.choose(view, "hard", 0)
        made = rng.choice([move for move in rummy.legal_moves(view) if move != best])
        [note] = coach.conclude([coach.Decision(1, view, made)], [coach.Verdict(1, made, best, 9)])
        if note.reasons:
            check_remarks(view, note.reasons, best, made)
            if note.reasons[0].reason is not Because.OVERALL:
                check_figure(note.points, note.reasons)
                notes += 1
    assert notes >= NOTES
    own = (Because.NOTHING_TO_TAKE, Because.PAY_DEBT, Because.SAFE_GAMBLE, Because.BLIND_GAMBLE)
    for language, you in (("en", r"\byour?\b"), ("sv", r"\b(du|dig|din|ditt|dina)\b")):
        with translation.override(language):
            sentences = [
                translation.gettext(s) for b in Because if b not in own for s in b.value if s
            ]
        assert [sentence for sentence in sentences if re.search(you, sentence, re.I)] == []


def test_a_try_that_is_neither_move_is_compared_with_the_better_one():
    exercise = exercise_for(SimpleNamespace(), all_puzzles()[1])
    [better] = exercise.puzzle.solution
    overall, *reasons = coach.compare(exercise.view, better, Draw())
    check_remarks(exercise.view, (overall, *reasons), better, Draw())
    check_figure(overall.points, reasons)
    assert [r.reason for r in coach.compare(exercise.view, Draw(), better)] == [Because.CLOSE_CALL]
