"""The screens after a round and after a game. A game's result is read, never worked out, here."""

from typing import Any, NamedTuple

from django.utils.safestring import SafeString

from games.common import cards
from games.models import Outcome, Status
from games.models.placing import PlacingReason
from games.rummy import SeatView
from games.rummy.scoring import Tally, tallies
from games.tables import offers
from games.tables.state import SeatState, TableState

from . import regions
from .players import Player, Players


class ResultRow(NamedTuple):
    player: Player
    total: int
    place: int | None
    reason: str  # in words, unless it was played out
    wins: int | None


class TallyRow(NamedTuple):
    result: ResultRow
    tally: Tally
    cards_left: SafeString


def ending_context(state: TableState, view: SeatView, players: Players) -> dict[str, Any]:
    own = state.seat(view.seat or 0)
    seats = list(zip(state.seats, players, strict=True))
    rows = [
        ResultRow(player, total, seat.place, _reason(seat), seat.wins)
        for (seat, player), total in zip(seats, view.totals, strict=True)
    ]
    winners = [row.player for row in rows if row.place == 1]
    context = {
        "finished": state.status == Status.FINISHED,
        "kind": state.kind,
        "round": len(view.results),
        "own": own,
        "winners": ", ".join(player.name for player in winners),
        "has_won": own and own.place == 1,
        "reasons": {seat.reason for seat in state.seats},
        "voided": ", ".join(player.name for seat, player in seats if seat.voided),
        "offers_rematch": own and not offers.why_not_rematch(state, own),
        "has_rematch": state.has_rematch,
        "is_in_rematch": own and own.user_id in state.rematch_seated_ids,
    }
    if state.outcome not in ("", Outcome.PLAYED_OUT):
        return context | {
            "screen": "closed",
            "outcome": Outcome(state.outcome).label,
            "rows": sorted(rows, key=_order) if winners else [],
        }
    counted = tallies(view.rules, view.melds, view.shown_hands)
    hands = (cards.faces(cards.in_hand_order(hand)) for hand in view.shown_hands)
    return context | {
        "screen": "summary",
        "rows": sorted(map(TallyRow, rows, counted, hands), key=lambda row: _order(row.result)),
        "has_bonus": view.rules.out_bonus > 0,
        "went_out": not all(view.hand_sizes),
        "tied": state.status == Status.BETWEEN_ROUNDS and max(view.totals) >= view.rules.target,
        "melds": regions.melds(view.melds, players),
        "offers_ready": own and not own.ready and not offers.why_not_ready(state, own),
        "awaited": ", ".join(player.name for seat, player in seats if seat.is_awaited),
    }


def _reason(seat: SeatState) -> str:
    is_usual = seat.reason in ("", PlacingReason.PLAYED_OUT)
    return "" if is_usual else str(PlacingReason(seat.reason).label)


def _order(row: ResultRow) -> tuple[int, int]:
    return row.place or 0, -row.total
