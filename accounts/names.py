"""Validating names. An account's is stricter than a guest's, as it is also used in URLs."""

import re
import unicodedata
from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_LENGTH = 24
_MAX_KEY_LENGTH = 150  # one character can stand for a whole phrase

# Joiners and variation selectors shape the letters beside them, and are not seen themselves.
_SHAPING = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
_BLANK_LETTERS = frozenset("\u115f\u1160\u3164\uffa0")  # the Hangul fillers
_APOSTROPHES = re.compile("[‘’]")
# With those that Catalan, Japanese, Tibetan and Hebrew names are written with.
_PUNCTUATION = frozenset(" .'‘’-_\u00b7\u30fb\u0f0b\u05be\u05f3\u05f4")


def normalize(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def key(name: str) -> str:
    """The same for names that differ only in case or in how a letter was typed.

    Usernames are stored in this form, so a change here needs a migration.
    """
    plain = normalize(_APOSTROPHES.sub("'", _SHAPING.sub("", name)))
    return unicodedata.normalize("NFKC", plain).lower()


def clean_name(name: str) -> str:
    name = normalize(name)
    visible = _SHAPING.sub("", name)
    if not visible:
        raise ValidationError(_("Please enter a name."))
    if len(name) > MAX_LENGTH or len(key(name)) > _MAX_KEY_LENGTH:
        raise ValidationError(
            _("A name can have at most %(most)d characters.") % {"most": MAX_LENGTH}
        )
    if not visible.isprintable() or not _BLANK_LETTERS.isdisjoint(visible):
        raise ValidationError(_("That name contains a character that cannot be shown."))
    if not any(map(str.isalnum, visible)):
        raise ValidationError(_("A name needs at least one letter or digit."))
    return name


def clean_account_name(name: str) -> str:
    name = clean_name(name)
    if not (name[0].isalnum() and all(map(_fits_account_name, _SHAPING.sub("", name)))):
        raise ValidationError(
            _("Start with a letter or a digit, and use only letters, digits, spaces and . ' - _")
        )
    return name


def strike_out(names: Iterable[str], text: str) -> str:
    for name in sorted(filter(None, names), key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "…", text, flags=re.IGNORECASE)
    return text


def _fits_account_name(character: str) -> bool:
    return character in _PUNCTUATION or unicodedata.category(character)[0] in "LMN"
