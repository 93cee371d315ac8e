"""An exercise on the real table, before and after the answer."""

from typing import Any

from django.utils.html import format_html

from games import rummy
from games.board import plates, regions
from games.board.controls import target_melds
from games.board.players import get_players
from games.board.rendering import TableMarkup, render_table
from games.board.selection import Selection, selection_for_move
from games.board.sentences import move_label
from games.board.turns import split_turns
from games.bots.memory import known_hands
from games.common.cards import in_hand_order, mention
from games.tables.access import Viewer

from .exercises import Exercise, Moves, write_moves


def render_exercise(
    exercise: Exercise, made: Moves, selection: Selection, version: int, is_page: bool = False
) -> TableMarkup:
    viewer = Viewer(None, exercise.seat, "", False, True, "")
    field = format_html(
        '<input type="hidden" name="made" value="{}" data-carried>', write_moves(made)
    )
    return render_table(
        exercise.state(made, version), viewer, selection, is_page=is_page, fields=field
    )


def page_context(exercise: Exercise, made: Moves, selection: Selection) -> dict[str, Any]:
    players = get_players(exercise.seats, exercise.seat)
    markup = render_exercise(exercise, made, selection, version=1, is_page=True)
    return {
        "exercise": exercise,
        "markup": markup,
        "log": markup.log,
        # In a game one would have seen these taken.
        "known": [
            (player, mention(tuple(in_hand_order(cards))))
            for player, cards in zip(players, known_hands(exercise.view), strict=True)
            if cards and not player.is_viewer
        ],
    }


def answer_context(exercise: Exercise, made: Moves) -> dict[str, Any]:
    """The position as it was set, with the solution's first move picked out."""
    answer, view = exercise.answer(made), exercise.view
    players = get_players(exercise.seats, exercise.seat)
    first = answer.solution[0]
    selection = selection_for_move(view, first)
    return {
        "exercise": exercise,
        "answer": answer,
        "gave_up": not made,
        "steps": [
            move_label(rummy.seat_view(exercise.after(answer.solution[:step]), view.seat), move)
            for step, move in enumerate(answer.solution)
        ],
        "others": view.seats - 1,
        "seats": plates.other_seats(view, exercise.seats, players, {}),
        "melds": regions.melds(view, players, target_melds([first])),
        "pile": regions.pile(view.pile, (), selection.depth),
        "stock": regions.stock(view.stock_size, lit=first == rummy.Draw()),
        "hand": regions.hand(view.hand, view.fresh, frozenset(), selection.cards),
        "log": regions.log(split_turns(view.history), players),
    }
