"""What games take on disk, and how quickly they are backed up and restored."""

import time
from pathlib import Path

from django.db import connection

from tests.factories import guest
from tests.server import spelbordet

from . import copies
from .rig import Figure


def _database_size():
    cursor = connection.cursor()
    return cursor.execute(
        "SELECT page_size * (page_count - freelist_count) "
        "FROM pragma_page_size, pragma_page_count, pragma_freelist_count"
    ).fetchone()[0]


def _seconds(*command, **env):
    started = time.perf_counter()
    done = spelbordet(*command, timeout=900, **env)
    assert done.returncode == 0, done.stderr
    return time.perf_counter() - started


async def backup_and_restore(folder, scale):
    """The restore replaces as many games as it brings, and so also backs those up."""
    games, moves, empty = scale(2000), copies.ordinary_game().version, _database_size()
    copies.copy_games(games, str(guest("Keeper").pk))
    size = (_database_size() - empty) / games / 1000
    yield Figure(f"a finished game of {moves} moves in the database", size, unit=" KB")
    file = Path(folder, "backup.jsonl.gz")
    backup, restore = _seconds("backup", file), _seconds("restore", file)
    yield Figure(f"a backup of {games:,} games", backup, unit=" s")
    yield Figure("their restore against their backup", restore / backup, unit="×")
