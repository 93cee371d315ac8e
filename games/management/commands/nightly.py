from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from games.background import backups, nightly, offsite
from games.background.locks import Work, alone_with
from games.models import Trouble


class Command(BaseCommand):
    help = "Do tonight's backup now: write it, restore and verify it, and copy it off the machine."

    def handle(self, *args: Any, **options: Any) -> None:
        if backups.has_pending_migrations():
            raise CommandError("The database is empty or out of date. Start the site first.")
        with alone_with(Work.BACKUP):
            backup, output = nightly.back_up()
        if not backup.trouble:
            self.stdout.write(f"{backups.folder() / backup.file} was restored and verified.")
        if backup.is_copied and offsite.is_on_the_same_disk():
            self.stdout.write("It was copied, but to the site's own disk. Is the other mounted?")
        elif backup.is_copied:
            self.stdout.write("It was copied off the machine, and read back.")
        elif not settings.OFFSITE:
            self.stdout.write("No copy leaves the machine, as SPELBORDET_OFFSITE is not set.")
        if troubles := [Trouble(t) for t in (backup.trouble, backup.copy_trouble) if t]:
            raise CommandError("\n".join([*(str(t.label) for t in troubles), output]).strip())
        if backup.ping_failed:
            raise CommandError("SPELBORDET_BACKUP_PING could not be fetched.")
        if settings.BACKUP_PING:
            self.stdout.write("SPELBORDET_BACKUP_PING was fetched.")
