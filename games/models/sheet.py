from collections.abc import Sequence
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games import rummy
from games.rummy import scoring

from .tokens import new_code


class Sheet(models.Model):
    """The score of a game with real cards."""

    code = models.CharField(max_length=32, unique=True, default=new_code)
    keeper = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="sheets"
    )
    key = models.CharField(max_length=32, blank=True)  # changes each time the sheet is passed on
    is_offered = models.BooleanField(default=False)  # to the first follower who wants to keep it
    names = models.JSONField()  # blank on a club's sheet, whose names are its members'
    club = models.ForeignKey("Club", models.CASCADE, null=True, related_name="sheets")
    deals = models.PositiveSmallIntegerField(null=True)  # in place of a target
    head_starts = models.JSONField(default=list)  # for each name, under a club's handicap
    last_round = models.PositiveSmallIntegerField(null=True)  # if the players have agreed on one
    rules_text = models.TextField()
    rounds = models.JSONField(default=list)  # each round's score for each name, or None
    struck = models.JSONField(null=True)  # the number and scores of a round that can be put back
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return ", ".join(self.display_names)

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.code])

    @property
    def rules(self) -> rummy.Rules:
        return rummy.parse_rules(self.rules_text)

    @cached_property
    def display_names(self) -> list[str]:
        if self.club_id is None:
            return list(self.names)
        scores = self.club_game.scores.select_related("member").order_by("seat")
        return [str(score.member) for score in scores]

    @property
    def has_head_starts(self) -> bool:
        return any(self.head_starts)

    @property
    def is_at_evening(self) -> bool:
        return bool(self.deals and self.club_game.evening_id)

    @property
    def counted_rounds(self) -> list[Sequence[int | None]]:
        """Each round's scores as they count: partners' own are written down, and summed here."""
        return [scoring.pooled(self.rules, r) if self.rules.partners else r for r in self.rounds]

    @property
    def sides(self) -> list[str]:
        """The partners' names, two and two."""
        sides = self.rules.sides(len(self.names)) if self.rules.partners else []
        return [" & ".join(self.display_names[seat - 1] for seat in side) for side in sides]

    @property
    def running_totals(self) -> list[list[int]]:
        """Up to the win. A correction can put that before the last round written down."""
        running: list[list[int]] = []
        rules = self.rules
        totals = self.head_starts or [0] * len(self.names)
        for scores in self.counted_rounds:
            totals = [total + (score or 0) for total, score in zip(totals, scores, strict=True)]
            running.append(totals)
            if not self.deals and scoring.winner(rules, totals):
                break
        return running

    @property
    def is_over(self) -> bool:
        return self.is_played_out or len(self.rounds) == self.last_round

    @property
    def is_played_out(self) -> bool:
        if self.deals:
            return len(self.rounds) >= self.deals
        return bool(self.rounds and scoring.winner(self.rules, self.running_totals[-1]))

    @property
    def was_cut_short(self) -> bool:
        return len(self.rounds) == self.last_round and not self.is_played_out

    @property
    def winner(self) -> str | None:
        """After a set number of deals or an agreed last round, several may share the win."""
        if not self.is_over:
            return None
        named, best = zip(self.display_names, self.ranks, strict=True), min(self.ranks)
        return get_text_list([name for name, rank in named if rank == best], _("and"))

    @property
    def ranks(self) -> list[tuple[bool, int]]:
        """Lowest for the best. As online, one who played fewer than half of the deals is last."""
        columns = zip(*self.rounds, strict=True)
        left_early = [2 * column.count(None) > len(column) for column in columns]
        return [*zip(left_early, (-total for total in self.running_totals[-1]), strict=True)]

    @cached_property
    def dropped_out(self) -> set[int]:
        """The seats of those who have dropped out of the sheet's evening."""
        if not self.is_at_evening:
            return set()
        game = self.club_game
        gone = {
            "member__entrants__evening": game.evening_id,
            "member__entrants__has_dropped_out": True,
        }
        return set(game.scores.filter(**gone).values_list("seat", flat=True))

    def scores_of(self, number: int) -> list[int | None]:
        """Empty for a round that has not been written down."""
        return list(self.rounds[number - 1]) if 1 <= number <= len(self.rounds) else []

    def dealer(self, number: int) -> str:
        return self.display_names[(number - 1) % len(self.names)]
