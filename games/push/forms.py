from base64 import urlsafe_b64decode
from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from games.common.times import zone_or_blank
from games.models import PushSettings, Subject

from .endpoints import MAX_LENGTH, service_of


class SubscriptionForm(forms.Form):
    """What a browser says of its subscription, and of where it is."""

    endpoint = forms.CharField(max_length=MAX_LENGTH)
    p256dh = forms.RegexField(r"\A[A-Za-z0-9_-]{87}=?\Z")
    auth = forms.RegexField(r"\A[A-Za-z0-9_-]{22}(==)?\Z")
    time_zone = forms.CharField(required=False)

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not service_of(endpoint, settings.PUSH_HOSTS):
            raise forms.ValidationError(_("This site does not know your browser's push service."))
        return endpoint

    def clean_p256dh(self) -> str:
        key: str = self.cleaned_data["p256dh"]
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(
                ec.SECP256R1(), urlsafe_b64decode(f"{key}=")
            )
        except ValueError:
            raise forms.ValidationError(_("Notices could not be turned on. Try again.")) from None
        return key

    def clean_time_zone(self) -> str:
        """A zone that this machine does not know is no reason to refuse notices."""
        return zone_or_blank(self.cleaned_data["time_zone"])


class PushSettingsForm(forms.ModelForm[PushSettings]):
    wanted = forms.MultipleChoiceField(
        choices=Subject.choices, required=False, widget=forms.CheckboxSelectMultiple
    )

    class Meta:
        model = PushSettings
        fields = ["has_quiet_hours", "quiet_from", "quiet_until"]
        labels = {"quiet_from": _("From"), "quiet_until": _("Until")}
        widgets = {
            name: forms.TimeInput({"type": "time"}, "%H:%M")
            for name in ("quiet_from", "quiet_until")
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["wanted"] = [key for key in Subject.values if key not in self.instance.muted]

    def clean(self) -> None:
        data = self.cleaned_data
        self.instance.muted = [key for key in Subject.values if key not in data.get("wanted", ())]
        if (
            not self.errors
            and data["has_quiet_hours"]
            and data["quiet_from"] == data["quiet_until"]
        ):
            self.add_error("quiet_until", _("Choose two different times."))
