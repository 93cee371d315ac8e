"""The forms with which a moderator takes a measure."""

from datetime import timedelta
from typing import Any

from django import forms
from django.db.models import Max
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import Measure, Sanction, User


def newest_sanction_id() -> int:
    newest: int = Sanction.objects.aggregate(id=Max("pk", default=0))["id"]
    return newest


class ReasonForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=300, help_text=_("The player sees it."))
    # Where the log of sanctions stood when the form was drawn.
    after = forms.IntegerField(required=False, initial=newest_sanction_id, widget=forms.HiddenInput)

    def was_sent_before(self, user: User, kind: str, by: User) -> bool:
        """Whether this very measure has been taken since the form was drawn."""
        after = self.cleaned_data.get("after")
        if after is None:
            since = user.sanctions.filter(pk__in=user.sanctions.order_by("-pk")[:1])
        else:
            since = user.sanctions.filter(pk__gt=after)
        return since.filter(kind=kind, reason=self.cleaned_data.get("reason"), by=by).exists()


EFFECTS = {
    Measure.WARN: _("Warn: they see your reason, and nothing else changes."),
    Measure.MUTE: _("Mute: they cannot write in any chat for some days."),
    Measure.RENAME: _("Rename: also in old games, and the old name cannot be taken back."),
    Measure.SUSPEND: _(
        "Suspend: they are kept out for some days, and leave their games with others."
    ),
    Measure.BAN: _("Ban: they are kept out for good, and leave their games and the leaderboards."),
    Measure.LIFT: _("Lift the ban or suspension. A mute stays."),
    Measure.UNMUTE: _("Lift the mute."),
}


def in_force(user: User) -> list[str]:
    """Say what the user is under just now."""
    lines = [str(_("Banned."))] * user.banned
    for text, until in (
        (_("Suspended until %(time)s."), user.suspended_until),
        (_("Muted until %(time)s."), user.muted_until),
    ):
        if until and until > timezone.now():
            lines.append(text % {"time": date_format(timezone.localtime(until), "j F Y H:i")})
    return lines or [str(_("Not banned, suspended or muted."))]


class SanctionForm(ReasonForm):
    kind = forms.ChoiceField(label=_("Action"), choices=EFFECTS.items(), widget=forms.RadioSelect)
    days = forms.IntegerField(
        label=_("Days"),
        min_value=1,
        max_value=3650,
        initial=7,
        required=False,
        help_text=_("For muting and suspending."),
    )
    name = forms.CharField(label=_("New name"), required=False, help_text=_("For renaming."))

    field_order = ["kind"]

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data)
        self.user = user

    def clean_kind(self) -> str:
        kind: str = self.cleaned_data["kind"]
        if kind == Measure.BAN and self.user.banned:
            raise forms.ValidationError(_("Already banned."))
        can_lift = {Measure.LIFT: self.user.is_barred, Measure.UNMUTE: self.user.is_muted}
        if not can_lift.get(Measure(kind), True):
            raise forms.ValidationError(_("There is nothing to lift."))
        return kind

    def clean_days(self) -> int:
        """Refuse a period that would cut a running one short."""
        days: int = self.cleaned_data["days"] or 0
        ends = {Measure.MUTE: self.user.muted_until, Measure.SUSPEND: self.user.suspended_until}
        if not days and self.cleaned_data.get("kind") in ends:
            raise forms.ValidationError(self.fields["days"].error_messages["required"])
        running = ends.get(self.cleaned_data.get("kind"))  # type: ignore[arg-type]
        if running and running > timezone.now() + timedelta(days=days):
            text = _("The running one lasts longer, until %(time)s. To shorten it, lift it first.")
            time = date_format(timezone.localtime(running), "j F Y H:i")
            raise forms.ValidationError(text % {"time": time})
        return days

    def clean_name(self) -> str:
        if self.cleaned_data.get("kind") != Measure.RENAME:
            return ""
        name = names.clean_account_name(self.cleaned_data["name"])
        if User.objects.filter(username=names.key(name)).exists():
            raise forms.ValidationError(_("That name is taken."))
        return name
