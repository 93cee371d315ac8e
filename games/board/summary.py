"""The screen after a round or a game."""

from typing import Any, NamedTuple

from django.utils.safestring import SafeString

from games.common import cards
from games.models import Kind, Status
from games.rummy import SeatView
from games.rummy.scoring import Tally, tallies, winner
from games.tables.state import TableState

from . import regions
from .players import Player, Players


class TallyRow(NamedTuple):
    player: Player
    tally: Tally
    cards_left: SafeString
    total: int
    wins: int | None


def summary_context(state: TableState, view: SeatView, players: Players) -> dict[str, Any]:
    won_by = winner(view.rules.target, view.totals) if state.kind == Kind.GAME else None
    awaited = (player for player, seat in zip(players, state.seats, strict=True) if seat.is_awaited)
    return {
        "finished": state.status == Status.FINISHED,
        "kind": state.kind,
        "round": len(view.results),
        "rows": _tally_rows(state, view, players),
        "has_bonus": view.rules.out_bonus > 0,
        "went_out": not all(view.hand_sizes),
        "tied": state.status == Status.BETWEEN_ROUNDS and max(view.totals) >= view.rules.target,
        "melds": regions.melds(view.melds, players),
        "winner": players[won_by - 1] if won_by else None,
        "own": state.seats[view.seat - 1] if view.seat else None,
        "awaited": ", ".join(player.name for player in awaited),
    }


def _tally_rows(state: TableState, view: SeatView, players: Players) -> list[TallyRow]:
    """Each player's round, the leader first."""
    counted = tallies(view.rules, view.melds, view.shown_hands)
    hands = (cards.faces(cards.in_hand_order(hand)) for hand in view.shown_hands)
    wins = (seat.wins for seat in state.seats)
    rows = map(TallyRow, players, counted, hands, view.totals, wins)
    return sorted(rows, key=lambda row: -row.total)
