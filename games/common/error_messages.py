"""A refused action as a sentence for the player."""

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.rummy import IllegalMove, Unreadable

from .cards import mention
from .markup import fill


def error_message(refusal: Exception) -> SafeString:
    if isinstance(refusal, IllegalMove):
        return fill(_(refusal.reason.value), cards=mention(refusal.cards))
    if isinstance(refusal, Unreadable):
        return fill(_(refusal.fault.value), **refusal.details)
    return escape(refusal)
