from collections.abc import Callable
from functools import partial
from hashlib import sha256
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import messages
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from . import addresses, bans, guests, limits, mail, moderation, names
from .mail import Delivery
from .models import Signup, Site, User
from .other_guests import ask_about_last_guest
from .redirects import is_own_page

# A taken address is treated as a free one is, so that nobody learns which is which.
CONFIRMATION_MAILS = {
    "account/email/email_confirmation",
    "account/email/email_confirmation_signup",
    "account/email/account_already_exists",
}
CONFIRMATION_PAUSE = 3 * limits.MINUTE
DELIVERY_TEXTS = {
    Delivery.SENT: gettext_lazy("We have sent an email to %(address)s."),
    Delivery.FAILED: gettext_lazy(
        "The email to %(address)s could not be sent. Try again in a while, or ask a moderator."
    ),
    Delivery.REFUSED: gettext_lazy(
        "The mail server refused the email to %(address)s. Correct the address, or ask a moderator."
    ),
    Delivery.NO_SERVER: gettext_lazy("This site sends no email. Ask a moderator for help."),
}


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
        if bans.is_kept_out(email):
            raise ValidationError(bans.ADDRESS_REFUSED)
        return email

    def authenticate(self, request: HttpRequest, **credentials: Any) -> User | None:
        if "username" in credentials:
            credentials["username"] = moderation.present_username(credentials["username"])
        user: User | None = super().authenticate(request, **credentials)
        return user

    def post_login(self, request: HttpRequest, user: User, **kwargs: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **kwargs)
        if not kwargs["signup"]:  # whose form has asked already
            response["Location"] = ask_about_last_guest(request, response["Location"])
        return response

    def save_user(
        self, request: HttpRequest, user: User, form: BaseForm, commit: bool = True
    ) -> User:
        super().save_user(request, user, form, commit=False)
        user.name = form.cleaned_data["username"]
        user.username, user.language = names.key(user.name), get_language()
        user.former_guest = form.cleaned_data.get("guest")
        if commit:
            user.save()
        return user

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        # The ban may have come after the link was mailed.
        email = email_address.email
        banned_owners = User.objects.filter(email=email, banned=True)
        if bans.is_kept_out(email) or banned_owners.exclude(pk=email_address.user_id).exists():
            messages.error(request, bans.ADDRESS_REFUSED)
            return False
        return bool(super().confirm_email(request, email_address))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Sends at once, and tells the visitor how it went. No page of ours claims a mail."""
        links = {key: _on_own_host(url) for key, url in context.items() if key.endswith("_url")}
        send = partial(super().send_mail, template_prefix, email, context | links)
        if template_prefix in CONFIRMATION_MAILS:
            self._send_confirmation(send, email)
        elif not self._deliver(send, email):
            raise ImmediateHttpResponse(redirect(self.request.path))  # back to the form

    def _send_confirmation(self, send: Callable[[], None], email: str) -> None:
        # allauth's own pause would start also when the mail fails, and passes in silence.
        self.request.session[addresses.TO_CONFIRM] = email
        pause_key = f"confirmation-mailed:{sha256(email.encode()).hexdigest()}"
        if cache.get(pause_key):
            text = _("We emailed %(address)s just now. You can ask again in three minutes.")
            messages.info(self.request, text % {"address": email})
        elif self._deliver(send, email):
            cache.set(pause_key, True, CONFIRMATION_PAUSE)

    def _deliver(self, send: Callable[[], None], email: str) -> bool:
        delivery = mail.deliver(send)
        level = messages.SUCCESS if delivery is Delivery.SENT else messages.ERROR
        messages.add_message(self.request, level, DELIVERY_TEXTS[delivery] % {"address": email})
        return delivery is Delivery.SENT

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth's has the Host header in it, whose port the sender chooses.
        return names.key(credentials.get("email", credentials.get("username", "")))


def _on_own_host(url: str) -> str:
    """allauth builds its links from the Host header."""
    return f"{settings.LINK_BASE}{urlsplit(url).path}"
