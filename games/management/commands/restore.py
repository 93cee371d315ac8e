from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from games.background import backup_reading, backups, restoring, secret_key
from games.background.locks import Work, alone_with


class Command(BaseCommand):
    help = "Replace the whole site with a backup. What was there is backed up first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            backup = backup_reading.inspect(file)
        except backup_reading.BadBackup as bad:
            raise CommandError(f"Nothing was changed. {bad}") from None
        with alone_with(Work.START):
            if why_not := restoring.why_not_now(backup):
                raise CommandError(f"Nothing was changed. {why_not}")
            former = _keep_what_is_there()
            try:
                restoring.restore(backup)
            except Exception as error:  # a migration can fail in any way on damaged rows
                if former:
                    former.unlink()
                cause = str(error).partition("\n")[0]
                raise CommandError(
                    f"Nothing was changed. {file} could not be restored: {cause}"
                ) from error
            secret_key.adopt_restored()
        if former:
            self.stdout.write(f"What was there is kept in {former}.")
        self.stdout.write(f"Restored {file}.")
        if backup.key != str(settings.SECRET_KEY):
            self.stdout.write(
                "SPELBORDET_SECRET_KEY is not the backup's key, so everyone is signed out. "
                f"To let them back, set it to the key in {settings.DATA / 'secret-key'}."
            )


def _keep_what_is_there() -> Path | None:
    if not backups.applied_migrations():
        return None
    try:
        backups.back_up(path := backups.new_path("before-restore"))
    except Exception as error:
        raise CommandError(
            f"Nothing was changed, as the present site could not be backed up first: {error}. "
            "You can restore into an empty database instead."
        ) from error
    return path
