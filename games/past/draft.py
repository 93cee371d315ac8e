"""Old games on their way from the preview to the club. They travel signed, in the page's form."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.core import signing
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.clubs import scoring
from games.models import Club
from games.models.club_game import WHOLE_GAME
from games.rummy.rules import SEATS

from .reading import PastDate, PastGame, PastScore


class SettledScore(NamedTuple):
    who: int  # a member
    total: int | None
    place: int
    counts: bool


class SettledGame(NamedTuple):
    finished_at: datetime
    scores: list[SettledScore]
    number: int = 0  # its index in the draft
    weight: int = WHOLE_GAME


@dataclass
class PastDraft:
    games: list[PastGame]
    unread: list[str]

    def sign(self, club: Club) -> str:
        games = [
            (game.where, [day and day.isoformat() for day in game.date], *game[2:])
            for game in self.games
        ]
        return signing.dumps([games, self.unread], salt=f"past:{club.pk}", compress=True)

    @classmethod
    def unsign(cls, signed: str, club: Club) -> "PastDraft":
        games, unread = signing.loads(signed, salt=f"past:{club.pk}")
        return cls(
            [
                PastGame(
                    where,
                    PastDate(*(day and datetime.fromisoformat(day) for day in days)),
                    [PastScore(*score) for score in scores],
                    *rest,
                )
                for where, days, scores, *rest in games
            ],
            unread,
        )

    @cached_property
    def names(self) -> Counter[str]:
        """Each name, with its number of games."""
        return Counter(score.name for game in self.games for score in game.scores)

    @cached_property
    def unclear_date(self) -> PastGame | None:
        """A game whose date can be read in two ways, unless some other date tells which."""
        if all(all(game.date) for game in self.games):
            return next((game for game in self.games if len(set(game.date)) > 1), None)
        return None

    @cached_property
    def has_small_figures(self) -> bool:
        """Whether the figures are too small to be totals, and so are places or points for them."""
        scores = [score for game in self.games for score in game.scores]
        are_small = all(s.total is not None and 0 <= s.total <= SEATS[-1] for s in scores)
        return are_small and not any(score.place for score in scores)

    def settle(
        self, people: Mapping[str, int], *, month_first: bool, lowest_wins: bool
    ) -> list[SettledGame]:
        """Date and place the games, oldest first. A name that is not in `people` is left out."""
        month_first |= not all(game.date.day_first for game in self.games)
        games = []
        for number, game in enumerate(self.games):
            moment = game.date.month_first if month_first else game.date.day_first
            scores = list(self._place(game, people, lowest_wins))
            if len({score.who for score in scores}) < len(scores):
                reason = _("Two names in this game would be the same member.")
                raise ValidationError(f"{game.where}: {reason}")
            if moment and scores:
                games.append(SettledGame(moment, scores, number, game.weight))
        return sorted(games, key=lambda game: game.finished_at)

    def _place(
        self, game: PastGame, people: Mapping[str, int], lowest_wins: bool
    ) -> Iterator[SettledScore]:
        kept = [score for score in game.scores if score.name in people]
        has_places = all(score.place for score in game.scores)
        has_totals = not self.has_small_figures and all(s.total is not None for s in kept)
        if not has_totals and has_places and {score.place for score in kept} == {2}:
            return  # only its winner is known, and that name is left out
        sign = 1 if lowest_wins else -1
        keys = [(not s.counts, s.place if has_places else sign * (s.total or 0)) for s in kept]
        for score, place in zip(kept, scoring.places(keys), strict=True):
            total = score.total if has_totals else None
            yield SettledScore(people[score.name], total, place, score.counts)
