"""What has happened since a player's last turn, for one who comes back to a slow game."""

from typing import Any

from django.utils.safestring import SafeString

from games import rummy
from games.common.markup import render_compact
from games.models import Status, Table
from games.rummy.stacked import as_shown
from games.tables import history
from games.tables.state import TableState

from .players import as_sides, get_players
from .sentences import describe_turn
from .turns import split_turns, turns_since


def render_recap(table: Table, state: TableState, seat: int | None) -> SafeString:
    """Render `#recap`, which is hidden where there is nothing to tell."""
    is_wanted = seat and state.is_slow and state.status == Status.PLAYING
    return render_compact(
        "board/recap.html", _context(table, state, seat or 0) if is_wanted else {}
    )


def _context(table: Table, state: TableState, seat: int) -> dict[str, Any]:
    view = state.game.view(state.hand_of(seat))
    players = get_players(state.seats, seat, view.rules)

    def in_words(told: rummy.SeatView) -> list[SafeString]:
        turns = turns_since(told.history, seat)
        return [describe_turn(players[turn[0].seat - 1], turn) for turn in turns]

    context: dict[str, Any] = {"code": state.code, "version": state.game.version}
    context["turns"] = in_words(view)
    has_played = len(context["turns"]) < len(split_turns(view.history))
    if view.results and not has_played:
        ended = as_shown(rummy.seat_view(history.last_finished_round(table), None))
        context |= {
            "round": len(view.results),
            "last_turns": in_words(ended),
            "went_out": players[ended.hand_sizes.index(0)] if 0 in ended.hand_sizes else None,
            "scores": list(zip(as_sides(players), view.results[-1], strict=False)),
        }
    return context
