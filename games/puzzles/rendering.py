"""An exercise on the real table, before and after the answer."""

from typing import Any

from games import rummy
from games.board.controls import Offer
from games.board.layout import Board
from games.board.rendering import Frame, TableMarkup, render_log, render_round
from games.board.selection import Selection
from games.board.sentences import move_label
from games.bots.memory import known_hands
from games.common.cards import in_hand_order, mention
from games.common.rule_labels import PRESETS

from .exercises import Exercise, Moves, write_moves


def render_exercise(
    exercise: Exercise, made: Moves, selection: Selection, version: int, is_page: bool = False
) -> TableMarkup:
    view = rummy.seat_view(exercise.after(made), exercise.seat)
    players = exercise.players
    frame = Frame(version, revision=version, carried=[("made", write_moves(made))])
    offer = Offer(exercise.url)
    table = render_round(frame, offer, view, exercise.seats, players, selection, is_page=is_page)
    return TableMarkup(table, render_log(view, players))


def page_context(exercise: Exercise, made: Moves, selection: Selection) -> dict[str, Any]:
    markup = render_exercise(exercise, made, selection, version=1, is_page=True)
    return {
        "exercise": exercise,
        "markup": markup,
        "log": markup.log,
        "is_at_stake": not exercise.may_show_answer(),
        **_clues(exercise),
    }


def _clues(exercise: Exercise) -> dict[str, Any]:
    """Return what one would have known in a game: its rules, and the cards that others took."""
    view = exercise.view
    return {
        "preset": PRESETS[view.rules.preset] if view.rules.preset != "swedish" else None,
        "is_stacked": view.pile_is_stacked,
        "known": [
            (player, mention(tuple(in_hand_order(cards))))
            for player, cards in zip(exercise.players, known_hands(view), strict=True)
            if cards and not player.is_viewer
        ],
    }


def answer_context(exercise: Exercise, made: Moves) -> dict[str, Any]:
    """The position as it was set, with the solution's first move picked out."""
    answer, view = exercise.answer(made), exercise.view
    players = exercise.players
    return {
        "exercise": exercise,
        "answer": answer,
        "gave_up": not made,
        "steps": [
            move_label(rummy.seat_view(exercise.after(answer.solution[:step]), view.seat), move)
            for step, move in enumerate(answer.solution)
        ],
        "board": Board.picking_out(answer.solution[0], view, exercise.seats, players),
        "log": render_log(view, players),
        **_clues(exercise),
    }
