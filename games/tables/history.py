"""Reading a table's move log, from which its snapshot and its record can be rebuilt."""

from collections import defaultdict

from games import rummy
from games.models import MoveRow, Table
from games.rummy.record import MoveLine, Record, RecordedRound, replay


def effective_moves(table: Table) -> list[MoveRow]:
    """The moves that were not taken back, in order."""
    rows = list(table.moves.order_by("number"))
    cancelled = {row.cancels for row in rows}
    return [row for row in rows if row.cancels is None and row.number not in cancelled]


def build_record(table: Table, *, running_round: bool = False) -> Record:
    """The finished rounds. With `running_round` it holds secrets that no page may show."""
    moves = defaultdict(list)
    for row in effective_moves(table):
        moves[row.round].append(MoveLine(row.seat, rummy.parse_move(row.text), row.number))
    rounds = table.rounds.order_by("number")
    if not running_round:
        rounds = rounds.filter(number__lte=0 if table.is_sealed else len(table.game.results))
    daily_proof = table.daily.proof if table.daily else None
    return Record(
        rummy.parse_rules(table.rules),
        tuple(seat.name for seat in table.seating),
        table.game.opening_scores,
        tuple(
            RecordedRound(r.deal, tuple(moves[r.number]), daily_proof or r.proof, r.number)
            for r in rounds
        ),
    )


def rebuild_game(table: Table) -> rummy.Game:
    return replay(build_record(table, running_round=True)).game
