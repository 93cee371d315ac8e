from functools import cached_property
from typing import NamedTuple

from django.db import models
from django.urls import reverse
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from .club import Club, Member
from .placing import PlacingReason

WHOLE_GAME = 5  # its weight in the league. In a game of so many deals, each weighs 1


class ResultLine(NamedTuple):
    place: int
    name: str
    total: int
    note: str  # that it is a computer, or why its total does not decide its place


class ClubGame(models.Model):
    """A game in a club: at an online table, on a score sheet, or brought in from its past."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="games", db_index=False)
    table = models.OneToOneField("Table", models.SET_NULL, null=True, related_name="club_game")
    sheet = models.OneToOneField("Sheet", models.SET_NULL, null=True, related_name="club_game")
    # Of the sheet that it had until it went online, whose address then leads to the game.
    old_sheet_code = models.CharField(max_length=32, blank=True, db_index=True)
    past_import = models.ForeignKey("PastImport", models.CASCADE, null=True, related_name="games")
    evening = models.ForeignKey("Evening", models.CASCADE, null=True, related_name="games")
    round = models.PositiveSmallIntegerField(default=0)  # of the evening
    number = models.PositiveSmallIntegerField(default=0)  # the table's, in that round
    finished_at = models.DateTimeField(null=True)
    # Kept while a correction makes the game unfinished, so that it stays in its season.
    first_finished_at = models.DateTimeField(null=True)
    has_result = models.BooleanField(default=False)
    has_totals = models.BooleanField(default=True)  # of an old game only the places may be known
    weight = models.PositiveSmallIntegerField(default=WHOLE_GAME)
    is_friendly = models.BooleanField(default=False)
    was_cut_short = models.BooleanField(default=False)  # by an agreed last round
    is_stopped = models.BooleanField(default=False)  # by an organiser, before its last deal
    is_struck = models.BooleanField(default=False)  # by an organiser
    is_voided = models.BooleanField(default=False)  # by a moderator

    class Meta:
        indexes = [models.Index(fields=["club", "finished_at"], name="club_games_by_end")]

    def __str__(self) -> str:
        return get_text_list([str(score.member) for score in self.seating], _("and"))

    def get_absolute_url(self) -> str:
        return reverse("club-game", args=[self.pk])

    @property
    def counts(self) -> bool:
        return self.has_result and not (self.is_struck or self.is_voided)

    @property
    def has_handicap(self) -> bool:
        return any(score.head_start for score in self.seating)

    @property
    def why_not_counted(self) -> str:
        """An untranslated line for the game's own page, if its result has been set aside."""
        if self.is_struck:
            return gettext_noop("An organiser has struck this game, so it is not in the league.")
        return ""

    @cached_property
    def seating(self) -> list["ClubScore"]:
        return sorted(self.scores.all(), key=lambda score: score.seat)

    @property
    def ranking(self) -> list["ClubScore"]:
        return sorted(self.seating, key=lambda score: score.place or 0)

    @cached_property
    def lines(self) -> list["ResultLine"]:
        """The whole result. A member's `place` is among the members, but here computers count.

        So do those who took over from one, and who have no place among the members.
        """
        seats = self.table.seating if self.table and self.has_result else []
        unplaced = [seat for seat in seats if seat.level or seat.came_late]
        notes = {True: _("computer"), False: _("came late")}
        lines = [
            ResultLine(s.placing.place, s.display_name, s.placing.total, notes[bool(s.level)])
            for s in unplaced
        ]
        for score in self.seating:
            if seats and seats[score.seat - 1].came_late:
                continue
            placing = seats[score.seat - 1].placing if seats else None
            ahead = sum(bool(placing and s.placing.place < placing.place) for s in unplaced)
            note = _("absent") if score.was_absent else ""
            if not note and placing and placing.reason != PlacingReason.PLAYED_OUT:
                note = placing.get_reason_display()
            lines.append(
                ResultLine((score.place or 0) + ahead, str(score.member), score.total, note)
            )
        return sorted(lines, key=lambda line: line.place)


class ClubScore(models.Model):
    """A member's seat in a game, and how it went."""

    game = models.ForeignKey(ClubGame, models.CASCADE, related_name="scores", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="scores")
    seat = models.PositiveSmallIntegerField()
    head_start = models.PositiveSmallIntegerField(default=0)  # by the handicap
    total = models.IntegerField(default=0)  # with the head start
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
    weight = models.PositiveIntegerField()
    shares = models.PositiveIntegerField()  # each times its game's weight

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "period"], name="one_entry_a_period")
        ]

    def __str__(self) -> str:
        return f"{self.member} {self.period}"


class PersonalBest(models.Model):
    """A member's best at one thing, so that the records page need not read every game."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="bests", db_index=False)
    kind = models.CharField(max_length=8)  # "total", "round" or "streak" of wins
    value = models.IntegerField()
    game = models.ForeignKey(ClubGame, models.CASCADE, related_name="+")  # that first reached it

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "kind"], name="one_best_a_kind")]

    def __str__(self) -> str:
        return f"{self.member} {self.kind} {self.value}"
