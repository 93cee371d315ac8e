"""A refused action as a sentence for the player."""

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.rummy import IllegalMove, Unreadable

from .cards import mention
from .markup import format_sentence


def error_message(error: Exception) -> SafeString:
    if isinstance(error, IllegalMove):
        return format_sentence(_(error.reason.value), cards=mention(error.cards))
    if isinstance(error, Unreadable):
        return format_sentence(_(error.fault.value), **error.details)
    return escape(error)
