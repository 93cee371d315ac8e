from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from games.background import backup_reading, backups, offsite, restoring, secret_key
from games.background.locks import Work, alone_with
from games.background.programs import BackupFailed
from games.models import Trouble


class Command(BaseCommand):
    help = "Replace the whole site with a backup. What was there is backed up first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("file", nargs="?", type=Path)
        source.add_argument(
            "--offsite", action="store_true", help="take the newest copy in SPELBORDET_OFFSITE"
        )
        parser.add_argument(
            "--discard", action="store_true", help="go on if what is there cannot be backed up"
        )

    def handle(self, *args: Any, file: Path | None, discard: bool, **options: Any) -> None:
        if file:
            return self._restore(file, str(file), discard)
        with TemporaryDirectory() as folder:
            file = Path(folder, offsite.FILE_NAME)
            self._restore(file, _fetch(file), discard)

    def _restore(self, file: Path, name: str, discard: bool) -> None:
        try:
            backup = backup_reading.inspect(file)
        except backup_reading.BadBackup as bad:
            raise CommandError(f"Nothing was changed. {bad}") from None
        with alone_with(Work.START):
            if why_not := restoring.why_not_now(backup):
                raise CommandError(f"Nothing was changed. {why_not}")
            former = _keep_what_is_there(discard)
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
        self.stdout.write(f"Restored {name}.")
        if backup.key != str(settings.SECRET_KEY):
            self.stdout.write(
                "SPELBORDET_SECRET_KEY is not the backup's key, so everyone is signed out. "
                f"To let them back, set it to the key in {settings.DATA / 'secret-key'}."
            )


def _fetch(file: Path) -> str:
    """Write the newest copy to the file, and return what to call it."""
    if not settings.OFFSITE:
        raise CommandError("Nothing was changed. Set SPELBORDET_OFFSITE as the old machine had it.")
    try:
        made_at = offsite.fetch_latest(file)
    except BackupFailed as failure:
        is_general = failure.trouble is Trouble.NOT_COPIED
        cause = "SPELBORDET_OFFSITE could not be read." if is_general else failure.trouble.label
        raise CommandError(f"Nothing was changed. {cause}\n{failure.output}".strip()) from None
    if made_at is None:
        raise CommandError("Nothing was changed. SPELBORDET_OFFSITE holds no backup.")
    return f"the copy from {timezone.localtime(made_at):%Y-%m-%d %H:%M}"


def _keep_what_is_there(discard: bool) -> Path | None:
    if not backups.applied_migrations():
        return None
    try:
        backups.back_up(path := backups.new_path("before-restore"))
    except Exception as error:
        if discard:
            return None
        cause = "it is from a later version" if backups.is_from_a_later_version() else error
        raise CommandError(
            f"Nothing was changed, as the present site could not be backed up first: {cause}. "
            "Restore into an empty database, or give --discard to lose what is there."
        ) from error
    return path
