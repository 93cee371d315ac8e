"""Every stored answer is right when it is played as the hand on the page sends it."""

from types import SimpleNamespace

import pytest
from django.http import QueryDict

from games import bots, coach, rummy
from games.board.selection import Selection, interpret, legal_meanings, selection_for_move
from games.models import Review
from games.puzzles.book import all_puzzles
from games.puzzles.exercises import Exercise
from games.puzzles.solving import exercise_for
from games.replay.mistake_views import Mistake
from games.rummy import Add, Discard, Lay, Take, parse_move
from games.rummy.legal import take_of
from games.rummy.record import read_record, replay
from games.rummy.shuffle import Proof, next_deal
from games.tables.state import SeatState

SUITS = "CDSH"  # as in static/js/play/hand.js
ORDERS = {
    "by suit": lambda card: (SUITS.find(card.suit), card.rank),
    "by rank": lambda card: (card.rank, SUITS.find(card.suit)),
    "dragged": lambda card: (-card.rank, -SUITS.find(card.suit)),
}
SEATS = tuple(SeatState(number, 0, "Anna", "", connected=True) for number in (1, 2))


def tapped(view, move, order):
    """Return the move that the server makes of the fields that the page sends for `move`."""
    fields, selection = QueryDict(mutable=True), selection_for_move(view, move)
    if isinstance(move, Take):
        fields["pick"] = str(selection.depth)
        return take_of(view, interpret(view, fields).depth)
    if not isinstance(move, Lay | Add | Discard):
        return move
    cards = tuple(sorted(selection.cards, key=order))
    fields["verb"] = f"add {move.meld}" if isinstance(move, Add) else str(move).split()[0]
    fields.setlist("card", [*map(str, cards)])
    meant = interpret(view, fields)
    if isinstance(meant, Selection):  # "Discard it, though it fits a meld?"
        [meant] = legal_meanings(view, fields["verb"], cards)
    return meant


def mistake(game, verdict):
    review = Review(verdicts=[verdict.dump() | {"explanation": {"en": "It scores more."}}])
    return Mistake(
        "/", "", "", game, game.turn, SEATS, review=review, verdict=verdict, onwards=("/", "")
    )


def test_every_puzzle_takes_its_own_answer():
    for puzzle in all_puzzles().values():
        exercise = exercise_for(SimpleNamespace(), puzzle)
        for order in (ORDERS["by suit"], ORDERS["dragged"]):
            made = ()
            for move in puzzle.solution:
                view = rummy.seat_view(exercise.after(made), exercise.seat)
                made += (tapped(view, move, order),)
            if not exercise.is_over(made):
                view = rummy.seat_view(exercise.after(made), exercise.seat)
                made += (next(m for m in rummy.legal_moves(view) if isinstance(m, Discard)),)
            assert exercise.is_right(made), puzzle.number


@pytest.mark.parametrize("seed", ["a", "c"])
def test_any_move_that_the_coach_can_name_is_right_and_no_other(seed):
    game = rummy.new_game(rummy.Rules(), 2)
    game = rummy.open_round(game, next_deal(game, Proof.of(seed * 64, ("", ""))))
    while not game.round_over:
        view = rummy.seat_view(game, game.turn)
        played, moves = bots.choose(view, "easy", 0), list(rummy.legal_moves(view))
        for better in moves:
            exercise = mistake(game, coach.Verdict(1, played, better))
            for order in ORDERS.values():
                assert exercise.answer((tapped(view, better, order),)).is_right, better
            assert [move for move in moves if exercise.is_same(move, better)] == [better]
        game = rummy.apply(game, game.turn, played)


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("meld KC KH KS", "meld KC KS KH", True),
        ("meld KC KH JK=K", "meld JK=K KH KC", True),
        ("meld KC KH KS", "meld KC KH JK=K", False),
        ("meld 8H 9H JK=10H", "meld JK=7H 8H 9H", False),
    ],
)
def test_the_order_of_a_set_does_not_matter_but_its_cards_do(one, other, is_same):
    lines = (
        "Rules: american\nRound 1\nHand 1: KC KH KS JK 8H 9H 2D\nHand 2: 4S\nStock: 3S 6D\n1 draw"
    )
    exercise = Exercise("/", "", "", replay(read_record(lines)).game, 1, SEATS)
    assert exercise.is_same(parse_move(one), parse_move(other)) == is_same
