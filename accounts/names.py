"""Validating names. An account's is stricter than a guest's, as it is also used in URLs."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_LENGTH = 24
_ACCOUNT_NAME = re.compile(r"[^\W_][\w .'-]*")
_EMOJI_JOINER = "\u200d"


def normalize(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def key(name: str) -> str:
    """The same for names that differ only in case or in how a letter was typed."""
    return unicodedata.normalize("NFKC", normalize(name)).lower()


def clean_name(name: str) -> str:
    name = normalize(name)
    if not name.strip(_EMOJI_JOINER):
        raise ValidationError(_("Please give a name."))
    if len(name) > MAX_LENGTH:
        raise ValidationError(
            _("A name can have at most %(most)d characters.") % {"most": MAX_LENGTH}
        )
    if not name.replace(_EMOJI_JOINER, "").isprintable():
        raise ValidationError(_("That name holds a character that cannot be shown."))
    return name


def clean_account_name(name: str) -> str:
    name = clean_name(name)
    if not _ACCOUNT_NAME.fullmatch(name):
        raise ValidationError(
            _("Start with a letter or a digit, and use only letters, digits, spaces and . ' - _")
        )
    return name
