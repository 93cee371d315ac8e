from typing import Any

from django.core.management import BaseCommand, CommandError

from games.background.backups import consistent_read
from games.models import Table
from games.rummy.record import replay
from games.tables import history


class Command(BaseCommand):
    help = "Replay every table's log and compare it with its snapshot. Games may go on meanwhile."

    def handle(self, *args: Any, **options: Any) -> None:
        table_ids, faulty = list(Table.objects.order_by("pk").values_list("pk", flat=True)), 0
        for table_id in table_ids:
            with consistent_read():
                fault = _fault_of(Table.objects.get(pk=table_id))
            if fault:
                faulty += 1
                self.stdout.write(f"Table {table_id}: {fault}")
        if faulty:
            raise CommandError(f"{faulty} of {len(table_ids)} tables are faulty.")
        self.stdout.write(f"All {len(table_ids)} tables agree with their logs.")


def _fault_of(table: Table) -> str:
    try:
        played = replay(history.build_record(table, running_round=True))
    except (ValueError, LookupError, TypeError) as error:
        return f"it cannot be read ({type(error).__name__})."
    if played.refused:
        return f"move {played.refused.line} is illegal."
    if played.fair is False:
        return "a deal does not follow from its seed."
    if played.game != table.game or table.version != table.rounds.count() + table.moves.count():
        return "the snapshot differs from the log."
    return ""
