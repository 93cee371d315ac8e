"""Settings, backups and the documented way to deploy."""

import json
import os
import re
import shutil
import ssl
import subprocess
import sys
from contextlib import contextmanager
from datetime import timedelta
from http.client import HTTPSConnection

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from accounts import limits
from games import backups
from games.models import MoveRow, Table
from tests.cast import account, client_of, fresh, session_key, table_at
from tests.faults.players import Players
from tests.games.services.test_absence import LONG
from tests.server import POSTING, ROOT, Server, shared_database
from tests.services import free_port, is_listening, wait_until
from tests.sockets import Socket, socket_to

NGINX = shutil.which("nginx", path=f"{os.defpath}:/usr/sbin:{os.environ['PATH']}")
DEPLOY = (ROOT / "docs/deploy.md").read_text()


def spelbordet(*arguments, **env):
    env = {**os.environ, "DJANGO_SETTINGS_MODULE": "spelbordet.settings", **env}
    del env["DJANGO_ALLOW_ASYNC_UNSAFE"]
    command = [sys.executable, ROOT / "manage.py", *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://u:hunter2@127.0.0.1/x"),
        ("DATABASE_URL", "postgres://u:hunter2@127.0.0.1:{closed}/x"),
        ("REDIS_URL", "127.0.0.1"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{closed}"),
        ("EMAIL_URL", "smtp://u:hunter2@127.0.0.1:port"),
        ("SPELBORDET_BOT_PAUSE", "slow"),
        ("SPELBORDET_URL", "https://127.0.0.1/rummy"),
        ("SPELBORDET_DATA", "/dev/null/data"),
    ],
)
def test_a_setting_that_cannot_work_stops_the_start_with_a_sentence(name, value):
    done = spelbordet("serve", "--port", "0", **{name: value.format(closed=free_port())})
    [sentence] = done.stderr.splitlines()
    assert (done.returncode, name in sentence, "hunter2" in sentence) == (1, True, False)


def documented_environment():
    return dict(re.findall(r"^Environment=(\w+)=(\S+)$", DEPLOY, re.MULTILINE))


def test_the_documented_set_up_passes_the_deployment_check(tmp_path):
    env = documented_environment() | {"SPELBORDET_DATA": str(tmp_path)}
    assert spelbordet("check", "--deploy", "--fail-level", "WARNING", **env).returncode == 0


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


def test_a_broken_backup_changes_nothing(transactional_db, tmp_path, anna):
    backups.back_up(file := tmp_path / "backup")
    file.write_bytes(file.read_bytes()[:-20])
    with pytest.raises(CommandError, match="not a whole Spelbordet backup"):
        call_command("restore", file)
    anna.refresh_from_db()


def test_one_backup_is_made_each_night_a_weeks_are_kept_and_the_admin_shows_the_last(
    transactional_db, monkeypatch, settings, tmp_path, anna, bo
):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL has backups of its own")
    for name, value in shared_database().items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "spelbordet.settings")
    monkeypatch.setattr(backups, "NIGHT_HOUR", 0)
    settings.DATA = tmp_path
    table_at([anna, bo], *LONG)
    Table.objects.update(created_at=timezone.now() - timedelta(days=2))
    for days in (6, 8):
        (path := backups.new_path("x").with_name(f"2020-{days}-nightly.jsonl.gz")).touch()
        os.utime(path, ((timezone.now() - timedelta(days)).timestamp(),) * 2)
    backups.nightly()
    backups.nightly()
    kept, tonight = sorted(backups.folder().iterdir())
    assert (kept.name[:6], backups.inspect(tonight)["format"]) == ("2020-6", backups.FORMAT)
    admin = client_of(account("Root", is_staff=True, is_superuser=True))
    assert admin.get("/admin/").context["backup"][0] == tonight


def test_a_backup_is_made_before_an_upgrade_migrates_and_restores_to_the_present(tmp_path):
    env = {"SPELBORDET_DATA": str(tmp_path), "DATABASE_URL": "", "REDIS_URL": ""}
    assert spelbordet("migrate", "accounts", **env).returncode == 0
    Server(tmp_path / "log", env).start().kill()
    [file] = (tmp_path / "backups").glob("*-before-upgrade.*")
    assert spelbordet("restore", file, **env).returncode == 0
    assert "All 0 tables" in spelbordet("verify", **env).stdout


@contextmanager
def documented_nginx(folder, upstream):
    """The configuration of docs/deploy.md, with only its ports and files changed."""
    port, key, certificate = free_port(), folder / "key.pem", folder / "certificate.pem"
    subject = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
    request = [
        "openssl",
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-keyout",
        key,
        "-out",
        certificate,
    ]
    subprocess.run([*request, *subject], check=True, capture_output=True)
    site = re.search(r"```nginx\n(.*?)```", DEPLOY, re.DOTALL)[1]
    for documented, here in [
        ("listen 443", f"listen 127.0.0.1:{port}"),
        ("listen 80;", f"listen 127.0.0.1:{free_port()};"),
        (r"\S+fullchain.pem", certificate),
        (r"\S+privkey.pem", key),
        ("127.0.0.1:8000", f"127.0.0.1:{upstream}"),
    ]:
        site = re.sub(documented, str(here), site)
    temporary = "".join(
        f"{kind}_temp_path {folder};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; "
        f"events {{}} http {{ {temporary} {site} }}"
    )
    with subprocess.Popen(
        [NGINX, "-e", folder / "nginx.log", "-c", folder / "nginx.conf"]
    ) as nginx:
        try:
            wait_until(lambda: is_listening(port) or nginx.poll() is not None)
            yield port, ssl.create_default_context(cafile=certificate)
        finally:
            nginx.terminate()


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_the_documented_nginx_carries_pages_sockets_and_client_addresses(
    transactional_db, tmp_path, anna, bo
):
    server, table = Server(tmp_path / "log", shared_database()), table_at([anna, bo], *LONG)
    with documented_nginx(tmp_path, server.port) as (port, tls):
        origin = server.env["SPELBORDET_URL"] = f"https://127.0.0.1:{port}"

        def send_feedback(source):
            page = HTTPSConnection("127.0.0.1", port, context=tls, source_address=(source, 0))
            headers = {"Origin": origin, "X-Forwarded-For": "127.0.0.9", **POSTING}
            page.request("POST", "/feedback/", "text=hej", headers)
            return page.getresponse().status == 302

        with server:
            accepted = [send_feedback("127.0.0.2") for _ in range(limits.REPORTS.most + 1)]
            assert (accepted.count(True), accepted[-1]) == (limits.REPORTS.most, False)
            assert send_feedback("127.0.0.3")
            options = {"ssl": tls, "origin": origin, "proxy": None}
            cookie = {"Cookie": f"sessionid={session_key(anna)}"}
            with connect(
                f"wss://127.0.0.1:{port}/ws/t/{table.code}/", additional_headers=cookie, **options
            ) as socket:
                socket.send(json.dumps({"version": table.version, "move": "draw"}))
                Socket(socket).state(table.version + 1)
