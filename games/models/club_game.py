from functools import cached_property

from django.db import models
from django.urls import reverse

from .club import Club, Member


class ClubGame(models.Model):
    """A game in a club, at an online table or on a score sheet."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="games", db_index=False)
    table = models.OneToOneField("Table", models.SET_NULL, null=True, related_name="club_game")
    sheet = models.OneToOneField("Sheet", models.SET_NULL, null=True, related_name="club_game")
    evening = models.ForeignKey("Evening", models.CASCADE, null=True, related_name="games")
    round = models.PositiveSmallIntegerField(default=0)  # of the evening
    number = models.PositiveSmallIntegerField(default=0)  # the table's, in that round
    finished_at = models.DateTimeField(null=True)
    has_result = models.BooleanField(default=False)
    is_stopped = models.BooleanField(default=False)  # by an organiser, before its last deal
    is_struck = models.BooleanField(default=False)  # by an organiser
    is_voided = models.BooleanField(default=False)  # by a moderator

    class Meta:
        indexes = [models.Index(fields=["club", "finished_at"], name="club_games_by_end")]

    def __str__(self) -> str:
        return ", ".join(str(score.member) for score in self.seating)

    def get_absolute_url(self) -> str:
        return reverse("club-game", args=[self.pk])

    @property
    def counts(self) -> bool:
        return self.has_result and not (self.is_struck or self.is_voided)

    @cached_property
    def seating(self) -> list["ClubScore"]:
        return sorted(self.scores.all(), key=lambda score: score.seat)

    @property
    def ranking(self) -> list["ClubScore"]:
        return sorted(self.seating, key=lambda score: score.place or 0)


class ClubScore(models.Model):
    """A member's seat in a game, and how it went."""

    game = models.ForeignKey(ClubGame, models.CASCADE, related_name="scores", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="scores")
    seat = models.PositiveSmallIntegerField()
    total = models.IntegerField(default=0)
    best_round = models.IntegerField(default=0)
    place = models.PositiveSmallIntegerField(null=True)
    was_absent = models.BooleanField(default=False)  # from the whole game
    # How many of the other members they beat, of `scoring.WHOLE`. None is outside the league.
    share = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="one_score_a_seat")]

    def __str__(self) -> str:
        return f"{self.member} {self.total}"


class LeagueEntry(models.Model):
    """A member's sums for a year or a season, so that no page has to read every game."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="entries", db_index=False)
    period = models.CharField(max_length=16)  # a year, or "s" and a season's id
    games = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    shares = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "period"], name="one_entry_a_period")
        ]

    def __str__(self) -> str:
        return f"{self.member} {self.period}"
