from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.tables.kinds import TableKind, register
from games.tables.state import TableState


@register
class TryAgainKind(TableKind):
    """The rest of one round, played from a position in a replay."""

    name = "try-again"
    label = gettext_noop("try again")
    offers_hints = False
    is_whole_game = offers_rematch = is_continued = False
    summary_template = "replay/table_summary.html"
    list_label = gettext_noop("Practice round")

    def title(self, state: TableState, round_number: int) -> str:
        heading, word = _("Try again"), _("Round")
        return f"{heading} · {word} {round_number}"
