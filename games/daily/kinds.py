from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.common.markup import format_sentence
from games.common.times import at_time, end_of
from games.models import DailyEntry, Table
from games.rummy.shuffle import Proof
from games.tables.kinds import TableKind, register


@register
class DailyKind(TableKind):
    """One round against the expert, with the same cards for everyone."""

    name = "daily"
    label = gettext_noop("deal of the day")
    offers_hints = False
    allows_weaker_computer = False  # everyone must meet the same expert
    is_whole_game = offers_rematch = is_continued = False
    summary_template = "daily/table_summary.html"
    heading = list_label = gettext_noop("Deal of the day")
    leaving_warning = gettext_noop("Leaving uses up the day's try, and gives no score.")

    def menu_note(self) -> str:
        sentence = _(
            "Each day's deal closes at %(time)s. One that is finished later is not ranked."
        )
        return format_sentence(sentence, time=at_time(end_of(timezone.localdate())))

    def computer_seed(self, table: Table) -> int | None:
        return table.daily.bot_seed if table.daily else None

    def proof(self, table: Table) -> Proof | None:
        return table.daily.proof if table.daily else None

    def is_sealed(self, table: Table) -> bool:
        return table.daily_id is not None and table.daily_id >= timezone.localdate()

    def store_result(self, table: Table) -> None:
        if table.has_result:
            entry = DailyEntry.objects.filter(table=table)
            entry.update(score=table.game.results[0][0])
            if not self.is_sealed(table):  # the others' replays have shown the stock
                entry.update(ranked=False)
