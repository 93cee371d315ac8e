from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User


class Level(models.IntegerChoices):
    """A computer player's strength. Where there is no computer, 0 is stored."""

    ONE = 1, _("Strength 1")
    EASY = 2, _("Strength 2")
    THREE = 3, _("Strength 3")
    MEDIUM = 4, _("Strength 4")
    FIVE = 5, _("Strength 5")
    SIX = 6, _("Strength 6")
    HARD = 7, _("Strength 7")
    EXPERT = 8, _("Strength 8")


class SeatStatus(models.TextChoices):
    EMPTY = "empty", _("empty")
    COMPUTER = "computer", _("computer")
    COMPANION = "shared", _("on another's device")
    PLAYING = "playing", _("playing")
    ABSENT = "absent", _("absent")  # a stand-in plays until its owner is back
    LEFT = "left", _("left")  # a stand-in plays until its owner asks for the seat
    RESIGNED = "resigned", _("resigned")  # a stand-in plays to the end


# After the deal no seat is emptied, so a person's seat never becomes a computer's.
# A computer's may go to a latecomer.
TRANSITIONS: dict[str, set[str]] = {
    SeatStatus.EMPTY: {SeatStatus.COMPUTER, SeatStatus.COMPANION, SeatStatus.PLAYING},
    SeatStatus.COMPANION: {SeatStatus.EMPTY},
    SeatStatus.COMPUTER: {SeatStatus.EMPTY, SeatStatus.PLAYING},
    SeatStatus.PLAYING: {SeatStatus.EMPTY, SeatStatus.ABSENT, SeatStatus.LEFT, SeatStatus.RESIGNED},
    SeatStatus.ABSENT: {SeatStatus.PLAYING, SeatStatus.LEFT, SeatStatus.RESIGNED},
    SeatStatus.LEFT: {SeatStatus.PLAYING},
    SeatStatus.RESIGNED: set(),
}
STAND_IN_STATES = frozenset({SeatStatus.ABSENT, SeatStatus.LEFT, SeatStatus.RESIGNED})
PERSON_STATES = STAND_IN_STATES | {SeatStatus.PLAYING}


class Seat(models.Model):
    """A place at a table. A person's seat stays a person's even if their user is deleted."""

    table = models.ForeignKey("Table", models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField(_("seat"))
    state = models.CharField(_("state"), max_length=8, choices=SeatStatus, default=SeatStatus.EMPTY)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="seats",
        verbose_name=_("user"),
    )
    name = models.CharField(_("name"), max_length=150, blank=True)
    level = models.PositiveSmallIntegerField(_("computer level"), choices=Level, default=0)
    # The weakest level that has had to move in the place of `level`.
    fallback_level = models.PositiveSmallIntegerField(_("fallback level"), choices=Level, default=0)
    ready = models.BooleanField(default=False)
    randomness = models.CharField(max_length=64, blank=True)  # its part in the next shuffle
    took_hints = models.BooleanField(_("took hints"), default=False)
    plays_for_rating = models.BooleanField(default=False)  # against the computers
    is_guest = models.BooleanField(default=False)
    connected = models.BooleanField(default=False)
    in_background = models.BooleanField(default=False)  # connected, but only by hidden pages
    seen_at = models.DateTimeField(default=timezone.now)  # counts only while not connected
    timeouts = models.PositiveSmallIntegerField(default=0)  # in a row
    requested_at = models.DateTimeField(null=True)  # by a page that has opened no socket since
    saw_deal = models.BooleanField(default=True)  # or the game does not count for them
    came_late = models.BooleanField(default=False)  # and took over from a computer
    is_called = models.BooleanField(default=False)  # seated by another, and yet to open the page
    resigned_at = models.DateTimeField(null=True)
    skill = models.JSONField(null=True)  # mu and sigma, if its user was deleted in a rated game
    agrees = models.BooleanField(default=False)  # to the table's proposal
    claimant = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="claims"
    )
    put_away_at = models.PositiveIntegerField(null=True)  # the table's version; a move ends it
    is_awaited = models.BooleanField(default=False)  # on turn, in a slow game with other people
    reminded = models.BooleanField(default=False)  # of its present turn
    missed_turn = models.BooleanField(default=False)  # the clock played it; until its owner moves
    former_terms = models.TextField(blank=True)  # those that its owner sat down to, if they changed
    told_at = models.DateTimeField(null=True)  # when its owner's page first showed that change
    device = models.CharField(max_length=32, blank=True)  # the same for the seats that share one
    known_as = models.PositiveBigIntegerField(null=True)  # a companion's id in the table's kind

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        indexes = [
            models.Index(fields=["user"], name="awaited", condition=Q(is_awaited=True)),
            models.Index(fields=["user"], name="called", condition=Q(is_called=True)),
        ]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(fields=["table", "user"], name="one_seat_a_person"),
            models.CheckConstraint(
                condition=Q(state="computer", level__gt=0) | (~Q(state="computer") & Q(level=0)),
                name="only_a_computer_has_a_level",
            ),
            models.CheckConstraint(
                condition=Q(user=None) | ~Q(state__in=["empty", "computer"]),
                name="only_a_persons_seat_has_a_user",
            ),
            models.CheckConstraint(
                condition=Q(state="resigned", resigned_at__isnull=False)
                | (~Q(state="resigned") & Q(resigned_at=None)),
                name="a_resignation_has_a_time",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.number} {self.name}"

    @property
    def display_name(self) -> str:
        return self.name or str(_("Guest") if self.user_id else _("Former player"))

    @property
    def is_empty(self) -> bool:
        return self.state == SeatStatus.EMPTY

    @property
    def is_person(self) -> bool:
        return self.state in PERSON_STATES

    @property
    def is_companion(self) -> bool:
        """Whether someone with no user of their own plays here, on another seat's device."""
        return self.state == SeatStatus.COMPANION

    @property
    def stand_in(self) -> bool:
        return self.state in STAND_IN_STATES

    @property
    def computer(self) -> int:
        """The level that plays this seat, if a computer does."""
        return self.level or (Level.MEDIUM if self.stand_in else 0)

    def change_state(self, state: SeatStatus) -> None:
        if state != self.state and state not in TRANSITIONS[self.state]:
            raise ValueError(f"A seat cannot go from {self.state} to {state}.")
        self.state = state
        if state == SeatStatus.RESIGNED:
            self.resigned_at = self.resigned_at or timezone.now()

    def note_terms_shown(self) -> None:
        if self.former_terms:
            self.told_at = self.told_at or timezone.now()

    def give_to(self, user: User) -> None:
        self.change_state(SeatStatus.PLAYING)
        self.user, self.is_guest = user, user.is_guest

    def give_to_computer(self, name: str, level: int) -> None:
        self.change_state(SeatStatus.COMPUTER)
        self.name, self.level = name, level
