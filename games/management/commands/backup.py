from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from games.background import backups


class Command(BaseCommand):
    help = "Write the whole site to one file. Games may go on meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="by default in the data folder")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if not backups.applied_migrations():
            raise CommandError("The database is empty. Check SPELBORDET_DATA and DATABASE_URL.")
        path = file or backups.new_path("manual")
        try:
            backups.back_up(path)
        except OSError as error:
            raise CommandError(f"{path} cannot be written: {error.strerror}.") from None
        self.stdout.write(str(path.resolve()))
        try:
            backups.note_backup()
        except DatabaseError as error:
            self.stderr.write(f"The backup is whole, but the admin will not show it: {error}")
