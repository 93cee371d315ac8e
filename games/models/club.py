from datetime import date, timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games import rummy

from .tokens import new_code


class Club(models.Model):
    code = models.CharField(max_length=32, unique=True, default=new_code)  # its invitation
    name = models.CharField(_("name"), max_length=60)
    rules_text = models.TextField(_("rules"))
    has_handicap = models.BooleanField(_("handicap"), default=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    closed_at = models.DateTimeField(_("closed"), null=True)

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = pgettext_lazy("organisations", "clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.code])

    @property
    def rules(self) -> rummy.Rules:
        return rummy.parse_rules(self.rules_text)


class OldClubCode(models.Model):
    """A link that an organiser has renewed. It still leads the members to their club."""

    code = models.CharField(max_length=32, unique=True)
    club = models.ForeignKey(Club, models.CASCADE, related_name="old_codes")

    def __str__(self) -> str:
        return self.code


class MemberStatus(models.TextChoices):
    ACTIVE = "active", _("member")
    LEFT = "left", _("left")
    REMOVED = "removed", _("removed")  # the link does not let them back in


class MemberQuerySet(models.QuerySet["Member"]):
    def active(self) -> "MemberQuerySet":
        return self.filter(state=MemberStatus.ACTIVE, club__closed_at=None)


class Member(models.Model):
    """A place in a club, which results belong to. One who never goes online has no user."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", verbose_name=_("club"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="memberships",
        verbose_name=_("user"),
    )
    name = models.CharField(_("name"), max_length=150, blank=True)
    state = models.CharField(
        _("state"), max_length=8, choices=MemberStatus, default=MemberStatus.ACTIVE
    )
    is_organiser = models.BooleanField(_("organiser"), default=False)
    # The secret in the link that gives this place to another browser.
    key = models.CharField(max_length=32, default=new_code, db_index=True)
    # The table at an evening to which the member's open pages should go.
    called_to = models.ForeignKey("ClubGame", models.SET_NULL, null=True, related_name="called")
    # When a game ended for which they came too late, and so were counted in for the next.
    counted_in_at = models.DateTimeField(null=True)
    joined_at = models.DateTimeField(_("joined"), default=timezone.now)

    objects = MemberQuerySet.as_manager()

    class Meta:
        verbose_name = _("member")
        verbose_name_plural = _("members")
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="one_place_a_person"),
            models.CheckConstraint(
                condition=Q(is_organiser=False) | Q(state="active"), name="an_organiser_is_active"
            ),
        ]

    def __str__(self) -> str:
        return self.name or str(_("Former player"))

    @property
    def is_active(self) -> bool:
        return self.state == MemberStatus.ACTIVE

    @property
    def is_barred(self) -> bool:
        return bool(self.user and self.user.is_barred)


class Handover(models.Model):
    """How a place was before its link was used, so that an organiser can undo that."""

    place = models.ForeignKey(Member, models.CASCADE, related_name="handovers")
    former_user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    former_name = models.CharField(max_length=150)
    former_state = models.CharField(max_length=8, choices=MemberStatus)
    score_ids = models.JSONField()  # the place's own
    taker_name = models.CharField(max_length=150, blank=True)
    # Of the place that the taker had in the club before, if any. It is kept only if it has results.
    merged_state = models.CharField(max_length=8, choices=MemberStatus, blank=True)
    merged = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.former_name


class ClubSeason(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=60)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["club"], condition=Q(ended_at=None), name="one_running_season"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def first_day(self) -> date:
        return timezone.localdate(self.started_at)

    @property
    def last_day(self) -> date | None:
        return timezone.localdate(self.ended_at - timedelta.resolution) if self.ended_at else None
