"""Games typed one to a line: "24/12 2023 Anna 510, Bo 320" or "24/12 2023 Anna won, Bo"."""

import re
from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.common.forms import clean_line

from . import cells
from .reading import PastGame, PastReading, PastScore

LONGEST_DATE = 6  # words, as in "söndag den 24 december 2023 19:00"
LONGEST_LINE = 500

# A comma, or the space between a total and the next name where the line has no commas.
_BETWEEN_PLAYERS = re.compile(r"[,;]| (?:och|and|&) ", re.I)
_AFTER_A_TOTAL = re.compile(r"(?<=\d) (?=[^\W\d])(?!(?:p|poäng|points|vann|won)\b)", re.I)
_WON = re.compile(r" \(?(?:vann|won)\)?$|^(?:vinnare|winner):? ", re.I)
_BEAT = re.compile(r" (?:vann över|slog|beat) ", re.I)
_DASH = re.compile(r" [-–—] (?=[-−–]?\d)")
_TOTAL = re.compile(r"(.+?):? ((?:[-+−–] ?)?\d+(?: ?(?:p|poäng|points))?)", re.I)


def read_lines(lines: Iterable[str], reading: PastReading) -> None:
    year = None
    for number, written in enumerate(lines, start=1):
        line = clean_line(written[:LONGEST_LINE].replace("\t", ", "))
        where = _("Line %(number)d") % {"number": number}
        date, players = _split_off_date(line)
        heading_year = cells.find_year(line)
        try:
            if date:
                game = PastGame(where, cells.read_date(date, year), _scores(players, reading))
            elif re.search(r"\d|\b(vann|won)\b", line.replace(str(heading_year), "")):
                raise ValidationError(_("Begin the line with a date, such as 2023-12-24."))
        except ValidationError as error:
            reading.add_fault(where, error.messages[0])
            continue
        if date:
            reading.add_game(game)
        else:
            year = heading_year or year


def _split_off_date(line: str) -> tuple[str, str]:
    words = re.split(r" |(?<=[,;])", line)
    for count in range(LONGEST_DATE, 0, -1):
        if cells.is_date(date := " ".join(filter(None, words[:count])).rstrip(";")):
            return date, " ".join(words[count:]).lstrip(" ,;:-–")
    return "", line


def _scores(text: str, reading: PastReading) -> list[PastScore]:
    text = _BEAT.sub(" won, ", text)
    parts = [part.strip(" .") for part in _BETWEEN_PLAYERS.split(text) if part.strip(" .")]
    if not parts:
        raise ValidationError(_("Write who played after the date."))
    parts = parts if parts[1:] else _AFTER_A_TOTAL.split(parts[0])
    if all(map(_DASH.search, parts)):  # "Åsa - 510, Bo - 320" has no minus
        parts = [_DASH.sub(" ", part, count=1) for part in parts]
    has_winner = any(map(_WON.search, parts)) or not parts[1:]
    scores = []
    for part in parts:
        name, times_won = _WON.subn("", part)
        found = _TOTAL.fullmatch(name)
        scores.append(
            PastScore(
                reading.spell(cells.read_name(found[1] if found else name)),
                cells.read_number(found[2]) if found else None,
                (1 if times_won or not parts[1:] else 2) if has_winner else None,
            )
        )
    return scores
