"""The two shapes of a table of results: a row for each game, or one for each player in each."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import timedelta
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models.club_game import WHOLE_GAME

from . import cells
from .headers import SUMS, Header, Heading, SheetRow, as_header
from .reading import MAX_FAULTS, PastDate, PastGame, PastReading, PastScore

T = TypeVar("T")

AWAY = {"", "-", "--", "borta", "away", "n/a", "sjuk"}
TOOK_PART, WON, NO = {"x", "ja", "yes", "✓"}, {"vann", "vinst", "won", "win"}, {"nej", "no"}
_LIKE_A_NUMBER = re.compile(r"[-−+]?\d[\d.,eE+ ]*-?")
MOST_OF_A_YEAR = timedelta(days=300)
_BETWEEN_NAMES = re.compile(r"\s*(?:[,;&+/]| och | and )\s*")


def read_table(
    header: Header, rows: Iterable[SheetRow], reading: PastReading, sheet: str, year: int | None
) -> None:
    """Read the rows below a header. A later header, as for a new year, takes its place."""
    table = _shape_of(header)(header, reading, sheet, year)
    for row in rows:
        is_dated = any(map(str.isdigit, table.text(row, Heading.DATE)))
        if not is_dated and (header_again := as_header(row)):
            table.finish()
            table = _shape_of(header_again)(header_again, reading, sheet, table.year)
        else:
            table.read_row(row)
    table.finish()


def _shape_of(header: Header) -> type["ResultTable"]:
    return RowForEachPlayer if header.has_row_for_each_player else RowForEachGame


class ResultTable:
    """What the shapes share: dates, headings between the games, and rows of sums."""

    def __init__(self, header: Header, reading: PastReading, sheet: str, year: int | None) -> None:
        self.header, self.reading, self.sheet, self.year = header, reading, sheet, year
        self.dated_row: SheetRow | None = None  # whose date has not been read yet
        self.date: PastDate | None = None
        self.doubt = ""  # about that date

    def text(self, row: SheetRow, heading: Heading) -> str:
        return row.cells.get(self.header.columns.get(heading, 0), "")

    def where(self, row: SheetRow, column: int | Heading = Heading.DATE) -> str:
        from openpyxl.utils import get_column_letter  # only here, as it takes 20 MB

        letter = get_column_letter(
            self.header.columns[column] if isinstance(column, Heading) else column
        )
        cell = _("Row %(row)d, column %(column)s") % {"row": row.number, "column": letter}
        sheet = _("Sheet %(name)s") % {"name": self.sheet}
        return f"{sheet} · {cell}" if self.sheet else cell

    def read(self, row: SheetRow, column: int, reader: Callable[[str], T]) -> T | None:
        try:
            return reader(row.cells.get(column, ""))
        except ValidationError as error:
            self.reading.add_fault(self.where(row, column), error.messages[0])
            return None

    def read_row(self, row: SheetRow) -> None:
        first, written = next(iter(row.cells.values())), self.text(row, Heading.DATE)
        is_alone = len(row.cells) == 1 and not cells.is_date(first)
        if is_alone and min(row.cells) <= self.header.columns[Heading.DATE]:
            if year := cells.find_year(first):
                self.year, self.date = year, None
            return
        if not cells.is_date(written) and SUMS & set(map(cells.word, first.split())):
            self.start_sums()
            return
        if written:
            self.dated_row = row
        self.read_scores(row)

    def read_date(self) -> PastDate | None:
        """Read the latest date once a game needs it, as coming Sundays may be filled in."""
        if row := self.dated_row:
            column, self.dated_row = self.header.columns[Heading.DATE], None
            self.date = self.read(row, column, self._date_after_the_last)
        return self.date

    def _date_after_the_last(self, text: str) -> PastDate:
        """Read a date. With no year, 2/1 after 30/12 is in the next one."""
        last = self.date and self.date.day_first
        year = self.year or (last.year if last else None)
        date, self.doubt = cells.read_date(text, year), ""
        if not (year and date.day_first):
            return date
        if last and last - date.day_first > MOST_OF_A_YEAR:
            with suppress(ValidationError):
                if (later := cells.read_date(text, year + 1)) != date:
                    self.doubt = _("The date has no year, and was read as in the next one.")
                    return later
        if self.year and self.year != date.day_first.year == timezone.localdate().year:
            self.doubt = _("The date is of this year, but its heading has another.")
        return date

    def add_game(self, row: SheetRow, scores: list[PastScore], doubt: str = "") -> None:
        """A row with no date is of the same day as the one above."""
        if date := self.read_date():
            weight = self.read(row, self.header.columns.get(Heading.WEIGHT, 0), cells.read_weight)
            self.reading.add_game(
                PastGame(self.where(row), date, scores, doubt or self.doubt, weight or WHOLE_GAME)
            )
        elif not self.reading.faults:
            self.reading.add_fault(self.where(row), _("The game has no date."))

    def name_in(self, row: SheetRow, column: int) -> str:
        name = self.read(row, column, cells.read_name)
        return self.reading.spell(name) if name else ""

    def start_sums(self) -> None:
        """Note that a row of sums has come."""

    def read_scores(self, row: SheetRow) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        raise NotImplementedError


class RowForEachGame(ResultTable):
    def __init__(self, header: Header, reading: PastReading, sheet: str, year: int | None) -> None:
        super().__init__(header, reading, sheet, year)
        self.players: dict[int, str] = {}  # the columns that have shown a result
        self.words: dict[int, list[SheetRow]] = defaultdict(list)  # rows with other text in one
        self.sums: Counter[int] = Counter()
        self.latest_sums: Counter[int] = Counter()  # since the last row of sums
        self.games_summed = 0

    def start_sums(self) -> None:
        self.latest_sums.clear()

    def read_scores(self, row: SheetRow) -> None:
        written = {c: text for c, text in row.cells.items() if c in self.header.others}
        totals = {c: n for c, text in written.items() if (n := cells.as_number(text)) is not None}
        is_sum = self.games_summed > 1 and Counter(totals) in (self.sums, self.latest_sums)
        if totals and is_sum and not self.text(row, Heading.DATE):
            self.start_sums()
            return
        self.sums.update(totals)
        self.latest_sums.update(totals)
        self.games_summed += bool(totals)

        scores = dict.fromkeys(self.names_in(row, Heading.PLAYER))
        winners = []
        for column, text in written.items():
            if column in totals or cells.word(text) in TOOK_PART | WON:
                if column not in self.players:
                    self.players[column] = self.name_in(self.header.row, column)
                name = self.players[column]
                if name and scores.get(name) is not None:
                    reason = _("%(name)s is in the game twice.") % {"name": name}
                    self.reading.add_fault(self.where(row, column), reason)
                scores[name] = totals.get(column)
                winners += [name] if cells.word(text) in WON else []
            elif _LIKE_A_NUMBER.fullmatch(text):
                self.read(row, column, cells.read_number)
            elif cells.word(text) not in AWAY and len(self.words[column]) < MAX_FAULTS:
                self.words[column].append(row)
        winners += self.names_in(row, Heading.WINNER)
        has_totals = any(total is not None for total in scores.values())
        for name in winners:
            if name not in scores and has_totals:
                reason = _("%(name)s has no total in this row.") % {"name": name}
                self.reading.add_fault(self.where(row, Heading.WINNER), reason)
            scores.setdefault(name)
        if scores:
            best = max(filter(None, scores.values()), default=0)
            is_odd = has_totals and any((scores[name] or 0) < best for name in winners)
            doubt = _("The winner does not have the highest total.") if is_odd else ""
            self.add_game(row, [_score(name, scores, winners) for name in scores], doubt)

    def names_in(self, row: SheetRow, heading: Heading) -> list[str]:
        text = self.text(row, heading)
        if cells.word(text) in AWAY:
            return []
        column, parts = self.header.columns[heading], filter(None, _BETWEEN_NAMES.split(text))
        return [self.name_in(SheetRow(row.number, {column: part}), column) for part in parts]

    def finish(self) -> None:
        """A column with words alone holds remarks. In a player's, each word is a fault."""
        for column, rows in self.words.items():
            for row in rows if column in self.players else ():
                self.read(row, column, cells.read_number)
            if column not in self.players:
                self.reading.unread.append(cells.quote(self.header.others[column]))


