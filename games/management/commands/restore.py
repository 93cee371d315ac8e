from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import IntegrityError

from games.background import backups, restoring


class Command(BaseCommand):
    help = "Replace the whole site with a backup. What was there is backed up first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            head = restoring.inspect(file)
        except restoring.BadBackup as bad:
            raise CommandError(bad) from None
        if why_not := restoring.why_not_now(head):
            raise CommandError(f"Nothing was changed. {why_not}")
        if backups.applied_migrations():
            backups.back_up(former := backups.new_path("before-restore"))
            self.stdout.write(f"What was there is kept in {former}.")
        try:
            restoring.restore(file, head["migrations"])
        except IntegrityError as error:
            raise CommandError(f"{file} is damaged, and was not restored. {error}") from None
        self.stdout.write(f"Restored {file}.")
        if head["key"] != settings.SECRET_KEY:
            key_file = settings.DATA / "secret-key"
            key_file.touch(mode=0o600)
            key_file.write_text(head["key"])
            self.stdout.write(
                f"The backup's secret key is now in {key_file}. Restart the server with that key, "
                "also if SPELBORDET_SECRET_KEY is set, or everyone is signed out."
            )
