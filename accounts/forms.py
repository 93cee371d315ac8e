from functools import cached_property
from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.fields import EmailField
from allauth.account.models import EmailAddress
from allauth.account.utils import perform_login
from allauth.core import context
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.admin.forms import AdminAuthenticationForm
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from . import addresses, guests, moderation, names, pairing, personal_data
from .models import PairingCode, Signup, Site, User

WRONG_PASSWORD = _("That is not your password.")


class PasswordField(forms.CharField):
    def __init__(self) -> None:
        widget = forms.PasswordInput({"autocomplete": "current-password"})
        super().__init__(label=_("Your password"), strip=False, widget=widget)


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        attrs = {"autocomplete": "nickname", "maxlength": names.MAX_LENGTH}
        super().__init__(label=_("Your name"), widget=forms.TextInput(attrs), **options)

    def clean(self, value: Any) -> str:
        return names.clean_name(value or "") if self.required or value else ""


class NameForm(forms.Form):
    name = NameField()

    def __init__(self, guest: User | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.guest = guest

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        moderation.check_name(self.guest, name)
        return name


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.order_fields(["username", "email"])
        self.fields["username"].label = _("Your name")
        self.fields["username"].help_text = _("Other players see it.")
        self.fields["username"].widget.attrs["maxlength"] = names.MAX_LENGTH
        self.fields["email"].help_text = _(
            "In case you forget your password. Other players never see this address."
        )
        self.fields["password1"].help_text = _("At least 8 characters.")
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)
        self.site = Site.load()
        if self.site.signup == Signup.BY_CODE:
            self.fields["beta_code"] = forms.CharField(label=_("Beta code"))
        self.guest = guests.get_guest(context.request.session)
        self.belongings = guests.belongings(self.guest) if self.guest else []

    @property
    def guest_answer(self) -> str:
        """Whether the guest in this browser is the "same" person or an "other". "" is no answer."""
        if self.is_bound:
            return str(self.data.get("guest", ""))
        return "" if self.guest and self.guest.name else "same"

    @cached_property
    def repeated(self) -> dict[User, bool]:
        fields = (self.data.get(name, "") for name in ("username", "email", "password1"))
        return addresses.repeated_sign_ups(*fields)

    def clean_username(self) -> str:
        name = self.cleaned_data["username"]
        is_own = any(user.username == names.key(name) for user in self.repeated)
        return str(get_adapter().clean_username(name, shallow=is_own))

    def clean_beta_code(self) -> str:
        if not constant_time_compare(
            *map(names.key, (self.cleaned_data["beta_code"], self.site.beta_code))
        ):
            raise forms.ValidationError(_("That is not the beta code."))
        return ""

    def try_save(self, request: HttpRequest) -> Any:
        """Sign up, in the place of an earlier sign-up whose mail may have been lost."""
        addresses.forget_sign_up(request)
        data, guest = self.cleaned_data, self.guest
        for user, is_own in self.repeated.items():
            if is_own and (user.name, user.email) == (data["username"], data["email"]):
                return user, perform_login(request, user, signup=True)  # which mails the link
        for user, is_own in self.repeated.items():
            # Its link stops working, so nobody confirms a password that someone else chose.
            guest = guest or (user.former_guest if is_own else None)
            personal_data.erase(user)
            self.account_already_exists = addresses.is_taken(data["email"], by_other_than=None)
        data["guest"] = None if self.guest_answer == "other" else guest
        if self.account_already_exists:
            name, password = self.cleaned_data["username"], self.cleaned_data["password1"]
            addresses.hold_sign_up(request, name, password, self.cleaned_data["guest"])
        return super().try_save(request)


class ResendLinkForm(forms.Form):
    email = EmailField(required=True, label=_("Your email address"))

    def clean_email(self) -> str:
        return str(get_adapter().validate_unique_email(self.cleaned_data["email"].lower()))


class AddEmailForm(allauth.AddEmailForm):  # type: ignore[misc]
    """The old address holds until the new one is confirmed, or with no mail server, saved."""

    password = PasswordField()

    def clean_password(self) -> str:
        if not get_adapter().reauthenticate(self.user, self.cleaned_data["password"]):
            raise forms.ValidationError(WRONG_PASSWORD)
        return ""

    def clean_email(self) -> str:
        email: str = get_adapter().validate_unique_email(self.cleaned_data["email"].lower())
        if email == self.user.email:
            raise get_adapter().validation_error("duplicate_email")
        if not settings.SENDS_MAIL and addresses.is_taken(email, by_other_than=self.user):
            raise get_adapter().validation_error("email_taken")
        return email

    def save(self, request: HttpRequest) -> EmailAddress:
        email = self.cleaned_data["email"]
        if not settings.SENDS_MAIL:
            messages.success(request, _("Your address has been changed."))
            return addresses.set_address(self.user, email)
        # allauth's own would delete the present address too, if that was never confirmed.
        unconfirmed = EmailAddress.objects.filter(user=self.user, verified=False)
        unconfirmed.exclude(email__in=[self.user.email, email]).delete()
        address = EmailAddress.objects.add_email(request, self.user, email)
        address.send_confirmation(request)
        return address


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Name or email address")
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)


class RequestLoginCodeForm(allauth.RequestLoginCodeForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].label = _("Your email address")
        self.fields["email"].widget.attrs.pop("placeholder", None)

    def clean_email(self) -> str:
        email: str = super().clean_email()
        # A code would confirm the sign-up, whose password someone else may have chosen.
        if addresses.unconfirmed_sign_ups().filter(email=email).exists():
            self._user = None
        return email


class PairingCodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code"),
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )

    def clean_code(self) -> PairingCode:
        if code := pairing.find_code(self.cleaned_data["code"]):
            return code
        raise forms.ValidationError(
            _("That code is wrong, used or over ten minutes old. Check it, or show a new one.")
        )


class EraseForm(forms.Form):
    password = PasswordField()

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user
        if user.is_guest:
            del self.fields["password"]

    def clean_password(self) -> str:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(WRONG_PASSWORD)
        return ""


class AdminLoginForm(AdminAuthenticationForm):
    """The admin's own sign-in, behind the same limits on failed attempts as the players'."""

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        credentials = {name: self.cleaned_data[name] for name in ("username", "password")}
        self.user_cache = get_adapter().authenticate(self.request, **credentials)
        if self.user_cache is None:
            raise self.get_invalid_login_error()
        self.confirm_login_allowed(self.user_cache)
        return self.cleaned_data
