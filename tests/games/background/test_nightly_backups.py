import gzip
import os
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import count

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from accounts.models import User
from games.background import backup_reading, backups, disk, nightly
from games.background.programs import BackupFailed
from games.models import Alert, NightlyBackup, Study, Table, Trouble
from tests.factories import client_of, table_at
from tests.positions import LONG
from tests.server import free_port

from .conftest import in_the_folder, put_in_the_folder

OWN = [f"2020-01-01-030000-{kind}.jsonl.gz" for kind in ("nightly", "before-upgrade")]
OTHERS = ["2020-01-01-030000-manual.jsonl.gz", "farmor-nightly.jsonl.gz", "site.sqlite3"]


@pytest.fixture
def old_files(night):
    for name in (*OWN, *OTHERS):
        put_in_the_folder(name, days_old=8)


def test_one_backup_is_made_each_night_and_only_the_sites_own_are_removed(
    night, old_files, unchecked, pings, monkeypatch
):
    recent = {"2020-01-03-030000-nightly.jsonl.gz", "recent.jsonl.gz", ".my-unfinished-notes"}
    for name in recent:
        put_in_the_folder(name, days_old=6)
    numbers = count()  # or two backups in one second would have one name
    monkeypatch.setattr(backups, "new_path", lambda _: backups.folder() / f"new{next(numbers)}")
    with ThreadPoolExecutor(3) as processes:
        for run in [processes.submit(nightly.do_what_is_due) for _ in range(3)]:
            run.result()
    assert in_the_folder() == {*OTHERS, *recent, "new0"}
    assert backup_reading.inspect(backups.folder() / "new0").rows > 0
    assert (pings, Alert.objects.count()) == (["/key"], 0)
    page = client_of(night).get("/admin/").text
    assert "It was restored and verified." in page
    assert [name for name in sorted(in_the_folder()) if name in page] == OTHERS


def test_a_site_that_has_lost_its_database_keeps_its_old_backups(old_files):
    User.objects.all().delete()
    nightly.do_what_is_due()
    assert in_the_folder() == {*OWN, *OTHERS}


def test_no_old_backup_is_removed_while_new_ones_fail(night, old_files, pings, monkeypatch):
    NightlyBackup.objects.create(file="earlier", made_at=timezone.now() - timedelta(days=2))
    monkeypatch.setattr(nightly, "SPELBORDET", ["false"])
    for _ in range(2):
        with pytest.raises(BackupFailed):
            nightly.do_what_is_due()
    assert (in_the_folder(), pings) == ({*OWN, *OTHERS}, [])
    assert [(a.trouble, a.count) for a in Alert.objects.all()] == [(Trouble.NOT_WRITTEN, 2)]
    assert "The backup could not be written." in client_of(night).get("/admin/").text


def test_a_backup_that_cannot_be_restored_is_not_good_and_the_last_good_one_stays(
    night, old_files, pings, monkeypatch, settings
):
    good = NightlyBackup.objects.create(file=OWN[0], made_at=timezone.now() - timedelta(days=8))
    check = nightly._check

    def damage_and_check(path):
        path.write_bytes(gzip.compress(gzip.decompress(path.read_bytes())[:-200]))
        check(path)

    monkeypatch.setattr(nightly, "_check", damage_and_check)
    nightly.do_what_is_due()
    assert (nightly.last_good(), pings) == (good, [])
    assert in_the_folder() & set(OWN) == {good.file}
    assert Alert.objects.get().trouble == Trouble.NOT_RESTORED
    assert not (settings.DATA / "scratch").exists()


@pytest.mark.slow  # `make test-postgres` runs it
def test_a_backup_with_a_faulty_game_is_kept_but_is_not_good(night, pings, anna, bo):
    table = table_at([anna, bo], *LONG, "1 draw")
    Table.objects.update(snapshot=table.snapshot | {"stock": ""})
    with pytest.raises(CommandError, match=f"(?s)do not agree.*Table {table.pk}: the snapshot"):
        call_command("nightly")
    assert (nightly.last_good(), pings, len(in_the_folder())) == (None, [], 1)
    assert Alert.objects.get().trouble == Trouble.FAULTY_GAMES


@pytest.mark.skipif(connection.vendor != "sqlite", reason="the database is to be on the disk")
def test_a_backup_that_runs_out_of_room_leaves_the_site_its_own(
    night,
    small_disk,
    settings,
    monkeypatch,
):
    settings.DATA = small_disk
    Study.objects.bulk_create(Study(text=os.urandom(200).hex()) for _ in range(6000))
    connection.cursor().execute("VACUUM INTO %s", [str(small_disk / "site")])
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{small_disk}/site")
    monkeypatch.setattr(disk, "_folder", lambda: small_disk)
    backups.back_up(earlier := backups.new_path("before-upgrade"))
    free, least = disk.free_space(), []
    (small_disk / "filler").write_bytes(bytes(free - earlier.stat().st_size))

    def note_free_space(folder):
        least.append(disk.free_space())

    # The backup's own process must stop by itself, so this one only watches.
    monkeypatch.setattr(disk, "require_room", note_free_space)
    with pytest.raises(BackupFailed, match=Trouble.NO_ROOM):
        nightly.do_what_is_due()
    assert min(least) > 0
    assert in_the_folder() == {earlier.name}
    assert backup_reading.inspect(earlier).rows > 6000
    assert Alert.objects.get().trouble == Trouble.NO_ROOM


def test_a_trial_restore_is_stopped_before_it_fills_the_disk(
    night,
    small_disk,
    settings,
    monkeypatch,
):
    settings.DATA = small_disk
    monkeypatch.setattr(disk, "_folder", lambda: small_disk)
    fill = f"while head -c 10000 /dev/zero >> {small_disk}/scratch/db; do sleep 0.02; done"
    (small_disk / "filler").write_bytes(bytes(7 * 2**20))
    monkeypatch.setattr(nightly, "SPELBORDET", ["sh", "-c", fill])
    with pytest.raises(BackupFailed, match=Trouble.NO_ROOM):
        nightly._check(small_disk / "backup")
    assert [path.name for path in small_disk.iterdir()] == ["filler"]


def test_a_ping_that_fails_is_shown_and_spoils_no_backup(night, unchecked, pings, settings):
    settings.BACKUP_PING = f"http://127.0.0.1:{free_port()}/key"
    with pytest.raises(CommandError, match="SPELBORDET_BACKUP_PING could not be fetched"):
        call_command("nightly")
    page = client_of(night).get("/admin/").text
    assert ("could not be fetched" in page, "restored and verified" in page) == (True, True)
    assert settings.BACKUP_PING not in page
