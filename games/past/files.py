"""Reading old games from a workbook, a text file or pasted text."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO, StringIO
from itertools import chain, islice
from zipfile import ZipFile, is_zipfile

import webencodings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.common.forms import clean_line
from games.rummy.record.lines import AS_WINDOWS_1252

from . import cells
from .headers import SheetRow, find_header
from .lines import read_lines
from .reading import MAX_NAMES, PastReading
from .shapes import read_table

MB = 1024 * 1024
HEADER_WITHIN = 30  # rows that are not empty
MAX_ROWS, MAX_COLUMNS = 200_000, MAX_NAMES + 10
LONGEST_CELL = 300
# Unpacked. The sheets are read row by row, but texts and styles are held in memory.
MAX_SHEETS_SIZE, MAX_HELD_SIZE = 64 * MB, 2 * MB


def read_file(data: bytes) -> PastReading:
    if is_zipfile(BytesIO(data)):
        return _read_workbook(data)
    text: str = webencodings.decode(data, "utf-8", errors=AS_WINDOWS_1252)[0]
    if "\0" in text:
        raise ValidationError(_unreadable())
    return read_text(text)


def read_text(text: str) -> PastReading:
    """Read a table with any of the usual separators, or else a game from each line."""
    reading = PastReading()
    if max(text.count("\n"), text.count("\r")) > MAX_ROWS:
        raise ValidationError(_too_large())
    try:
        tables = (csv.reader(StringIO(text, newline=None), delimiter=sign) for sign in "\t;,")
        if not any(_read_sheet(table, reading) for table in tables):
            read_lines(StringIO(text, newline=None), reading)
    except csv.Error:
        raise ValidationError(_unreadable()) from None
    reading.finish()
    return reading


def _read_workbook(data: bytes) -> PastReading:
    import openpyxl  # only here, as it takes 20 MB

    reading = PastReading()
    try:
        _check_size(ZipFile(BytesIO(data)))
        sheets = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True).worksheets
        for sheet in sheets:
            sheet.reset_dimensions()  # some programs write the wrong ones
            rows = sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True)
            title = cells.quote(clean_line(sheet.title))
            if not _read_sheet(rows, reading, title if sheets[1:] else "", cells.find_year(title)):
                reading.unread.append(title)
    except ValidationError:
        raise
    except Exception:  # openpyxl lets the errors of zip and XML through, and has many of its own
        raise ValidationError(_unreadable()) from None
    reading.finish()
    return reading


def _check_size(archive: ZipFile) -> None:
    parts = [part for part in archive.infolist() if "/media/" not in part.filename]
    in_sheets = sum(part.file_size for part in parts if "/worksheets/" in part.filename)
    held = sum(part.file_size for part in parts) - in_sheets
    if in_sheets > MAX_SHEETS_SIZE or held > MAX_HELD_SIZE:
        raise ValidationError(_too_large())


def _read_sheet(
    values: Iterable[Sequence[object]],
    reading: PastReading,
    sheet: str = "",
    year: int | None = None,
) -> bool:
    """Read a table into `reading`, or return False if it has no header."""
    rows = _rows(values, reading)
    first = list(islice(rows, HEADER_WITHIN))
    if (header := find_header(first)) is None:
        return False
    below = first.index(header.row) + 1
    for title in first[: below - 1]:
        year = cells.find_year(" ".join(title.cells.values())) or year
    read_table(header, chain(first[below:], rows), reading, sheet, year)
    return True


def _rows(values: Iterable[Sequence[object]], reading: PastReading) -> Iterator[SheetRow]:
    """Yield the rows that are not empty, with each value as text."""
    for number, row in enumerate(values, start=1):
        reading.rows_read += 1
        if reading.rows_read > MAX_ROWS:
            raise ValidationError(_too_large())
        filled = ((n, value) for n, value in enumerate(row[:MAX_COLUMNS], 1) if value is not None)
        texts = {n: text for n, value in filled if (text := clean_line(str(value)[:LONGEST_CELL]))}
        if texts:
            yield SheetRow(number, texts)


def _too_large() -> str:
    return _("That file holds too much. Copy the results alone to a new one.")


def _unreadable() -> str:
    return _("That file cannot be read. Save it as .xlsx or .csv, or paste its cells.")
