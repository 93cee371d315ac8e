"""The forms with which a moderator takes a measure."""

from typing import Any

from django import forms
from django.db.models import Max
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


class SanctionForm(ReasonForm):
    kind = forms.ChoiceField(label=_("Action"), choices=Measure.choices, widget=forms.RadioSelect)
    days = forms.IntegerField(
        label=_("Days"),
        min_value=1,
        max_value=3650,
        initial=7,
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
        if kind == Measure.LIFT and not (self.user.is_barred or self.user.is_muted):
            raise forms.ValidationError(_("There is nothing to lift."))
        return kind

    def clean_name(self) -> str:
        if self.cleaned_data.get("kind") != Measure.RENAME:
            return ""
        name = names.clean_account_name(self.cleaned_data["name"])
        if User.objects.filter(username=names.key(name)).exists():
            raise forms.ValidationError(_("That name is taken."))
        return name
