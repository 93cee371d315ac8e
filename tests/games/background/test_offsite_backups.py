"""The copy off the machine, with the real restic and a folder as its target."""

import json
import os
import shutil
import subprocess
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.models import Site
from games.background import backups, nightly, offsite
from games.models import Alert, MoveRow, NightlyBackup, Status, Table, Trouble
from spelbordet import environment
from spelbordet.environment import Repository
from tests.factories import client_of, fresh
from tests.faults.players import Players, assert_nothing_is_lost
from tests.server import Server, shared_database, wait_until

pytestmark = pytest.mark.skipif(not shutil.which("restic"), reason="restic is not installed")

PASSWORD = "fem hundra på söndag"


@pytest.fixture
def place(night, settings, tmp_path):
    settings.OFFSITE = Repository(PASSWORD, str(tmp_path / "far away"))
    return tmp_path / "far away"


def restic(place, *arguments, typed=""):
    command = ["restic", "--no-cache", "--repo", place, *arguments]
    env = os.environ | {"RESTIC_PASSWORD": PASSWORD}
    done = subprocess.run(command, env=env, input=typed, capture_output=True, text=True, check=True)
    return done.stdout


def test_a_game_outlives_its_machine(place, pings, settings, tmp_path):
    (settings.DATA / "secret-key").write_text(key := str(settings.SECRET_KEY))
    env = shared_database()
    NightlyBackup.objects.create(file="so that the server makes none")
    with Server(tmp_path / "log", env) as server, Players(server) as players:
        players.make(6)
    table, moves = fresh(players.table), list(MoveRow.objects.values_list("number", "text"))
    call_command("nightly", stdout=(said := StringIO()))
    assert "was restored and verified" in said.getvalue()
    assert (pings, nightly.last_good().is_copied) == (["/key"], True)
    backup = (backups.folder() / nightly.last_good().file).read_bytes()
    assert not any(backup[100:132] in f.read_bytes() for f in place.rglob("*") if f.is_file())

    call_command("flush", interactive=False)
    shutil.rmtree(settings.DATA)
    settings.DATA.mkdir()
    call_command("restore", "--offsite")

    assert (settings.DATA / "secret-key").read_text() == key
    assert not NightlyBackup.objects.exists()  # as their files were lost
    NightlyBackup.objects.create(file="so that the server makes none")
    assert (table.status, fresh(table).game) == (Status.PLAYING, table.game)
    assert list(MoveRow.objects.values_list("number", "text")) == moves
    with Server(tmp_path / "log", env) as server, Players(server, like=players) as again:
        wait_until(Table.objects.filter(pk=table.pk, status=Status.FINISHED).exists, 200)
    assert_nothing_is_lost(players, again)


@pytest.mark.slow  # `make test-postgres` runs it
def test_copies_go_after_a_week_and_others_snapshots_stay(place, unchecked):
    uid, now = Site.objects.create(pk=1).uid, timezone.localtime()
    restic(place, "init")
    for host, days in [(offsite.HOST, 7), (offsite.HOST, 6), ("laptop", 30)]:
        options = ["--host", host, "--tag", uid, "--stdin-filename", offsite.FILE_NAME]
        then = f"{now - timedelta(days):%Y-%m-%d %H:%M:%S}"
        restic(place, "backup", "--stdin", *options, "--time", then, typed=f"{days} days old")
    blobs = set(restic(place, "list", "blobs").splitlines())
    nightly.do_what_is_due()
    left = [
        (s["hostname"], s["time"][:10]) for s in json.loads(restic(place, "snapshots", "--json"))
    ]
    days = [("laptop", 30), (offsite.HOST, 6), (offsite.HOST, 0)]
    assert left == [(host, f"{now - timedelta(ago):%Y-%m-%d}") for host, ago in days]
    gone = blobs - set(restic(place, "list", "blobs").splitlines())
    assert sorted(blob.split()[0] for blob in gone) == ["data", "tree"]


@pytest.mark.slow  # `make test-postgres` runs it
def test_a_copy_that_fails_is_told_of_and_tried_again_in_an_hour(
    night, place, unchecked, pings, settings
):
    def after(minutes):
        NightlyBackup.objects.update(copy_tried_at=timezone.now() - timedelta(minutes=minutes))
        nightly.do_what_is_due()
        return NightlyBackup.objects.get().copy_trouble

    place.write_text("a file is in the way")
    assert (after(0), pings) == (Trouble.NOT_COPIED, [])
    place.unlink()
    assert after(59) == Trouble.NOT_COPIED
    assert (after(61), pings) == ("", ["/key"])
    assert "on the site&#x27;s own disk" in client_of(night).get("/admin/").text

    stored = {path for path in place.rglob("*") if path.is_file()}
    Site.objects.update(uid="a new and empty site")
    NightlyBackup.objects.update(copy_trouble=Trouble.NOT_COPIED)
    assert after(61) == Trouble.ANOTHER_SITE
    settings.OFFSITE = settings.OFFSITE._replace(password="fem hundra på lördag")
    assert after(61) == Trouble.WRONG_PASSWORD
    with pytest.raises(CommandError, match=r"Nothing was changed\. The password"):
        call_command("restore", "--offsite")
    assert {path for path in place.rglob("*") if path.is_file()} == stored
    assert (Alert.objects.count(), len(pings)) == (3, 1)


@pytest.mark.parametrize(
    ("value", "place"),
    [
        ("hunter2 hunter2@/mnt/a b", "/mnt/a b"),
        ("hunter2hunter2@sftp:anna@nas:rummy", "sftp:anna@nas:rummy"),
        ("hunter2hunter2@rest:https://u:p@example.org/", "rest:https://u:p@example.org/"),
        ("sftp:hunter2@nas:/rummy", None),
        ("/mnt/hunter2hunter2", None),
        ("hunter2hunter2@backups", None),
        ("hunter2@/mnt/disk", None),
        ("hunter2hunter2@/mnt/disk # usb", None),
    ],
)
def test_the_setting_is_a_password_and_a_place(monkeypatch, value, place):
    monkeypatch.setenv("SPELBORDET_OFFSITE", value)
    if place:
        assert environment.repository("SPELBORDET_OFFSITE").place == place
    else:
        with pytest.raises(SystemExit, match="SPELBORDET_OFFSITE") as refusal:
            environment.repository("SPELBORDET_OFFSITE")
        assert "hunter" not in str(refusal.value)


def test_a_folder_that_is_not_there_is_named_as_the_cause(place, unchecked, monkeypatch):
    with pytest.raises(CommandError, match="Is its disk mounted"):
        call_command("restore", "--offsite")
    monkeypatch.setattr(os, "access", lambda path, mode: path != place.parent)  # root may write
    with pytest.raises(CommandError, match="install -d -o spelbordet"):
        call_command("nightly")
