"""Finished rounds to look at again, and playing on from one of their positions."""

from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import MAX_LENGTH
from games import rummy
from games.common.errors import ActionError
from games.models import Kind, MoveRow, Source, Study, Table
from games.rummy.record import Record, read_record, replay, write_record
from games.tables import create, dealing, history, joining
from games.tables.create import TableSetup
from games.tables.locking import locked_table

MAX_MOVES = 10_000


def load_record(subject: Table | Study) -> Record:
    return (
        history.build_record(subject) if isinstance(subject, Table) else read_record(subject.text)
    )


def create_study(record: Record) -> Study:
    """Raises Unreadable, or ActionError if there is nothing to look at or too much."""
    if not record.rounds:
        raise rummy.Unreadable(rummy.Fault.NO_ROUND, line=1)
    if sum(len(recorded.moves) + 1 for recorded in record.rounds) > MAX_MOVES:
        raise ActionError(_("A record can have at most %(most)d moves here.") % {"most": MAX_MOVES})
    if refused := replay(record).refused:
        raise IllegalLine(refused.line, refused.illegal)
    names = tuple("".join(filter(str.isprintable, name))[:MAX_LENGTH] for name in record.names)
    return Study.objects.create(text=write_record(replace(record, names=names)))


class IllegalLine(Exception):
    def __init__(self, line: int, illegal: rummy.IllegalMove) -> None:
        self.line, self.illegal = line, illegal


@transaction.atomic
def try_again(
    player: User, record: Record, round_index: int, moves_made: int, seat: int, level: str
) -> Table:
    """A table at that position, with `player` in `seat` and computers in the others."""
    recorded, positions = record.rounds[round_index], replay(record).rounds[round_index]
    if positions[moves_made].game.round_over:
        raise ActionError(_("The round is over."))
    setup = TableSetup(record.rules, len(record.names))
    with locked_table(create.create_table(player, setup, seat, kind=Kind.TRY_AGAIN).pk) as table:
        joining.fill_with_computers(table, level)
        table.hold(rummy.Game(record.rules, positions[0].game.totals))
        dealing.open_round(table, recorded.deal)
        rows = []
        for mover, move, _line in recorded.moves[:moves_made]:
            table.advance(rummy.apply(table.game, mover, move))
            rows.append(
                MoveRow(
                    table=table,
                    number=table.version,
                    round=1,
                    seat=mover,
                    text=str(move),
                    by=Source.RECORD,
                )
            )
        MoveRow.objects.bulk_create(rows)
    return table
