"""The link that makes the first admin. It is signed, and dead once the site has an admin."""

from datetime import timedelta

from django.conf import settings
from django.core.signing import BadSignature, TimestampSigner
from django.urls import reverse

from accounts.models import User

LIFETIME = timedelta(hours=1)

_signer = TimestampSigner(salt="first admin", sep=".")


def is_needed() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def make_link() -> str:
    return f"{settings.LINK_BASE}{reverse('first-admin', args=[_signer.sign('a')])}"


def is_fresh(token: str) -> bool:
    try:
        _signer.unsign(token, max_age=LIFETIME)
    except BadSignature:
        return False
    return True
