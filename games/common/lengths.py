"""How long one game is: to a target, or so many rounds."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rummy.rules import OPTIONS

from .errors import ActionError

TARGETS, DEALS = sorted(OPTIONS["target"].values()), range(1, 7)


class GameLength(NamedTuple):
    target: int = TARGETS[-1]  # the highest, so that the number of deals is what ends a game
    deals: int | None = None

    def __str__(self) -> str:
        if self.deals:
            return ngettext("%(count)d round", "%(count)d rounds", self.deals) % {
                "count": self.deals
            }
        return _("To %(target)s") % {"target": self.target}


# By the value that a form sends.
LENGTHS = {str(target): GameLength(target) for target in TARGETS}
LENGTHS |= {str(deals): GameLength(deals=deals) for deals in DEALS}


def parse_length(text: str) -> GameLength:
    if text not in LENGTHS:
        raise ActionError(_("Choose a target or a number of rounds."))
    return LENGTHS[text]
