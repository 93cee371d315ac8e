"""A table's terms: its rules, its length, its clock, and whether it is rated or a friendly.

When they change, each seat keeps the terms that its owner sat down to. The deal waits until the
owner has accepted the change, or their page has shown it for `clocks.READING_TIME`.
"""

from typing import NamedTuple

from django.utils import timezone

from games import rummy
from games.models import Seat, Status, Table
from games.rummy.shuffle import digest

from . import clocks
from .locking import locked_table


class Terms(NamedTuple):
    rules: rummy.Rules
    clock: int
    rated: bool
    is_friendly: bool
    deals: int | None

    @classmethod
    def parse(cls, text: str) -> "Terms":
        """Read what `Table.terms` wrote."""
        rules, clock, marks = text.split(";")
        deals = next((int(mark) for mark in marks.split() if mark.isdigit()), None)
        return cls(
            rummy.parse_rules(rules), int(clock), "rated" in marks, "friendly" in marks, deals
        )


def fingerprint(terms: str) -> str:
    """What a form carries, to say which terms its page showed."""
    return digest(terms)[:16]


def note_change(table: Table, seat: Seat, former: str) -> None:
    """Keep with the seat the terms that its owner last knew: the `former`, or older ones."""
    if former != table.terms:
        known = seat.former_terms if clocks.is_unaware(seat) else former
        seat.former_terms, seat.told_at = "" if known == table.terms else known, None
        seat.save()
        table.moved_at = timezone.now()


def acknowledge(table_id: int, number: int, shown: str, *, accepts: bool) -> None:
    """Note that a page shows the terms with the fingerprint `shown`, or that they are accepted."""
    with locked_table(table_id) as table:
        if table.status == Status.WAITING and shown == fingerprint(table.terms):
            seat = table.seating[number - 1]
            if accepts:
                seat.former_terms, seat.told_at = "", None
            seat.note_terms_shown()
            seat.save()
