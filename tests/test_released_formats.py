"""What an earlier version stored opens whole. A folder under fixtures/ is never changed."""

import gzip
import json
from pathlib import Path

import pytest
from django.db import connection
from django.urls import is_valid_path

from games.cli.replay import main
from tests.server import shared_database, spelbordet

VERSIONS = sorted(Path(__file__).with_name("fixtures").iterdir())
by_version = pytest.mark.parametrize("folder", VERSIONS, ids=lambda folder: folder.name)


def what_is_there(env):
    assert "agree with their logs" in spelbordet("verify", **env).stdout
    done = spelbordet("shell", "-v0", "-c", "from tests.fixture_tour import tour; tour()", **env)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def expected(folder):
    return json.loads((folder / "expected.json").read_text())


@by_version
def test_its_database_opens(folder, tmp_path):
    stored = gzip.decompress((folder / "spelbordet.sqlite3.gz").read_bytes())
    (tmp_path / "spelbordet.sqlite3").write_bytes(stored)
    env = {"SPELBORDET_DATA": str(tmp_path), "DATABASE_URL": ""}
    assert spelbordet("migrate", **env).returncode == 0
    assert what_is_there(env) == expected(folder)["site"]


@by_version
def test_its_backup_from_sqlite_is_restored_on_either_database(folder, tmp_path, transactional_db):
    env = {"SPELBORDET_DATA": str(tmp_path), "DATABASE_URL": "", "REDIS_URL": ""}
    if connection.vendor == "postgresql":
        name = f"restored_{folder.name.replace('.', '_')}"
        connection.cursor().execute(f"CREATE DATABASE {name}")
        env["DATABASE_URL"] = f"{shared_database()['DATABASE_URL'].rpartition('/')[0]}/{name}"
    assert spelbordet("restore", folder / "backup.jsonl.gz", **env).returncode == 0
    assert what_is_there(env) == expected(folder)["site"]


@by_version
def test_its_records_replay_to_the_same_result(folder, capsys):
    for name, result in expected(folder)["records"].items():
        main(["--json", str(folder / name)])
        assert json.loads(capsys.readouterr().out).items() >= result.items()


def test_every_released_route_is_still_there():
    paths = Path(__file__).with_name("released_routes.txt").read_text().split()
    assert [path for path in paths if not is_valid_path(path)] == []
