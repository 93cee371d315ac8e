"""The key by which push services know this site. It is in the database, and so in its backups."""

import time
from base64 import urlsafe_b64encode
from email.utils import parseaddr
from functools import lru_cache
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from py_vapid import Vapid

from games.models import PushKey

HOUR = 3600


def site_key() -> PushKey:
    """Return the key, which is made the first time that it is needed."""
    return PushKey.objects.first() or PushKey.objects.get_or_create(pk=1, defaults=_new_key())[0]


def _new_key() -> dict[str, str]:
    key = ec.generate_private_key(ec.SECP256R1())
    parts = {
        "private": key.private_numbers().private_value.to_bytes(32),
        "public": key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint),
    }
    return {name: urlsafe_b64encode(part).decode().rstrip("=") for name, part in parts.items()}


def authorization_for(service: str) -> str:
    """Return the header of RFC 8292. It is signed once an hour, as Apple asks."""
    return _sign(site_key().private, service, int(time.time() // HOUR))


@lru_cache(maxsize=64)
def _sign(private_key: str, service: str, hour: int) -> str:
    site, address = urlsplit(settings.SITE_URL), parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    claims = {
        "aud": f"https://{service}",
        "sub": f"https://{site.hostname}" if site.scheme == "https" else f"mailto:{address}",
        "exp": (hour + 12) * HOUR,
    }
    signer = Vapid.from_raw(private_key.encode())
    signer.conf["no-strict"] = True  # its own check refuses a host name with no dot
    return str(signer.sign(claims)["Authorization"])
