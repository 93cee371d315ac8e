"""Setting an account's email address, and correcting that of an unconfirmed sign-up.

allauth can correct an address only when it confirms by code, and the links must keep working.
"""

from typing import Any

from allauth.account import utils  # `stages` cannot be imported before it
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress, Login
from allauth.account.signals import email_changed
from allauth.account.stages import EmailVerificationStage, LoginStageController
from django.contrib import messages
from django.contrib.auth.hashers import make_password
from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language

from . import mail, names
from .models import User

TO_CONFIRM = "address to confirm"
_HELD_SIGN_UP = "held sign-up"


def is_taken(email: str, by_other_than: User | None) -> bool:
    return any(user != by_other_than for user in utils.filter_users_by_email(email))


@transaction.atomic
def set_address(user: User, email: str) -> EmailAddress:
    EmailAddress.objects.filter(user=user).exclude(email=email).delete()
    address = EmailAddress.objects.get_or_create(user=user, email=email)[0]
    address.user = user  # so that this instance gets the address too
    address.set_as_primary()
    return address


def unconfirmed_sign_ups() -> QuerySet[User]:
    """An account from a time with no mail server is unconfirmed too, but it has signed in."""
    unused = User.objects.filter(last_login=None, is_staff=False, seats=None)
    waiting = unused.filter(emailaddress__verified=False)
    return waiting.exclude(emailaddress__verified=True).distinct()


def repeated_sign_ups(name: str, email: str, password: str) -> dict[User, bool]:
    """Find the unconfirmed sign-ups that a new one repeats, each with whether it has its password.

    One is known by its address, or by its name and password.
    """
    name, email = names.key(name), email.strip().lower()
    if not (name + email).isprintable():
        return {}
    alike = unconfirmed_sign_ups().filter(Q(email=email) | Q(username=name))
    found = {user: user.check_password(password) for user in alike if not user.is_barred}
    return {user: is_own for user, is_own in found.items() if is_own or user.email == email}


@receiver(email_changed)
def tell_old_address(
    user: User, from_email_address: EmailAddress | None, to_email_address: EmailAddress, **kw: Any
) -> None:
    if from_email_address:
        template = "account/email/address_changed.txt"
        mail.queue(from_email_address.email, user.language, template, user=user)


def hold_sign_up(request: HttpRequest, name: str, password: str, guest: User | None) -> None:
    """A sign-up with a taken address makes no account, but must be correctable like any other."""
    request.session[_HELD_SIGN_UP] = {
        "name": name,
        "password": make_password(password),
        "former_guest_id": guest and guest.pk,
    }


@receiver(user_logged_in)
def forget_sign_up(request: HttpRequest, **kwargs: Any) -> None:
    for key in (TO_CONFIRM, _HELD_SIGN_UP):
        request.session.pop(key, None)


def pending_login(request: HttpRequest) -> Login | None:
    """The sign-up or sign-in in this browser that waits for its first address to be confirmed."""
    stage = LoginStageController.enter(request, EmailVerificationStage.key)
    if stage is None:
        return None
    if user := stage.login.user:
        # A barred account keeps its address, or that could sign up again.
        return None if user.is_barred or EmailAddress.objects.get_verified(user) else stage.login
    return stage.login if _HELD_SIGN_UP in request.session else None


def send_link(request: HttpRequest, login: Login, email: str) -> HttpResponse:
    """Mail the link again, to the same address or to a corrected one."""
    response: HttpResponse
    if is_taken(email, by_other_than=login.user) and not (login.user and login.user.email == email):
        get_adapter().send_account_already_exists_mail(email)
        response = redirect("account_email_verification_sent")
    elif login.user:
        set_address(login.user, email)
        response = utils.perform_login(
            request, login.user, redirect_url=login.redirect_url, signup=True
        )
    else:
        response = _finish_held_sign_up(request, email)
    return response


def _finish_held_sign_up(request: HttpRequest, email: str) -> HttpResponse:
    held = request.session.pop(_HELD_SIGN_UP)
    if not User.objects.filter(pk=held.get("former_guest_id") or 0, is_guest=True).exists():
        held["former_guest_id"] = None
    with transaction.atomic():
        user, is_new = User.objects.get_or_create(
            username=names.key(held["name"]), defaults={**held, "language": get_language()}
        )
        if not is_new:  # someone took the name meanwhile
            messages.error(request, get_adapter().error_messages["username_taken"])
            return redirect("account_signup")
        set_address(user, email)
    response: HttpResponse = utils.complete_signup(request, user, None, None)
    return response
