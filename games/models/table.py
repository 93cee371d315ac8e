from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games import rummy
from games.rummy.snapshot import dump_game, load_game

from .seat import Seat, SeatStatus
from .tokens import new_code, new_seed  # the released migration finds them here


class Status(models.TextChoices):
    WAITING = "waiting", _("waiting for players")
    PLAYING = "playing", _("playing")
    BETWEEN_ROUNDS = "between-rounds", _("between rounds")
    FINISHED = "finished", _("finished")


UNFINISHED = (Status.WAITING, Status.PLAYING, Status.BETWEEN_ROUNDS)
ORDINARY_KIND, MAX_KIND_LENGTH = "game", 16  # see tables/kinds.py


class Clock(models.IntegerChoices):
    NONE = 0, _("No clock")
    QUICK = 30, _("30 seconds a turn")
    STEADY = 60, _("60 seconds a turn")
    SLOW = 120, _("120 seconds a turn")
    DAY = 86400, _("1 day a move")
    DAYS = 259200, _("3 days a move")


class Proposal(StrEnum):
    PAUSE = "pause"
    PLAY_ON = "play-on"  # after a pause
    END = "end"  # with no result
    LAST_ROUND = "last"  # this one, after which the highest total wins


PROPOSAL_SENTENCES: dict[str, StrOrPromise] = {
    Proposal.PAUSE: _("%(name)s would like to pause."),
    Proposal.END: _("%(name)s would like to end the game with no result."),
    Proposal.LAST_ROUND: _(
        "%(name)s would like this round to be the last. The highest total wins."
    ),
}


class Outcome(models.TextChoices):
    PLAYED_OUT = "played", _("The game was played to its end.")
    LAST_ROUND = "last-round", _("The players agreed to stop here, so the highest total won.")
    RESIGNED = "resigned", _("The game ended because everyone else resigned.")
    CANCELLED = (
        "cancelled",
        _("The game was cancelled because a player never saw the deal. No ratings change."),
    )
    AGREED = "agreed", _("The players agreed to end the game with no result.")
    ABANDONED = "abandoned", _("Everyone has left this table.")
    EXPIRED = "expired", _("This table was closed after 30 days without a move.")
    CLOSED = "closed", _("A moderator closed this table.")
    STOPPED = "stopped", _("This game ended early. The finished deals count.")
    CALLED_OFF = "called-off", _("An organiser ended this game with no result.")
    TO_CARDS = "to-cards", _("This game goes on with real cards.")


WITH_A_RESULT = (Outcome.PLAYED_OUT, Outcome.LAST_ROUND, Outcome.RESIGNED, Outcome.STOPPED)


