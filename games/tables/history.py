"""Reading a table's move log, from which its snapshot and its record can be rebuilt."""

from collections import defaultdict
from functools import lru_cache

from django.db.models import QuerySet

from games import rummy
from games.models import MoveRow, Table
from games.rummy.record import MoveLine, Record, RecordedRound

from .kinds import kind_of

_parse_move = lru_cache(maxsize=4096)(rummy.parse_move)


def effective_moves(log: QuerySet[MoveRow]) -> dict[int, list[MoveLine]]:
    """The moves that were not taken back, by round and in order. A move's line is its number."""
    rows = log.order_by("number").values_list("cancels", "number", "round", "seat", "text")
    cancelled, moves = {row[0] for row in rows}, defaultdict(list)
    for cancels, number, round_number, seat, text in rows:
        if cancels is None and number not in cancelled:
            moves[round_number].append(MoveLine(seat, _parse_move(text), number))
    return moves


def shown_rounds(table: Table) -> int:
    """How many rounds anyone may look at."""
    return 0 if kind_of(table).is_sealed(table) else len(table.game.results)


def build_record(table: Table, *, running_round: bool = False) -> Record:
    """The finished rounds. With `running_round` it holds secrets that no page may show."""
    moves = effective_moves(table.moves.all())
    rounds = table.rounds.order_by("number")
    if not running_round:
        rounds = rounds.filter(number__lte=shown_rounds(table))
    proof = kind_of(table).proof(table)
    return Record(
        rummy.parse_rules(table.rules),
        tuple(seat.name for seat in table.seating),
        table.game.opening_scores,
        tuple(
            RecordedRound(
                r.deal,
                tuple(moves[r.number]),
                proof or r.proof,
                r.number + table.first_round - 1,
            )
            for r in rounds
        ),
    )


def before_last_move(table: Table) -> tuple[rummy.Game, int]:
    """The running round without its last move, and that move's number."""
    number = table.game.round_number
    *earlier, last = effective_moves(table.moves.filter(round=number))[number]
    game = rummy.open_round(table.game, table.rounds.get(number=number).deal)
    for seat, move, _ in earlier:
        game = rummy.apply(game, seat, move)
    return game, last.line


def last_finished_round(table: Table) -> rummy.Game:
    """Return the game as it stood when the round before the running one had ended."""
    number = len(table.game.results)
    before = rummy.Game(table.game.rules, table.game.opening_scores, table.game.results[:-1])
    game = rummy.open_round(before, table.rounds.get(number=number).deal)
    for seat, move, _ in effective_moves(table.moves.filter(round=number))[number]:
        game = rummy.apply(game, seat, move)
    return game