def _score(name: str, totals: dict[str, int | None], winners: list[str]) -> PastScore:
    """A named winner comes first, and the others by their totals."""
    own = totals[name]
    if not winners or name in winners:
        return PastScore(name, own, 1 if winners else None)
    others = [total for other, total in totals.items() if other not in winners]
    ahead = sum(own is not None and total is not None and total > own for total in others)
    return PastScore(name, own, 2 + ahead)


class RowForEachPlayer(ResultTable):
    def __init__(self, header: Header, reading: PastReading, sheet: str, year: int | None) -> None:
        super().__init__(header, reading, sheet, year)
        self.games: dict[tuple[PastDate | None, str | int], list[PastScore]] = {}
        self.seen: Counter[tuple[PastDate | None, str]] = Counter()
        self.first_game = len(reading.games)
        self.label = ""

    def read_scores(self, row: SheetRow) -> None:
        total, place = self.text(row, Heading.TOTAL), self.text(row, Heading.PLACE)
        if not self.text(row, Heading.PLAYER) and not self.text(row, Heading.DATE):
            return  # a sum
        if cells.word(total) in AWAY and cells.as_number(place) is None:
            return
        columns = self.header.columns
        score = PastScore(
            self.name_in(row, columns[Heading.PLAYER]),
            self.read(row, columns[Heading.TOTAL], cells.read_number) if total else None,
            cells.as_number(place),  # "Plats" may also be where they played
            cells.word(self.text(row, Heading.COUNTS)) not in NO,
        )
        # With no column for the game, a player's second row of a day is in its second game.
        date = self.read_date()
        self.seen[date, score.name] += 1
        if label := self.text(row, Heading.GAME):
            self.label = str(cells.as_number(label) or label)
        key = date, self.label or self.seen[date, score.name]
        if key not in self.games:
            self.games[key] = []
            self.add_game(row, self.games[key])
        self.games[key].append(score)

    def finish(self) -> None:
        """Without that column, a day's games can be told apart only if all played in each."""
        players: dict[PastDate, set[str]] = {}
        for game in self.reading.games[self.first_game :] if not self.label else ():
            names = {score.name for score in game.scores}
            if players.setdefault(game.date, names) != names:
                reason = _("It is not clear which rows are one game. Add a column “Game”.")
                self.reading.add_fault(game.where, reason)
