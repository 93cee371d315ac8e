import fcntl
from urllib.error import HTTPError

import pytest
from django.core.management import CommandError, call_command
from websockets.exceptions import ConnectionClosed

from accounts.models import User
from games.background import backups, restoring
from games.models import MoveRow, Round, Seat, Table
from tests.factories import account, fresh, make, table_at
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


def test_a_later_versions_database_is_not_served_but_a_backup_can_replace_it(
    transactional_db, tmp_path
):
    env = empty_site(tmp_path)
    backups.back_up(file := tmp_path / "backup")
    migrate = """
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
MigrationRecorder(connection).record_applied("games", "9999_later")
for table in ("games_later", "guestbook"):
    connection.cursor().execute(f"CREATE TABLE {table} (id integer)")
"""
    assert spelbordet("shell", "-c", migrate, **env).returncode == 0
    assert "from a later version" in spelbordet("serve", "--port", "0", **env).stderr
    assert "give --discard" in spelbordet("restore", file, **env).stderr
    assert spelbordet("restore", "--discard", file, **env).returncode == 0
    ask = "from django.db import connection; print(*connection.introspection.table_names())"
    tables = set(spelbordet("shell", "-v0", "-c", ask, **env).stdout.split())
    assert tables & {"games_later", "games_table", "guestbook"} == {"games_table", "guestbook"}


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
