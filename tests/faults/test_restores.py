"""A restore that fails, or is killed, leaves the site as it was. `make faults` tries many more."""

import gzip
import json
import os
import random
import signal
from itertools import count
from multiprocessing import get_context

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from games.background import backups, secret_key
from games.models import Seat, Table
from tests.factories import table_at
from tests.positions import LONG
from tests.test_released_formats import VERSIONS

ROUNDS = max(1, int(os.environ.get("KILLS", 0)) // 10)
RELEASES = [*(folder.name for folder in VERSIONS), "current"]
# An older release's tables take seconds to build, so `make test` builds them for one kind only.
IN_THE_DATABASE = {"seats with no table", "a huge number", "a negative count"}


@pytest.fixture
def backup(request, transactional_db, tmp_path, anna, bo):
    """A backup of a release, beside a site that has more tables than any of them."""
    path, key_file = tmp_path / "backup", settings.DATA / "secret-key"
    table_at([anna, bo], *LONG, "1 draw")
    if request.param == "current":
        backups.back_up(path)
    else:
        path.write_bytes((VERSIONS[0].with_name(request.param) / "backup.jsonl.gz").read_bytes())
    for _ in range(9):
        table_at([anna, bo], *LONG)
    key = key_file.read_text()
    yield path
    key_file.write_text(key)


def the_site():
    """Every row and column, the next ids, and the secret key."""
    with connection.cursor() as cursor:

        def rows(query):
            cursor.execute(query)
            return [column[0] for column in cursor.description], sorted(map(str, cursor.fetchall()))

        site = {n: rows(f'SELECT * FROM "{n}"') for n in connection.introspection.table_names()}
        if connection.vendor == "sqlite":
            site["ids"], site["schema"] = map(
                rows, ["SELECT * FROM sqlite_sequence", "SELECT sql FROM sqlite_master"]
            )
        else:
            site["ids"], site["schema"] = map(
                rows, ["SELECT * FROM pg_sequences", "SELECT indexdef FROM pg_indexes"]
            )
    return site | {"key": (settings.DATA / "secret-key").read_text()}


def cut(packed, rng):
    return packed[: rng.randrange(len(packed))]


def flip(packed, rng):
    """Flips a bit of the contents, or of their checksum."""
    while True:
        flipped = bytearray(packed)
        flipped[rng.randrange(len(packed))] ^= 1 << rng.randrange(8)
        try:
            if gzip.decompress(flipped) == gzip.decompress(packed):  # such as the file's date
                continue
        except Exception:
            pass
        return flipped


def edits(packed, rng):
    """Yields the name of each kind of damage, and a sound gzip file that has it."""
    text = gzip.decompress(packed)
    lines = [json.loads(line) for line in text.splitlines()]
    heads = [n for n, line in enumerate(lines) if isinstance(line, dict)][1:]
    at = rng.choice([n for n, line in enumerate(lines) if isinstance(line, list)])
    head_at, row = rng.choice(heads), lines[at]
    head, migrations = lines[head_at], lines[0]["migrations"]
    table_head = next(n for n in heads if lines[n]["table"] == "games.table")
    table = dict(zip(lines[table_head]["columns"], lines[table_head + 1], strict=True))

    def with_table(**values):
        return table_head + 1, [list((table | values).values())]

    changes = {
        "a short row": (at, [row[:-1]]),
        "a long row": (at, [[*row, 0]]),
        "a doubled row": (at, [row, row]),
        "a row with no id": (at, [[None, *row[1:]]]),
        "a line that is no row": (at, [rng.choice([7, None, "row", {}])]),
        "seats with no table": (table_head + 1, []),
        "a word for a number": with_table(version="many"),
        "a huge number": with_table(version=10**30),
        "a negative count": with_table(version=-1),
        "no such day": with_table(moved_at="2026-02-30 10:00:00+00:00"),
        "a lost head": (head_at, []),
        "an unknown table": (head_at, [head | {"table": "games.poker"}]),
        "an unknown column": (head_at, [head | {"columns": [*head["columns"][1:], "poker"]}]),
        "no key": (0, [lines[0] | {"key": rng.choice(["", None, 7])}]),
        "a lost migration": (0, [lines[0] | {"migrations": migrations[1:]}]),
        "no migrations": (0, [lines[0] | {"migrations": rng.choice([[], None, [7]])}]),
    }
    for name, (n, new) in changes.items():
        edited = "".join(f"{json.dumps(line)}\n" for line in [*lines[:n], *new, *lines[n + 1 :]])
        yield name, gzip.compress(edited.encode())
    yield "cut in a line", gzip.compress(text[: text.rindex(b",", 0, rng.randrange(50, len(text)))])
    yield "cut after a line", gzip.compress(b"".join(text.splitlines(keepends=True)[:head_at]))


@pytest.mark.parametrize("backup", RELEASES, indirect=True)
def test_a_damaged_backup_is_refused_and_changes_nothing(backup, request):
    rng, packed = random.Random(request.node.name), backup.read_bytes()
    before, files = the_site(), set(backups.folder().glob("*"))
    is_quick = ROUNDS == 1 and request.node.callspec.id != "current"
    for _ in range(ROUNDS):
        damaged = [(damage.__name__, damage(packed, rng)) for damage in [cut, flip] * 5]
        for name, contents in [*edits(packed, rng), *damaged]:
            if is_quick and name in IN_THE_DATABASE:
                continue
            backup.write_bytes(contents)
            with pytest.raises(CommandError, match="Nothing was changed"):
                call_command("restore", backup)
            assert (the_site(), set(backups.folder().glob("*"))) == (before, files), name


def restore_killed_at(path, is_time):
    """Whether a restore, in a process of its own, was killed after a statement that `is_time`."""

    def kill(execute, sql, *more):
        result = execute(sql, *more)
        if is_time(sql):
            os.kill(os.getpid(), signal.SIGKILL)
        return result

    def restore():
        with connection.execute_wrapper(kill):
            call_command("restore", path)

    connection.close()
    (process := get_context("fork").Process(target=restore)).start()
    process.join()
    assert process.exitcode in (0, -signal.SIGKILL)
    return bool(process.exitcode)


def the_write(number):
    writes = count(1)
    return lambda sql: not sql.lstrip().startswith(("SELECT", "PRAGMA")) and next(writes) == number


def is_last_write(sql):
    return sql.startswith(f'UPDATE "{Seat._meta.db_table}" SET "connected"')


@pytest.mark.parametrize("backup", RELEASES if ROUNDS > 1 else ["0.1", "current"], indirect=True)
def test_a_killed_restore_changes_nothing(backup, request):
    rng, before = random.Random(request.node.name), the_site()
    writes = 12 if request.node.callspec.id == "current" else 200  # it makes more than these
    for is_time in [*(the_write(rng.randint(1, writes)) for _ in range(ROUNDS)), is_last_write]:
        assert restore_killed_at(backup, is_time)
        assert the_site() == before


@pytest.mark.parametrize("backup", ["current"], indirect=True)
def test_a_restore_that_is_killed_just_after_its_commit_still_brings_its_key(backup):
    key = str(settings.SECRET_KEY)
    (settings.DATA / "secret-key").write_text("that of the empty site")
    is_stored = []

    def has_committed(sql):
        is_stored.append(is_last_write(sql))
        return any(is_stored) and not connection.in_atomic_block

    assert restore_killed_at(backup, has_committed)
    assert (Table.objects.count(), str(settings.SECRET_KEY)) == (1, "that of the empty site")
    secret_key.adopt_restored()  # as a server does when it starts, and every second
    assert str(settings.SECRET_KEY) == key
