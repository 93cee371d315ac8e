"""Settings, backups and the documented way to deploy."""

import json
import os
import re
import socket
import subprocess
import sys
from http.client import HTTPSConnection

import pytest
from django.core.management import CommandError
from django.http.request import validate_host
from websockets.sync.client import connect

from accounts import limits
from games.background import backups, startup
from spelbordet import environment
from spelbordet.install import files
from tests.factories import session_key, table_at
from tests.nginx import NGINX, documented_nginx, has_ipv6
from tests.positions import LONG
from tests.server import POSTING, ROOT, Server, empty_site, shared_database, spelbordet
from tests.services import free_port, is_listening
from tests.sockets import Socket
from tests.test_released_formats import VERSIONS

PROCESSES = (ROOT / "docs/processes.md").read_text()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://u:hunter2@127.0.0.1/x"),
        ("DATABASE_URL", "postgres://u:hunter2@127.0.0.1:{closed}/x"),
        ("REDIS_URL", "127.0.0.1"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{closed}"),
        ("EMAIL_URL", "smtp://u:hunter2@127.0.0.1:port"),
        ("SPELBORDET_OFFSITE", "hunter2@/mnt/disk"),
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
    unit = (
        (files.TEMPLATES / "spelbordet.service").read_text().replace("{$SPELBORDET_NAME}", "b.se")
    )
    return dict(re.findall(r"^Environment=(\w+)=(\S+)$", unit, re.MULTILINE))


def test_the_documented_set_up_passes_the_deployment_check(tmp_path):
    env = documented_environment() | {"SPELBORDET_DATA": str(tmp_path)}
    assert spelbordet("check", "--deploy", "--fail-level", "WARNING", **env).returncode == 0


@pytest.mark.many_processes
def test_the_documented_move_to_postgresql_leaves_no_file_behind(transactional_db, tmp_path):
    env, data = empty_site(tmp_path), tmp_path / "data"
    on_sqlite = {"SPELBORDET_DATA": str(data), "DATABASE_URL": "", "REDIS_URL": ""}
    assert spelbordet("restore", VERSIONS[-1] / "backup.jsonl.gz", **on_sqlite).returncode == 0
    (data / "backups").mkdir()
    script = f"""
        systemctl() {{ :; }}
        spelbordet() (
            set -a; . {tmp_path}/env; cd {data}/backups; {sys.prefix}/bin/spelbordet "$@"
        )
        touch {tmp_path}/env
    """ + re.search(r"^systemctl stop.*?(?=```)", PROCESSES, re.DOTALL | re.MULTILINE)[0]
    for documented, here in {
        "/var/lib/spelbordet": data,
        "/etc/spelbordet.env": tmp_path / "env",
        "postgres:///spelbordet": env["DATABASE_URL"],
        "redis://127.0.0.1:6379": os.environ["REDIS_URL"],
    }.items():
        script = script.replace(documented, str(here))
    subprocess.run(["sh", "-c", script], env=on_sqlite | {"PATH": os.environ["PATH"]}, check=True)
    assert {path.name for path in data.rglob("*")} == {"backups", "secret-key", "start.lock"}
    assert re.match("All [1-9]", spelbordet("verify", **env).stdout)


def test_no_process_migrates_while_another_serves(transactional_db, tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "has_pending_migrations", lambda: True)
    refusal = pytest.raises(CommandError, match="another process is still using it")
    with Server(tmp_path / "log", shared_database()), refusal:
        startup._prepare()


def test_a_second_server_needs_postgresql_and_redis(transactional_db, tmp_path):
    alone = shared_database() | {"REDIS_URL": ""}
    for _ in range(2):  # the first is killed, which must free the site
        with Server(tmp_path / "log", alone):
            for env in (alone, shared_database() | {"SPELBORDET_DATA": str(tmp_path)}):
                done = spelbordet("serve", "--port", "0", **env)
                assert (done.returncode, "already serves this site" in done.stderr) == (1, True)


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_the_documented_nginx_carries_pages_sockets_and_client_addresses(
    transactional_db, tmp_path, anna, bo
):
    server, table = Server(tmp_path / "log", shared_database()), table_at([anna, bo], *LONG)
    with documented_nginx(tmp_path, server.port) as (port, tls):
        origin = server.env["SPELBORDET_URL"] = f"https://127.0.0.1:{port}"

        def send_feedback(source, number=0):
            page = HTTPSConnection("127.0.0.1", port, context=tls, source_address=(source, 0))
            headers = {"Origin": origin, "X-Forwarded-For": "127.0.0.9", **POSTING}
            page.request("POST", "/feedback/", f"text=hej+{number}", headers)
            return page.getresponse().status == 302

        with server:
            accepted = [send_feedback("127.0.0.2", n) for n in range(limits.REPORTS.maximum + 1)]
            assert (accepted.count(True), accepted[-1]) == (limits.REPORTS.maximum, False)
            assert send_feedback("127.0.0.3")
            options = {"ssl": tls, "origin": origin, "proxy": None}
            cookie = {"Cookie": f"sessionid={session_key(anna)}"}
            with connect(
                f"wss://127.0.0.1:{port}/ws/t/{table.code}/", additional_headers=cookie, **options
            ) as live:
                live.send(json.dumps({"version": table.version, "move": "draw"}))
                Socket(live).state(table.version + 1)
        page = HTTPSConnection("127.0.0.1", port, context=tls)
        page.request("GET", table.get_absolute_url())
        assert page.getresponse().status == 502
        assert is_listening(port, "::1") == has_ipv6()
    assert table.code not in (tmp_path / "nginx.log").read_text()


def test_hsts_is_for_this_name_only(tmp_path):
    ask = (
        "from django.test import Client;"
        "print(Client().get('/x', secure=True, SERVER_NAME='a')['Strict-Transport-Security'])"
    )
    env = documented_environment() | {"SPELBORDET_DATA": str(tmp_path)}
    assert spelbordet("shell", "-v0", "-c", ask, **env).stdout == "max-age=31536000\n"


def test_serving_on_every_address_accepts_only_the_machines_own_names():
    ask = "from django.conf import settings; print(*settings.ALLOWED_HOSTS)"
    allowed = spelbordet("shell", "-v0", "-c", ask, _SPELBORDET_HOST="0.0.0.0").stdout.split()
    listed = subprocess.run(["hostname", "--all-ip-addresses"], capture_output=True, text=True)
    own = [f"[{address}]" if ":" in address else address for address in listed.stdout.split()]
    for host in (*own, "localhost", socket.gethostname().lower()):
        assert validate_host(host, allowed), host
    for host in ("rummy.example.org", "203.0.113.9"):
        assert not validate_host(host, allowed), host


def test_serving_on_every_address_needs_a_known_one_for_links_in_mail():
    done = spelbordet("serve", "--host", "0.0.0.0", "--port", "-1", EMAIL_URL="smtp://127.0.0.1:25")
    assert (done.returncode, "Set SPELBORDET_URL" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    "password", ["hunter/2", "hunter#2", "12/hunter", "hunter?2", "a@hunter/2"]
)
def test_a_password_that_breaks_its_address_is_named_as_the_cause(monkeypatch, password):
    monkeypatch.setenv("DATABASE_URL", f"postgres://u:{password}@127.0.0.1/x")
    with pytest.raises(SystemExit, match=r"The password in DATABASE_URL .* %2F") as refusal:
        environment.url("DATABASE_URL", "postgres")
    assert "hunter" not in str(refusal.value)


@pytest.mark.parametrize(
    "url", ["u:a%2Fb@c@db/x", "u:p@db:5432/x?user=a@b", "db:5432/x?user=a@b", "u:p@[::1]/x", "/x"]
)
def test_a_sound_address_is_accepted(monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", f"postgres://{url}")
    assert environment.url("DATABASE_URL", "postgres")
