from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.utils.translation import gettext_lazy as _

from . import names


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        attrs = {"autocomplete": "nickname", "maxlength": names.LONGEST}
        super().__init__(label=_("Your name"), widget=forms.TextInput(attrs), **options)

    def clean(self, value: Any) -> str:
        return names.clean_name(value or "") if self.required or value else ""


class NameForm(forms.Form):
    name = NameField()


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.order_fields(["username", "email"])
        self.fields["username"].label = _("Your name")
        self.fields["username"].help_text = _("Other players see it.")
        self.fields["username"].widget.attrs["maxlength"] = names.LONGEST
        self.fields["email"].help_text = _("For a forgotten password. Other players never see it.")
        self.fields["password1"].help_text = _("At least 8 characters.")
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Name or e-mail address")
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)

    def clean_login(self) -> str:
        return names.tidy(super().clean_login())
