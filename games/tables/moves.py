"""Every move is made here: a person's, a computer's and the clock's."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import rummy
from games.common.errors import ActionError, StaleVersionError
from games.models import MoveRow, Seat, Source, Table
from games.models.seat import SeatStatus
from games.rummy.judge import check
from games.rummy.shuffle import digest
from games.rummy.stacked import as_shown

from . import clocks, dealing, events, history, offers, presence, results, votes
from .kinds import kind_of
from .locking import locked_table
from .state import build_state

MAX_TIMEOUTS = 2


def make_move(
    table_id: int,
    seat: int,
    move: rummy.Move,
    version: int,
    by: Source = Source.PERSON,
    level: int = 0,
) -> None:
    """Make one move, or raise ActionError or IllegalMove with nothing changed.

    `level` is that of the computer player that chose it.
    """
    with locked_table(table_id) as table:
        _check_can_move(table, seat, version, by)
        if by == Source.PERSON and isinstance(move, rummy.Take):
            # Or the answer to a take that names a covered card would tell whether it is there.
            check(as_shown(rummy.seat_view(table.game, seat)), move)
        game = rummy.apply(table.game, seat, move)
        kind_of(table).check_move(table.game, game)
        may_interrupt = by == Source.PERSON and isinstance(move, rummy.Call)
        if table.calls_until and timezone.now() < table.calls_until and not may_interrupt:
            raise ActionError(_("Wait a moment: someone may still call Rummy."))
        _update_mover(table, table.seating[seat - 1], by, game.round_over or game.turn != seat)
        _note_fallback(table.seating[seat - 1], level)
        _log_move(table, seat, str(game.history[-1].move), by)
        table.advance(game)
        if game.round_over:
            results.end_round(table)
        elif any(not table.holder_of(caller).computer for caller in clocks.rummy_callers(table)):
            table.calls_until = table.moved_at + clocks.CALL_PAUSE
        votes.count_votes(table)  # a timeout may have left fewer to ask


def _update_mover(table: Table, mover: Seat, by: Source, ends_turn: bool) -> None:
    seat = table.holder_of(mover)
    if by == Source.PERSON:
        presence.mark_present(seat)
        if seat.missed_turn:
            seat.missed_turn = False
            seat.save(update_fields=["missed_turn"])
    elif (mover, by) not in clocks.computers_to_ask(table):
        raise StaleVersionError  # its owner came back while the computer thought
    elif by == Source.CLOCK and ends_turn:
        seat.timeouts, seat.missed_turn = seat.timeouts + 1, True
        if seat.timeouts >= MAX_TIMEOUTS:
            seat.change_state(SeatStatus.ABSENT)
        seat.save()
        events.announce(events.turn_missed, table, seat=seat)


def _note_fallback(seat: Seat, level: int) -> None:
    if 0 < level < (seat.fallback_level or seat.level):
        seat.fallback_level = level
        seat.save(update_fields=["fallback_level"])


def why_not_undo(view: rummy.SeatView) -> str:
    """Allow a take, meld or add of this turn. A draw or a gamble has shown a hidden card."""
    is_playing = view.on_turn and view.step is rummy.Step.PLAY and view.history
    last = view.history[-1].move if is_playing else None
    if isinstance(last, rummy.Take) and view.rules.gamble:
        return gettext_noop("At this table, what you take from the discard pile stays taken.")
    if isinstance(last, rummy.Take | rummy.Lay | rummy.Add):
        return ""
    return gettext_noop("You can only undo cards that you took or laid out this turn.")


def undo(table_id: int, seat: int, version: int) -> None:
    with locked_table(table_id) as table:
        _check_can_move(table, seat, version, Source.PERSON)
        if not kind_of(table).offers_undo:
            raise ActionError(_("Moves cannot be undone at this table."))
        offers.require(why_not_undo(rummy.seat_view(table.game, seat)))
        game, number = history.before_last_move(table)
        _log_move(table, seat, "undo", Source.PERSON, cancels=number)
        table.advance(game)
        if (mover := table.seating[seat - 1]).plays_for_rating:
            mover.plays_for_rating = False
            mover.save(update_fields=["plays_for_rating"])


def mark_ready(
    table_id: int, seat_number: int, randomness: str = "", version: int | None = None
) -> None:
    """Say that a seat has seen the summary. The last one to do so deals."""
    with locked_table(table_id) as table:
        state = build_state(table)
        offers.require(offers.why_not_ready(state, state.seats[seat_number - 1]))
        if version not in (None, table.version):  # it was for an earlier round
            raise StaleVersionError
        seat = table.seating[seat_number - 1]
        seat.ready = True
        presence.mark_present(seat)
        dealing.set_randomness(seat, randomness)
        seat.save()
        if clocks.may_deal(table):
            dealing.deal_round(table)


def submit_randomness(table_id: int, seat_number: int, commitment: str, randomness: str) -> None:
    """A browser's part in the next shuffle, sent as soon as it has seen the seed's digest."""
    with transaction.atomic():
        table = Table.objects.select_for_update().get(pk=table_id)
        if commitment == digest(table.next_seed):
            dealing.set_randomness(table.seating[seat_number - 1], randomness)


def mark_hinted(table_id: int, seat_number: int) -> None:
    with locked_table(table_id) as table:
        seat = table.seating[seat_number - 1]
        seat.took_hints, seat.plays_for_rating = True, False
        seat.save()


def _check_can_move(table: Table, seat: int, version: int, by: Source) -> None:
    if by == Source.PERSON:  # a computer's move is checked against `clocks.computers_to_ask`
        offers.require(offers.why_not_play(table, table.seating[seat - 1]))
    if table.version != version:
        raise StaleVersionError


def _log_move(table: Table, seat: int, text: str, by: Source, cancels: int | None = None) -> None:
    number, round_number = table.version + 1, table.game.round_number
    MoveRow.objects.create(
        table=table, number=number, round=round_number, seat=seat, text=text, by=by, cancels=cancels
    )
