"""Passkeys, from allauth. Here one is another way to sign in, and never a second step."""

from typing import Any

from allauth.core import context
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _

from . import browsers, signals
from .models import User


class PasskeyAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": _("That passkey did not work. It may have been removed here.")
    }

    def is_mfa_enabled(self, user: User, types: object = None) -> bool:
        """Or a password would no longer be enough, and a lost phone would lock its owner out."""
        return False

    def generate_authenticator_name(self, user: User, type: str) -> str:
        return str(browsers.current(context.request) or "")

    def get_public_key_credential_rp_entity(self) -> dict[str, str]:
        return {**super().get_public_key_credential_rp_entity(), "name": "Spelbordet"}


@receiver(signals.password_changed)
def _remove_passkeys(user: User, **kwargs: Any) -> None:
    """Whoever knew the old password may have added one."""
    Authenticator.objects.filter(user=user).delete()
