from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from accounts import addresses, names
from accounts.forms import NameField
from accounts.models import User


def _new_password(label: Any, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"}, render_value=True)
    return forms.CharField(label=label, strip=False, widget=widget, **options)


class FirstAdminForm(forms.Form):
    name = NameField(help_text=_("You play under this name too."))
    email = forms.EmailField(
        label=_("Your email address"),
        help_text=_("If the site can send mail, it writes here when something is wrong."),
        widget=forms.EmailInput({"autocomplete": "email"}),
        max_length=254,
    )
    password1 = _new_password(
        _("Password"), help_text=_("At least 8 characters."), validators=[validate_password]
    )
    password2 = _new_password(_("The password again"))

    def clean_name(self) -> str:
        name = names.clean_account_name(self.cleaned_data["name"])
        if User.objects.filter(username=names.key(name)).exists():
            raise forms.ValidationError(
                _("An account has that name. If it is yours, sign in and open this link again.")
            )
        return name

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if addresses.is_taken(email, by_other_than=None):
            raise forms.ValidationError(
                _("An account has that address. If it is yours, sign in and open this link again.")
            )
        return email

    def clean_password2(self) -> str:
        again: str = self.cleaned_data["password2"]
        if again != self.cleaned_data.get("password1", again):
            raise forms.ValidationError(_("The two passwords are not the same."))
        return again

    def save(self) -> User:
        data = self.cleaned_data
        user = User.objects.create_superuser(data["name"], data["email"], data["password1"])
        user.language = get_language()
        user.save(update_fields=["language"])
        return user
