"""The screens after a round and after a game. A game's result is read, never worked out, here."""

from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.common import cards
from games.common.opponents import Opponent, opponent_after
from games.leaderboards.levels import Progress
from games.models import Outcome, Status
from games.models.placing import PlacingReason
from games.rummy import SeatView
from games.rummy.scoring import Tally, tallies
from games.rummy.state import lost_gambles
from games.tables import offers
from games.tables.state import SeatState, TableState

from .graph import build_graph
from .highlights import highlight
from .layout import Board
from .luck import luck_context
from .players import Player, Players, as_sides
from .sentences import describe_last_move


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
    side_score: int


class RaceRow(NamedTuple):
    """A total on its way to the target. The bars are in percent of that."""

    player: Player
    total: int
    kept: int  # what it had before the round, and still has
    gained: int
    lost: int


def result_context(state: TableState, view: SeatView, players: Players) -> dict[str, Any]:
    """Return what is said of the game as a whole, however it stands or ended."""
    own, outcome = state.seat(view.seat or 0), state.ending.outcome
    seats, rows = list(zip(state.seats, players, strict=True)), _rows(state, view, players)
    winners = [row.player for row in rows if row.place == 1]
    if not state.kind.is_whole_game and state.game.reached_target:  # it has no stored places
        winners = [player for player in players if player.side == state.game.reached_target]
    voided = [player.name for seat, player in seats if seat.voided]
    return {
        "finished": state.status == Status.FINISHED,
        "outcome": outcome and Outcome(outcome).label,
        "was_cut_short": outcome == Outcome.LAST_ROUND,
        "round": len(view.results),
        "round_shown": len(view.results) + state.game.first_round - 1,
        "own": own,
        "winners": get_text_list([player.name for player in winners], _("and")),
        "has_won": not voided and any(player.is_viewer for player in winners),
        "final": sorted(rows, key=_order),
        "is_shared": (is_shared := bool(state.device_of(view.seat))),
        "highlight": highlight(state, view, own) if own and own.place and not is_shared else "",
        **_level_context(own),
        **luck_context(state, view, players),
        **_rating_context(state, own),
        "offers_challenge": own and state.against_computers and state.kind.is_whole_game,
        "reasons": {seat.reason for seat in state.seats},
        "is_friendly": state.is_friendly,
        "note": state.ending.note,
        "voided": get_text_list([*voided], _("and")),
        "offers_rematch": own and not offers.why_not_rematch(state, own),
        "next_opponent": _next_opponent(state) if own and own.place == 1 else None,
        "has_rematch": state.ending.has_rematch,
        "is_in_rematch": own and own.user_id in state.ending.rematch_seated_ids,
    }


def summary_context(state: TableState, view: SeatView, players: Players) -> dict[str, Any]:
    """Return the result so far, with the round that has just been played out."""
    context, own = result_context(state, view, players), state.seat(view.seat or 0)
    seats = zip(state.seats, players, strict=True)
    # The graph shows the target, which a game of so many deals does not have.
    has_graph = context["winners"] and len(view.results) > 1 and not state.game.deals
    lost = lost_gambles(view.history, view.seats)
    counted = tallies(view.rules, view.melds, view.shown_hands, lost)
    hands = [cards.pictures(cards.in_hand_order(hand)) for hand in view.shown_hands]
    return context | {
        "rows": [
            TallyRow(row, counted[index], hands[index], view.results[-1][index])
            for row in context["final"]
            for index in [row.player.number - 1]
        ],
        "has_bonus": view.rules.out_bonus > 0,
        "has_fines": any(lost),
        "columns": 5 + (view.rules.out_bonus > 0) + any(lost),
        "went_out": players[view.hand_sizes.index(0)] if 0 in view.hand_sizes else None,
        "target": view.rules.target,
        "race": _race(
            view, players, max(1, *view.totals) if state.game.deals else view.rules.target
        ),
        "graph": build_graph(view, players) if has_graph else None,
        "tied": state.status == Status.BETWEEN_ROUNDS and max(view.totals) >= view.rules.target,
        "board": Board(view, state.seats, players),
        "last_move": describe_last_move(view.history, players),
        "offers_ready": own and not own.ready and not offers.why_not_ready(state, own),
        "awaited": ", ".join(player.name for seat, player in seats if seat.is_awaited),
    }


def _rows(state: TableState, view: SeatView, players: Players) -> list[ResultRow]:
    return [
        ResultRow(player, total, seat.place, _reason(seat), seat.wins)
        for seat, player, total in zip(state.seats, players, view.totals, strict=True)
    ]


def _next_opponent(state: TableState) -> Opponent | None:
    if state.ending.has_rematch or not (state.kind.offers_rematch and state.against_computers):
        return None
    return opponent_after(state.strongest_level)


def _level_context(own: SeatState | None) -> dict[str, Any]:
    if not (own and own.career and own.points):
        return {}
    before, after = Progress(own.career.experience), Progress(own.career.experience + own.points)
    is_level_up = after.level > before.level
    kept = 0 if is_level_up else before.percent
    return {
        "progress": after,
        "is_level_up": is_level_up,
        "kept": kept,
        "gained": after.percent - kept,
    }


def _rating_context(state: TableState, own: SeatState | None) -> dict[str, int]:
    if not (own and own.plays_for_rating and state.ending.computer_rating) or own.voided:
        return {}
    before, after = state.ending.computer_rating
    return {"computer_rating": after, "computer_rating_change": after - before}


def _race(view: SeatView, players: Players, goal: int) -> list[RaceRow]:
    def percent(total: int) -> int:
        return min(max(100 * total // goal, 0), 100)

    rows = []
    for player, total, scored in zip(
        as_sides(players), view.totals, view.results[-1], strict=False
    ):
        before, now = percent(total - scored), percent(total)
        kept = min(before, now)
        rows.append(RaceRow(player, total, kept, now - kept, before - kept))
    return sorted(rows, key=lambda row: -row.total)


def _reason(seat: SeatState) -> str:
    if seat.came_late:
        return _("came late")
    is_usual = seat.reason in ("", PlacingReason.PLAYED_OUT)
    return "" if is_usual else str(PlacingReason(seat.reason).label)


def _order(row: ResultRow) -> tuple[int, int, int]:
    return row.place or 0, -row.total, row.player.side
