"""The one door for moves: a person's, a computer's and the clock's."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games import rummy
from games.models import Kind, Source, Status, Table

from . import dealing, finish, lesson, log, schedule
from .changes import changing
from .refusals import Refused, Stale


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
        _write(table, seat, str(game.history[-1].move), by)
        table.advance(game)
        if game.round_over:
            finish.end_round(table)
        elif any(not caller.level for caller in schedule.callers(table)):
            table.calls_until = table.moved_at + schedule.CALL_PAUSE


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
        dealing.contribute(seat, randomness)
        seat.save()
        if all(person.ready for person in table.people):
            dealing.deal(table)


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
    if table.version != seen:
        raise Stale


def _write(table: Table, seat: int, text: str, by: Source, cancels: int | None = None) -> None:
    table.moves.create(
        number=table.version + 1,
        round=table.game.round_number,
        seat=seat,
        text=text,
        by=by,
        cancels=cancels,
    )
