from datetime import timedelta

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import rummy
from games.common.errors import ActionError
from games.models import Table
from games.tables.kinds import Advice, TableKind, register

from .script import current_step


@register
class LessonKind(TableKind):
    name = "lesson"
    label = gettext_noop("lesson")
    offers_hints = False
    computer_pause = timedelta(seconds=3)  # long enough to read a line
    is_whole_game = offers_rematch = False
    summary_template = "lesson/table_summary.html"
    heading = list_label = gettext_noop("Lesson")

    def check_move(self, before: rummy.Game, after: rummy.Game) -> None:
        """Refuse a legal move that leaves the script."""
        scripted = rummy.apply(before, before.turn, current_step(before).move)
        if (after.pile, [*map(set, after.hands)]) != (scripted.pile, [*map(set, scripted.hands)]):
            raise ActionError(_("That is allowed in a real game, but for now follow the lesson."))

    def advice(self, view: rummy.SeatView) -> Advice:
        return current_step(view)

    def computer_move(self, table: Table) -> rummy.Move:
        return current_step(table.game).move
