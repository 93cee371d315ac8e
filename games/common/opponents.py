"""The eight computer opponents, one for each level."""

from typing import Any, NamedTuple

from django.templatetags.static import static
from django.utils.translation import gettext_lazy as _

from games.models import Level


class Opponent(NamedTuple):
    level: Level
    name: str
    line: Any  # how they play; `spelbordet arena --habits` must bear it out

    def __str__(self) -> str:
        return f"{self.name} ({self.level})"

    @property
    def portrait(self) -> str:
        return static(f"img/opponents/{self.name.lower()}.svg")


LADDER = (
    Opponent(
        Level.ONE, "Alma", _("Just learning. Sees only the top two cards of the discard pile.")
    ),
    Opponent(Level.EASY, "Hugo", _("Lays out at once, and never digs more than three cards deep.")),
    Opponent(Level.THREE, "Otto", _("Digs deep, and gives no thought to what he discards.")),
    Opponent(Level.MEDIUM, "Ida", _("Steady. Lays out early and discards with care.")),
    Opponent(Level.FIVE, "Felix", _("Sharp, but impatient. Forgets what you have picked up.")),
    Opponent(Level.SIX, "Nora", _("Remembers every card, and sometimes holds a meld back.")),
    Opponent(Level.HARD, "Max", _("Holds his melds back, and sets traps in the discard pile.")),
    Opponent(
        Level.EXPERT, "Vera", _("The expert. Works out what you hold, and thinks six turns ahead.")
    ),
)


def opponent_at(level: int) -> Opponent:
    return LADDER[level - 1]


def opponent_after(level: int) -> Opponent | None:
    return None if level == Level.EXPERT else opponent_at(level + 1)
