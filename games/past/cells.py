"""Reading one cell: a name, a number or a date, as people write them in Swedish and English."""

import re
from contextlib import suppress
from datetime import date, datetime, time
from functools import lru_cache

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.dateparse import parse_datetime
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts import names
from games.models.club_game import WHOLE_GAME

from .reading import PastDate

FIRST_YEAR = 1900
NOON = time(12)  # for a date with no time, so that it is the same day for most readers

_MONTHS = [
    "jan",
    "feb",
    "mar",
    "apr",
    "maj|may",
    "jun",
    "jul",
    "aug",
    "sep",
    "okt|oct",
    "nov",
    "dec",
]
_DASHES = str.maketrans(dict.fromkeys("−–—‐‑", "-"))
_NUMBER = re.compile(r"([+-]?) ?(\d{1,5}|\d\d? \d{3})(?:[.,]00?)? ?(?:p|poäng|pts|points)?", re.I)
_WEEKDAY = re.compile(r"^(mån|tis|ons|tor|fre|lör|sön|mon|tue|wed|thu|fri|sat|sun)\w*[.,]* (den )?")
_TIME = re.compile(r",? (?:kl\.? \d\d?(?:[.:]\d\d)?|\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)$")
_YEAR = r"(?P<year>\d{4}|\d\d)"
_ORDINAL = r"(?P<day>\d\d?)(?:st|nd|rd|th|:e|:a|\.)?"
_CLEAR_DATES = [
    re.compile(pattern)
    for pattern in (
        r"(?P<year>\d{4})[-/. ](?P<month>\d\d?)[-/. ](?P<day>\d\d?)",
        r"(?P<year>\d\d)(?P<month>\d\d)(?P<day>\d\d)",
        rf"(?P<day>\d\d?)/(?P<month>\d\d?)(?:(?: ?- ?| '?){_YEAR})?",
        rf"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?{_YEAR}",
        rf"{_ORDINAL}[ -](?P<month>[a-z]{{3,9}})\.?(?:,?[ -]{_YEAR})?",
        rf"(?P<month>[a-z]{{3,9}})\.? {_ORDINAL}(?:,? {_YEAR})?",
    )
]
_EITHER_WAY = re.compile(r"(\d\d?)/(\d\d?)/(\d{4}|\d\d)|(\d\d?)-(\d\d?)-(\d{4})")
_SPREADSHEET_DAY = re.compile(r"[2-6]\d{4}")  # a date that has lost its format


def quote(text: str) -> str:
    return Truncator(text).chars(30)


def word(text: str) -> str:
    """Return a heading or a mark in the form that the lists of known words have."""
    return text.translate(_DASHES).casefold().strip(" .:*")


def read_name(text: str) -> str:
    # A CSV download guards a name that looks like a formula with an apostrophe.
    return names.clean_name(re.sub(r"^'(?=[=+@-])", "", text))


def read_weight(text: str) -> int:
    """Read the part of a whole game that our own download gives, such as 0.4. A blank is whole."""
    with suppress(ValueError, OverflowError):
        weight = round(float(text.replace(",", ".") or 1) * WHOLE_GAME)
        if 0 < weight <= WHOLE_GAME:
            return weight
    raise ValidationError(_("A game's weight is from 0.2 to 1, or blank."))


def as_number(text: str) -> int | None:
    plain = re.sub(r"^\((.*)\)$", r"-\1", text.translate(_DASHES).removeprefix("'"))
    found = _NUMBER.fullmatch(plain)
    return int(found[1] + found[2].replace(" ", "")) if found else None


def read_number(text: str) -> int:
    if (number := as_number(text)) is None:
        raise ValidationError(_("“%(text)s” is not a whole number.") % {"text": quote(text)})
    return number


def find_year(text: str) -> int | None:
    """Return the year in a heading such as "Femhundra 2023", if there is just one."""
    found = re.findall(r"\b(?:19|20)\d\d\b(?![-/–])", text)
    return int(found[0]) if len(found) == 1 and not re.search(r"\d[-/–]\d", text) else None


def is_date(text: str) -> bool:
    return bool(re.search(r"\D", text)) and any(_moments(text, FIRST_YEAR + 4))


def read_date(text: str, year: int | None) -> PastDate:
    """`year` is that of the nearest heading, for a date that has none."""
    possible = _moments(text, year)
    if not any(possible):
        if is_date(text) and not year:
            reason = _("“%(text)s” has no year.")
        else:
            reason = _("“%(text)s” is not a date. Write it as 2023-12-24.")
        raise ValidationError(reason % {"text": quote(text)})
    today = timezone.localdate()
    past = [m if m and m.year >= FIRST_YEAR and m.date() <= today else None for m in possible]
    if not any(past):
        raise ValidationError(
            _("“%(text)s” is not between 1900 and today.") % {"text": quote(text)}
        )
    return PastDate(*past)


@lru_cache(maxsize=64)  # the rows of one evening have the same date
def _moments(text: str, year: int | None) -> PastDate:
    plain = _WEEKDAY.sub("", text.translate(_DASHES).casefold()).rstrip(".:,")
    with suppress(ValueError, OverflowError):
        if moment := parse_datetime(plain.upper()):
            moment = timezone.localtime(moment) if moment.tzinfo else timezone.make_aware(moment)
            moment = _noon(moment.date()) if moment.time() == time() else moment
            return PastDate(moment, moment)
    plain = _TIME.sub("", plain)
    if _SPREADSHEET_DAY.fullmatch(plain):
        from openpyxl.utils.datetime import from_excel  # only here, as it takes 20 MB

        moment = _noon(from_excel(int(plain)).date())
        return PastDate(moment, moment)
    if found := _EITHER_WAY.fullmatch(plain):
        first, second, last = filter(None, found.groups())
        return PastDate(_day(last, second, first), _day(last, first, second))
    for pattern in _CLEAR_DATES:
        if (found := pattern.fullmatch(plain)) and (found["year"] or year):
            moment = _day(found["year"] or str(year), found["month"], found["day"])
            return PastDate(moment, moment)
    return PastDate(None, None)


def _day(year: str, month: str, day: str) -> datetime | None:
    named = [n for n, spellings in enumerate(_MONTHS, 1) if month[:3] in spellings.split("|")]
    try:
        full_year = datetime.strptime(year, "%y").year if len(year) == 2 else int(year)
        return _noon(date(full_year, named[0] if named else int(month), int(day)))
    except ValueError:
        return None


def _noon(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day, NOON))
