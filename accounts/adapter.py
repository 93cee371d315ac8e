from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from . import bans, guests, mail, moderation, names
from .models import Signup, Site, User
from .redirects import is_own_page


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return Site.load().signup != Signup.CLOSED

    def is_safe_url(self, url: str) -> bool:
        # allauth's own raises on an address that cannot be parsed.
        return is_own_page(url)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = names.clean_account_name(username)
        if not shallow and User.objects.filter(username=names.key(name)).exists():
            raise self.validation_error("username_taken")
        moderation.check_name(guests.get_guest(self.request.session), name)
        return name

    def validate_unique_email(self, email: str) -> str:
        bans.check_address(email)
        return email

    def authenticate(self, request: HttpRequest, **credentials: Any) -> User | None:
        if "username" in credentials:
            credentials["username"] = names.key(credentials["username"])
        user: User | None = super().authenticate(request, **credentials)
        return user

    def save_user(
        self, request: HttpRequest, user: User, form: BaseForm, commit: bool = True
    ) -> User:
        super().save_user(request, user, form, commit=False)
        user.name = form.cleaned_data["username"]
        user.username, user.language = names.key(user.name), get_language()
        if commit:
            user.save()
        return user

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:  # every SMTP error is one
            mail.record_result(error)
            messages.error(self.request, _("The e-mail could not be sent. Please try again later."))
        else:
            mail.record_result(None)
