import secrets
from functools import cached_property
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import rummy
from games.rummy.snapshot import dump_game, load_game

if TYPE_CHECKING:
    from .seat import Seat

_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that can be taken for another


def new_code() -> str:
    """79 bits: a table's address is its invitation."""
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(16))


def new_seed() -> str:
    return secrets.token_hex(32)


class Status(models.TextChoices):
    WAITING = "waiting", _("waiting for players")
    PLAYING = "playing", _("playing")
    BETWEEN_ROUNDS = "between-rounds", _("between rounds")
    FINISHED = "finished", _("finished")


class Kind(models.TextChoices):
    GAME = "game", _("game")
    LESSON = "lesson", _("lesson")


class Table(models.Model):
    code = models.CharField(_("code"), max_length=32, unique=True, default=new_code)
    kind = models.CharField(_("kind"), max_length=16, choices=Kind, default=Kind.GAME)
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.WAITING)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=_("host"),
    )
    rules = models.TextField(_("rules"))
    version = models.PositiveIntegerField(default=0)  # counts deals and moves
    revision = models.PositiveIntegerField(default=0)  # counts every change that pages show
    snapshot = models.JSONField(default=dict)
    next_seed = models.CharField(max_length=64, default=new_seed)
    calls_until = models.DateTimeField(null=True)  # the pause in which people may call Rummy
    due_at = models.DateTimeField(null=True)  # when the ticker has something to do here
    leased_until = models.DateTimeField(null=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    moved_at = models.DateTimeField(_("last move"), default=timezone.now)
    finished_at = models.DateTimeField(_("finished"), null=True)

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        indexes = [
            models.Index(fields=["due_at"], name="due", condition=models.Q(due_at__isnull=False))
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return f"/t/{self.code}/"

    @cached_property
    def game(self) -> rummy.Game:
        return load_game(self.snapshot)

    @cached_property
    def seating(self) -> list["Seat"]:
        return list(self.seats.order_by("number"))

    @property
    def people(self) -> list["Seat"]:
        return [seat for seat in self.seating if seat.user_id]

    def seat_of(self, user_id: int | None) -> "Seat | None":
        return next((seat for seat in self.people if seat.user_id == user_id), None)

    def hold(self, game: rummy.Game) -> None:
        self.game, self.snapshot = game, dump_game(game)

    def advance(self, game: rummy.Game) -> None:
        self.hold(game)
        self.version += 1
        self.moved_at = timezone.now()
        self.calls_until = self.leased_until = None
