"""The `spelbordet` command. What it does not know goes to Django's management commands."""

import os
import sys
from importlib import import_module

# These need no database, so they start without Django and leave no data folder behind.
STANDALONE = {"replay": "games.cli.replay", "arena": "games.cli.arena"}


def main() -> None:
    name = sys.argv[1] if len(sys.argv) > 1 else ""
    if name in STANDALONE:
        sys.exit(import_module(STANDALONE[name]).main(sys.argv[2:]))

    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spelbordet.settings")
    execute_from_command_line(sys.argv)
