import fcntl
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import count
from subprocess import CalledProcessError
from urllib.error import HTTPError

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from accounts.models import User
from games.background import backup_reading, backups, restoring
from games.models import MoveRow, Round, Seat, Table
from tests.factories import account, client_of, fresh, make, table_at
from tests.faults.players import Players
from tests.positions import LONG
from tests.server import Server, empty_site, fetch, shared_database, spelbordet
from tests.sockets import socket_to


def test_verify_finds_a_snapshot_that_differs_from_its_log(transactional_db, anna, bo):
    table = table_at([anna, bo], *LONG, "1 draw")
    call_command("verify")
    Table.objects.update(snapshot=table.snapshot | {"stock": ""})
    with pytest.raises(CommandError, match="1 of 1 tables"):
        call_command("verify")


def test_a_backup_made_in_mid_game_is_restored_in_mid_game(transactional_db, tmp_path):
    env, file = shared_database(), tmp_path / "backup"
    with Server(tmp_path / "log", env) as server:
        with Players(server) as players:
            players.make(5)
            before = list(players.accepted)
            assert spelbordet("backup", file, **env).returncode == 0
            players.make(5)
        later = account("Latecomer")
        table = Table.objects.order_by("pk").first()
        with socket_to(server, table, session=players.sessions[0]) as socket:
            shown = int(socket.state()["revision"])
            assert spelbordet("restore", file, **env).returncode == 0
            with pytest.raises(ConnectionClosed):
                socket.until("never")
        assert not type(later).objects.filter(name="Latecomer").exists()
        assert set(before) <= set(MoveRow.objects.values_list("table", "number", "text"))
        assert fresh(table).revision > shown
        with Players(server, like=players) as again:
            again.make(5)
    call_command("verify")


@pytest.mark.slow  # `make test-postgres` runs it
def test_a_start_backs_up_before_it_migrates_and_leaves_the_hosts_own_static_files_alone(
    transactional_db, tmp_path
):
    env = empty_site(tmp_path)
    (path := tmp_path / "static/photos/farmor.jpg").parent.mkdir(parents=True)
    path.touch()
    assert spelbordet("migrate", "accounts", **env).returncode == 0
    with Server(tmp_path / "log", env) as server, pytest.raises(HTTPError, match="404"):
        fetch(f"{server.url}/static/photos/farmor.jpg")
    assert path.exists()
    [file] = (tmp_path / "backups").glob("*-before-upgrade.*")
    assert spelbordet("restore", file, **env).returncode == 0
    assert "All 0 tables" in spelbordet("verify", **env).stdout


OWN = [f"2020-01-01-030000-{kind}.jsonl.gz" for kind in ("nightly", "before-upgrade")]
OTHERS = ["2020-01-01-030000-manual.jsonl.gz", "farmor-nightly.jsonl.gz", "site.sqlite3"]


@pytest.fixture
def night(transactional_db, monkeypatch, settings, tmp_path, anna):
    """It is time for a backup, and the folder holds files that are eight days old."""
    for name, value in shared_database().items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "spelbordet.settings")
    monkeypatch.setattr(backups, "NIGHT_HOUR", 0)
    settings.DATA = tmp_path
    User.objects.update(date_joined=timezone.now() - timedelta(days=2))
    for name in (*OWN, *OTHERS):
        put_in_the_folder(name, days_old=8)


def put_in_the_folder(name, days_old):
    (path := backups.new_path("").with_name(name)).touch()
    os.utime(path, ((timezone.now() - timedelta(days_old)).timestamp(),) * 2)


def in_the_folder():
    return {path.name for path in backups.folder().iterdir()}


def test_one_backup_is_made_each_night_and_only_the_sites_own_are_removed(night, monkeypatch):
    recent = {"2020-01-03-030000-nightly.jsonl.gz", "recent.jsonl.gz", ".my-unfinished-notes"}
    for name in recent:
        put_in_the_folder(name, days_old=6)
    numbers = count()  # or two backups in one second would have one name
    monkeypatch.setattr(backups, "new_path", lambda _: backups.folder() / f"new{next(numbers)}")
    with ThreadPoolExecutor(3) as processes:
        for run in [processes.submit(backups.nightly) for _ in range(3)]:
            run.result()
    assert in_the_folder() == {*OTHERS, *recent, "new0"}
    assert backup_reading.inspect(backups.folder() / "new0").rows > 0
    page = client_of(account("Root", is_staff=True, is_superuser=True)).get("/admin/")
    assert timezone.now() - page.context["backup"] < timedelta(minutes=1)
    assert [name for name in sorted(in_the_folder()) if name in page.text] == OTHERS


def test_a_site_that_has_lost_its_database_keeps_its_old_backups(night):
    User.objects.all().delete()
    backups.nightly()
    assert in_the_folder() == {*OWN, *OTHERS}


def test_no_old_backup_is_removed_while_new_ones_fail(night, monkeypatch):
    monkeypatch.setattr(sys, "executable", "false")
    with pytest.raises(CalledProcessError):
        backups.nightly()
    assert in_the_folder() == {*OWN, *OTHERS}


def test_a_large_restore_is_refused_until_the_server_is_stopped(
    transactional_db, monkeypatch, tmp_path, anna, bo
):
    table = table_at([anna, bo], *LONG, "1 draw")
    backups.back_up(file := tmp_path / "backup")
    stored, later = everything_stored(), account("Latecomer")
    monkeypatch.setattr(restoring, "MAX_LIVE_ROWS", 10)
    with (
        Server(tmp_path / "log", shared_database()),
        pytest.raises(CommandError, match="Stop the server, restore, and start it again"),
    ):
        call_command("restore", file)
    later.refresh_from_db()
    call_command("restore", file)
    assert everything_stored() == stored
    assert fresh(table).revision > table.revision


def test_a_restored_table_is_newer_than_any_that_a_page_can_show(
    transactional_db, tmp_path, anna, bo
):
    table = table_at([anna, bo], *LONG)
    backups.back_up(file := tmp_path / "backup")
    for _ in range(2):
        shown = make(table, "1 draw", "1 discard KD", "2 draw").revision
        Table.objects.all().delete()
        call_command("restore", file)
        assert fresh(table).revision > shown


def everything_stored():
    return [
        [row | {"revision": 0} for row in model.objects.order_by("pk").values()]
        for model in (User, Table, Seat, Round, MoveRow)
    ]


def test_the_draft_of_a_killed_backup_is_removed_but_not_one_that_is_being_written(
    transactional_db, tmp_path
):
    for name in ("killed", "running"):
        (tmp_path / f"{backups.DRAFT_PREFIX}{name}").write_text("half")
    draft = tmp_path / f"{backups.DRAFT_PREFIX}running"
    with draft.open() as running:
        fcntl.flock(running, fcntl.LOCK_EX)
        backups.back_up(tmp_path / "backup")
    assert {path.name for path in tmp_path.iterdir()} == {draft.name, "backup"}
