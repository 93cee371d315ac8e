"""Old games as they were written down, before their names are matched to members."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import names
from games.models.club_game import WHOLE_GAME
from games.rummy.rules import SEATS

MAX_GAMES, MAX_NAMES, MAX_FAULTS = 20_000, 200, 10


class PastDate(NamedTuple):
    """The two ways to read a date such as 01/02/2024. One that is impossible is None."""

    day_first: datetime | None
    month_first: datetime | None


class PastScore(NamedTuple):
    name: str
    total: int | None = None
    place: int | None = None  # which goes before the total, if everyone has one
    counts: bool = True


class PastGame(NamedTuple):
    where: str  # its date's cell or its line, for a message
    date: PastDate
    scores: list[PastScore]
    doubt: str = ""  # why it may have been misread
    weight: int = WHOLE_GAME


@dataclass
class PastReading:
    """What a file held. Each limit is checked as it grows, so that a huge one is refused early."""

    games: list[PastGame] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # the columns and sheets that hold no results
    rows_read: int = 0
    spellings: dict[str, str] = field(default_factory=dict)  # the first of each name, by its key

    def add_game(self, game: PastGame) -> None:
        self.games.append(game)
        if len(self.games) > MAX_GAMES:
            raise ValidationError(too_many_games())

    def add_fault(self, where: str, reason: str) -> None:
        self.faults.append(f"{where}: {reason}")
        if len(self.faults) == MAX_FAULTS:
            raise ValidationError([*self.faults, _("There may be more faults after these.")])

    def spell(self, written: str) -> str:
        """Return a name as it was first spelled, so that "anna" is "Anna"."""
        key = names.key(written)
        self.spellings.setdefault(key, written)
        if len(self.spellings) > MAX_NAMES:
            raise ValidationError(_("There are more than %(limit)s names.") % {"limit": MAX_NAMES})
        return self.spellings[key]

    def finish(self) -> None:
        """Refuse a reading that has faults, or games that cannot have been played."""
        for game in self.games if not self.faults else ():
            if reason := _why_impossible(game.scores):
                self.add_fault(game.where, reason)
        if any(game.date.month_first is None for game in self.games):
            for game in self.games:
                if game.date.day_first is None:
                    self.add_fault(game.where, _("Here the month comes first, unlike elsewhere."))
        if self.faults:
            raise ValidationError(self.faults)
        if not self.games:
            raise ValidationError(_("No games were found. Compare with the examples."))


def too_many_games() -> str:
    return _("A club can bring in %(limit)s old games at most.") % {"limit": MAX_GAMES}


def _why_impossible(scores: list[PastScore]) -> str:
    name, times = Counter(score.name for score in scores).most_common(1)[0]
    if times > 1:
        return _("%(name)s is in the game twice.") % {"name": name}
    if len(scores) > SEATS[-1]:
        return _("A game has eight players at most. Leave a blank for those who were away.")
    lacking = [score.name for score in scores if score.total is None]
    if lacking and not all(score.place for score in scores):
        return _("%(name)s has no total. Give every total, or the winner.") % {"name": lacking[0]}
    return ""
