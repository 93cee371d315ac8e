"""The one door for moves: a person's, a computer's and the clock's."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import rummy
from games.models import Kind, MoveRow, Outcome, Seat, Source, Status, Table, quick
from games.rummy.shuffle import digest

from . import dealing, finish, lesson, log, schedule, seats
from .changes import changing
from .refusals import Refused, Stale

MOST_TIMEOUTS = 2


def play(table_id: int, seat: int, move: rummy.Move, seen: int, by: Source = Source.PERSON) -> None:
    """Make one move, or raise Refused or IllegalMove with nothing changed."""
    with changing(table_id) as table:
        _expect_play(table, seen)
        game = rummy.apply(table.game, seat, move)
        if table.kind == Kind.LESSON:
            lesson.expect(table.game, game)
        may_interrupt = by == Source.PERSON and isinstance(move, rummy.Call)
        if table.calls_until and timezone.now() < table.calls_until and not may_interrupt:
            raise Refused(_("Wait a moment: the discard can still be called."))
        _note_mover(table, table.seating[seat - 1], by, game.round_over or game.turn != seat)
        _write(table, seat, str(game.history[-1].move), by)
        table.advance(game)
        if game.round_over:
            finish.end_round(table)
        elif any(not caller.computer for caller in schedule.callers(table)):
            table.calls_until = table.moved_at + schedule.CALL_PAUSE


def _note_mover(table: Table, seat: Seat, by: Source, ends_turn: bool) -> None:
    if by == Source.PERSON:
        seats.take_back(seat)
    elif (seat, by) not in schedule.computers_to_ask(table):
        raise Stale  # its owner came back while the computer thought
    elif by == Source.CLOCK and ends_turn:
        seat.timeouts += 1
        seat.stand_in = seat.timeouts >= MOST_TIMEOUTS
        seat.save()


def can_undo(view: rummy.SeatView) -> bool:
    """A draw has shown a hidden card, and a discard or a call has let others in."""
    if not (view.on_turn and view.step is rummy.Step.PLAY and view.history):
        return False
    return isinstance(view.history[-1].move, rummy.Take | rummy.Lay | rummy.Add)


def undo(table_id: int, seat: int, seen: int) -> None:
    with changing(table_id) as table:
        _expect_play(table, seen)
        if not can_undo(rummy.seat_view(table.game, seat)):
            raise Refused(_("You can only undo your own take, meld or add within your turn."))
        _write(table, seat, "undo", Source.PERSON, cancels=log.standing_moves(table)[-1].number)
        table.advance(log.rebuilt(table))


def ready(table_id: int, seat_number: int, randomness: str = "") -> None:
    """Say that a seat has seen the summary. The last one to do so deals."""
    with changing(table_id) as table:
        if table.status != Status.BETWEEN_ROUNDS:
            raise Refused(_("There is no new round to wait for just now."))
        seat = table.seating[seat_number - 1]
        seat.ready = True
        seats.take_back(seat)
        dealing.contribute(seat, randomness)
        seat.save()
        if schedule.may_deal(table):
            dealing.deal(table)


def contribute(table_id: int, seat_number: int, commitment: str, randomness: str) -> None:
    """A browser's part in the next shuffle, sent as soon as it has seen the seed's digest."""
    with transaction.atomic():
        table = Table.objects.select_for_update().get(pk=table_id)
        if commitment == digest(table.next_seed):
            dealing.contribute(table.seating[seat_number - 1], randomness)


def note_hint(table_id: int, seat_number: int) -> None:
    with changing(table_id) as table:
        seat = table.seating[seat_number - 1]
        seat.took_hints = True
        seat.save()


def _expect_play(table: Table, seen: int) -> None:
    if table.status == Status.WAITING:
        raise Refused(_("The game has not started yet."))
    if table.status == Status.FINISHED:
        raise Refused(_("The game is over."))
    if table.daily_id and not table.is_sealed:
        raise Refused(Outcome.TOO_LATE.label)
    if table.paused:
        raise Refused(_("The game is paused."))
    if table.version != seen:
        raise Stale


def _write(table: Table, seat: int, text: str, by: Source, cancels: int | None = None) -> None:
    row = MoveRow(table_id=table.pk, number=table.version + 1, round=table.game.round_number)
    row.seat, row.text, row.by, row.cancels = seat, text, by, cancels
    quick.insert(row)
