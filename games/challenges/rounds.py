"""The one round that a challenge holds, as a record with no names."""

from dataclasses import replace
from functools import lru_cache

from games import rummy
from games.coach.luck import leads
from games.models import Challenge, Table
from games.rummy.record import Position, Record, read_record, replay, write_record
from games.tables import history


def fill_in(challenge: Challenge, table: Table) -> None:
    """Copy its round from the sender's table. Both then play it from equal totals."""
    recorded = history.build_record(table).rounds[challenge.round - 1]
    rules, seats = table.game.rules, table.game.seats
    alone = replace(recorded, proof=None, number=1)
    challenge.record = write_record(Record(rules, ("",) * seats, (0,) * seats, (alone,)))
    challenge.lead = lead_in(table, challenge.round, challenge.seat)
    challenge.had_hints = table.seating[challenge.seat - 1].took_hints


def lead_in(table: Table, number: int, seat: int) -> int:
    return round(leads(table.game.rules, table.game.results[number - 1])[seat - 1])


@lru_cache(maxsize=32)
def read(record: str) -> tuple[rummy.Deal, tuple[Position, ...]]:
    """Return a challenge's deal, and every position of the sender's round."""
    parsed = read_record(record)
    return parsed.rounds[0].deal, replay(parsed).rounds[0]
