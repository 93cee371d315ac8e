"""Storing a record to look at, and playing on from one of a record's positions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import MAX_LENGTH
from games import rummy
from games.common.errors import ActionError
from games.models import MoveRow, Source, Study, Table
from games.rummy.record import RecordedRound, write_record
from games.rummy.record.lines import Line, meaningful_lines
from games.rummy.record.reading import read_lines
from games.rummy.state import Event
from games.tables import create, dealing, joining
from games.tables.create import TableSetup
from games.tables.locking import locked_table

from . import playback
from .kinds import TryAgainKind

MAX_ROUNDS, MAX_ROUND_MOVES, MAX_MOVES = 100, 1000, 10_000


class IllegalLine(Exception):
    def __init__(self, line: int, illegal: rummy.IllegalMove) -> None:
        self.line, self.illegal = line, illegal


def create_study(text: str) -> Study:
    """Raises Unreadable, IllegalLine, or ActionError if there is too much to look at."""
    record = read_lines(_within_limits(meaningful_lines(text)))
    if not record.rounds:
        raise rummy.Unreadable(rummy.Fault.NO_ROUND, line=1)
    if refused := playback.first_refusal(record):
        raise IllegalLine(*refused)
    names = tuple("".join(filter(str.isprintable, name))[:MAX_LENGTH] for name in record.names)
    return Study.objects.create(text=write_record(replace(record, names=names)))


def _within_limits(lines: Iterable[Line]) -> Iterator[Line]:
    """Stops at the first line past a limit, so that the rest is never read."""
    rounds = moves = in_round = 0
    for line in lines:
        if line.key == "round":
            rounds, in_round = rounds + 1, 0
        elif line.key == "move":
            moves, in_round = moves + 1, in_round + 1
        if rounds > MAX_ROUNDS:
            refusal, most = _("A record can have at most %(most)d rounds here."), MAX_ROUNDS
        elif moves > MAX_MOVES:
            refusal, most = _("A record can have at most %(most)d moves here."), MAX_MOVES
        elif in_round > MAX_ROUND_MOVES:
            refusal, most = _("A round can have at most %(most)d moves here."), MAX_ROUND_MOVES
        else:
            yield line
            continue
        raise ActionError(refusal % {"most": most})


@transaction.atomic
def try_again(
    player: User,
    recorded: RecordedRound,
    game: rummy.Game,
    seat: int,
    level: int,
    computer_names: Sequence[str] = (),
) -> Table:
    """A table at `game`, a position of that round, with computers in the other seats."""
    if game.round_over:
        raise ActionError(_("The round is over."))
    setup = TableSetup(game.rules, game.seats)
    first_round = max(recorded.number, 1)
    new = create.create_table(player, setup, seat, kind=TryAgainKind.name, first_round=first_round)
    with locked_table(new.pk) as table:
        joining.fill_with_computers(table, level, computer_names)
        table.hold(rummy.Game(game.rules, game.opening_scores))
        dealing.open_round(table, recorded.deal)
        _copy_moves(table, game.history)
        table.hold(game)
    return table


def _copy_moves(table: Table, events: Sequence[Event]) -> None:
    same = {"table": table, "round": 1, "by": Source.RECORD}
    MoveRow.objects.bulk_create(
        MoveRow(number=number, seat=event.seat, text=str(event.move), **same)
        for number, event in enumerate(events, start=table.version + 1)
    )
    table.version += len(events)