class Table(models.Model):
    code = models.CharField(_("code"), max_length=32, unique=True, default=new_code)
    kind = models.CharField(_("kind"), max_length=MAX_KIND_LENGTH, default=ORDINARY_KIND)
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.WAITING)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=_("host"),
    )
    rules = models.TextField(_("rules"))
    clock = models.PositiveIntegerField(_("clock"), choices=Clock, default=Clock.NONE)
    listed = models.BooleanField(_("listed in the lobby"), default=False)
    rated = models.BooleanField(_("rated"), default=False)
    spectators = models.BooleanField(default=True)
    starts_when_full = models.BooleanField(default=False)
    unwelcome = models.JSONField(default=list)  # the ids of those whom the host has removed
    latecomers = models.JSONField(default=list)  # the ids of those who wait for the next game
    paused = models.BooleanField(default=False)
    paused_until = models.DateTimeField(null=True)  # at the latest
    proposal = models.CharField(max_length=8, blank=True)  # a `Proposal` that is put to a vote
    keeps_chat = models.BooleanField(default=False)  # from its waiting room, whoever is dealt in
    gives_awards = models.BooleanField(default=True)
    outcome = models.CharField(_("outcome"), max_length=16, choices=Outcome, blank=True)
    company = models.CharField(max_length=200, blank=True, db_index=True)  # its people's ids
    daily = models.ForeignKey("Daily", models.PROTECT, null=True, related_name="+")
    club = models.ForeignKey(
        "Club", models.SET_NULL, null=True, related_name="tables", db_index=False
    )
    deals = models.PositiveSmallIntegerField(null=True)  # after which it ends, if not sooner
    is_friendly = models.BooleanField(default=False)  # and so counts for nothing
    is_last_round = models.BooleanField(default=False)  # as the players have agreed
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    first_round = models.PositiveIntegerField(default=1)  # "Try again" keeps its round's number
    version = models.PositiveIntegerField(default=0)  # counts deals and moves
    revision = models.PositiveBigIntegerField(default=0)  # counts every change that pages show
    snapshot = models.JSONField(default=dict)
    next_seed = models.CharField(max_length=64, default=new_seed)
    calls_until = models.DateTimeField(null=True)  # the pause in which people may call Rummy
    deadline = models.DateTimeField(null=True)  # when the clock runs out
    due_at = models.DateTimeField(null=True)  # when the ticker has something to do here
    leased_until = models.DateTimeField(null=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now, db_index=True)
    moved_at = models.DateTimeField(_("last move"), default=timezone.now)
    finished_at = models.DateTimeField(_("finished"), null=True)
    is_uncovered = models.BooleanField(default=False)  # the hand on turn, on a shared device

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        indexes = [
            models.Index(fields=["due_at"], name="due", condition=models.Q(due_at__isnull=False)),
            models.Index(fields=["status", "moved_at"], name="by_status"),
            models.Index(
                fields=["club", "status"], name="by_club", condition=models.Q(club__isnull=False)
            ),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    def propose(self, proposal: str) -> None:
        """Put a `Proposal` to a vote, or none. Nobody has agreed to it yet."""
        self.proposal = proposal
        self.seats.update(agrees=False)
        for seat in self.seating:
            seat.agrees = False

    @cached_property
    def game(self) -> rummy.Game:
        return load_game(self.snapshot)

    @cached_property
    def seating(self) -> list[Seat]:
        return sorted(self.seats.all(), key=lambda seat: seat.number)

    @property
    def people(self) -> list[Seat]:
        """The seats that a user owns."""
        return [seat for seat in self.seating if seat.user_id]

    @property
    def players(self) -> list[Seat]:
        """The people who play their own cards right now."""
        return [seat for seat in self.seating if seat.state == SeatStatus.PLAYING]

    @property
    def against_computers(self) -> bool:
        return sum(not seat.level for seat in self.seating) == 1

    @property
    def is_running(self) -> bool:
        return self.status in (Status.PLAYING, Status.BETWEEN_ROUNDS)

    @property
    def is_slow(self) -> bool:
        """Whether the clock counts days, so that the players come and go."""
        return self.clock >= Clock.DAY

    def count_sides(self, seats: Iterable["Seat"]) -> int:
        """Count the sides that these seats are on. Without partners, each is its own."""
        return len({self.game.rules.side_of(seat.number, self.game.seats) for seat in seats})

    @property
    def terms(self) -> str:
        """What a player agrees to by sitting down. `tables.terms` reads it."""
        marks = {"rated": self.rated, "friendly": self.is_friendly, f"{self.deals}": self.deals}
        marked = " ".join(mark for mark, is_so in marks.items() if is_so)
        return f"{self.game.rules.spelled_out()};{self.clock:d};{marked}"

    @property
    def was_called_off(self) -> bool:
        """Whether it was closed before its first deal."""
        return self.status == Status.FINISHED and not self.version

    @property
    def has_result(self) -> bool:
        return self.outcome in WITH_A_RESULT

    def seat_of(self, user_id: int | None) -> Seat | None:
        return next((seat for seat in self.people if seat.user_id == user_id), None)

    def holder_of(self, seat: Seat) -> Seat:
        """Return the seat whose owner answers for this one: itself, unless it is a companion's."""
        on_device = (other for other in self.seating if other.device == seat.device)
        return next(other for other in on_device if other.is_person) if seat.is_companion else seat

    def companions_of(self, seat: Seat) -> list[Seat]:
        sharing = self.seating if seat.is_person else ()
        return [other for other in sharing if other.is_companion and other.device == seat.device]

    def hold(self, game: rummy.Game) -> None:
        """Make `game` the table's position, and its snapshot the one to store."""
        continues = self.snapshot and game.history[:-1] == self.game.history
        dumped_history = self.snapshot["history"] if continues else ()
        self.game, self.snapshot = game, dump_game(game, dumped_history)

    def advance(self, game: rummy.Game) -> None:
        """Hold the position after a deal or a move, as a new version."""
        if (game.turn, game.round_over) != (self.game.turn, self.game.round_over):
            self.deadline = None  # the clock is for a whole turn
            self.is_uncovered = False
        self.hold(game)
        self.version += 1
        self.moved_at = timezone.now()
        self.calls_until = self.leased_until = None


class OldCode(models.Model):
    """A link that the host has renewed. It still leads those who are seated to their table."""

    code = models.CharField(max_length=32, unique=True)
    table = models.ForeignKey(Table, models.CASCADE, related_name="old_codes")

    def __str__(self) -> str:
        return self.code
