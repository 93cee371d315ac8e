"""Finding a table's header, and what each of its columns holds."""

from collections.abc import Sequence
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from . import cells

SUMS = {"summa", "sum", "total", "totalt", "snitt", "medel", "average", "vinster", "wins", "antal"}


class Heading(Enum):
    DATE = "datum|date|speldatum|speldag|dag|day|när|when"
    GAME = "parti|game|spel|match|nr|no|#|parti nr|game no|omgång"
    PLAYER = "spelare|player|players|namn|name|deltagare"
    TOTAL = "poäng|points|score|resultat|result|slutpoäng|summa|sum|total|totalt"
    PLACE = "placering|place|plats|rank|position"
    WINNER = "vinnare|winner|segrare|vann|won"
    COUNTS = "räknas i serien|counts in the league"
    WEIGHT = "vikt|weight"
    OTHER = "år|year|månad|month|vecka|week|tid|time|snitt|medel|average|omgångar|rounds"


_HEADINGS = {word: heading for heading in Heading for word in heading.value.split("|")}


class SheetRow(NamedTuple):
    number: int
    cells: dict[int, str]  # those that are not blank, by column from 1


class Header(NamedTuple):
    row: SheetRow
    columns: dict[Heading, int]
    others: dict[int, str]  # the columns with no known heading, which may be players'

    @property
    def has_row_for_each_player(self) -> bool:
        return Heading.PLAYER in self.columns and bool(
            self.columns.keys() & {Heading.TOTAL, Heading.PLACE}
        )


def as_header(row: SheetRow, date_column: int | None = None) -> Header | None:
    """Return the row as a header, if it has a heading for the date or `date_column` is known."""
    known = {column: _HEADINGS.get(cells.word(text)) for column, text in row.cells.items()}
    # Of "Dag" and "Datum" the first is the weekday, or a man's name.
    if any(cells.word(text) in ("datum", "date") for text in row.cells.values()):
        known |= {c: None for c, text in row.cells.items() if cells.word(text) in ("dag", "day")}
    columns = {heading: column for column, heading in reversed(known.items()) if heading}
    if date_column:
        columns.setdefault(Heading.DATE, date_column)
    has_figures = any(
        cells.as_number(t) is not None or cells.is_date(t) for t in row.cells.values()
    )
    if Heading.DATE not in columns or len(row.cells) < 2 or has_figures:
        return None
    others = {c: row.cells[c] for c in known if not known[c] and c != columns[Heading.DATE]}
    return Header(row, columns, others)


def find_header(rows: Sequence[SheetRow]) -> Header | None:
    """Find the row that names the date's column, or else the one above the first date."""
    for row in rows:
        if header := as_header(row):
            return header
    for above, row in pairwise(rows):
        dates = [column for column, text in row.cells.items() if cells.is_date(text)]
        has_totals = any(cells.as_number(text) is not None for text in row.cells.values())
        if dates and has_totals and (header := as_header(above, dates[0])):
            return header
    return None
