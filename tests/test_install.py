"""`spelbordet install`, as far as it goes without a machine of its own. See also machines/."""

import json
import re
import shutil
import socket
import ssl
import subprocess
import sys
from configparser import ConfigParser
from contextlib import closing
from http.client import HTTPSConnection

import pytest
from websockets.sync.client import connect

from accounts import limits
from spelbordet.install import files, network
from spelbordet.install.command import main
from spelbordet.install.system import InstallError
from tests.caddy import CADDY, running_caddy
from tests.factories import session_key, table_at
from tests.positions import LONG
from tests.server import POSTING, ROOT, Server, shared_database, wait_until
from tests.sockets import Socket

NAME = "rummy.example.org"


def install(folder, *options, name=NAME):
    return main([name, "--to", str(folder), *map(str, options)])


def at(folder, path):
    return folder / path.relative_to("/")


def everything_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in found}


def test_it_says_what_it_writes_and_a_second_run_changes_nothing(tmp_path, capsys):
    assert install(tmp_path) == 0
    written, said = everything_in(tmp_path), capsys.readouterr().out
    assert sorted(re.findall(r"- write (\S+)", said)) == sorted(map(str, written))
    assert at(tmp_path, files.SETTINGS).stat().st_mode & 0o777 == 0o600
    assert not any(b"{$" in content for content, _ in written.values())
    assert (install(tmp_path, name=f"HTTPS://{NAME}/"), everything_in(tmp_path)) == (0, written)
    assert "nothing is changed" in capsys.readouterr().out


def test_it_changes_its_own_files_and_no_others(tmp_path, capsys):
    unit, settings = at(tmp_path, files.UNIT), at(tmp_path, files.SETTINGS)
    install(tmp_path)
    settings.write_text("EMAIL_URL=smtp://localhost\n")
    assert install(tmp_path, name="räksmörgås.example.org") == 0
    assert "https://xn--rksmrgs-5wao1o.example.org" in unit.read_text()
    assert settings.read_text() == "EMAIL_URL=smtp://localhost\n"

    own = unit.read_text()
    for text, is_kept_quietly in [
        (own.replace("RestartSec=3", "RestartSec=9"), True),
        (f"{own}Nice=5\n", True),
        ("[Service]\nUser=spelbordet\n", False),
    ]:
        unit.write_text(text)
        before = everything_in(tmp_path)
        assert (install(tmp_path, name="räksmörgås.example.org") == 0) == is_kept_quietly
        assert (install(tmp_path), everything_in(tmp_path)) == (1, before)
        assert f"{unit}" in capsys.readouterr().err


def test_a_saved_file_of_settings_replaces_only_the_example(tmp_path, capsys):
    saved, root = tmp_path / "saved.env", tmp_path / "root"
    install(root)
    assert install(root, "--restore", saved) == 1
    shutil.copy(at(root, files.SETTINGS), saved)
    assert install(root, "--restore", saved) == 1
    assert "has no line SPELBORDET_OFFSITE" in capsys.readouterr().err
    saved.write_bytes("\ufeffSPELBORDET_OFFSITE=söndagsrummy@/mnt/a\r\n".encode())
    assert (install(root, "--restore", saved), install(root, "--restore", saved)) == (0, 0)
    saved.write_text("SPELBORDET_OFFSITE=something else@/mnt/b\n")
    assert install(root, "--restore", saved) == 1
    assert (
        at(root, files.SETTINGS).read_bytes().decode() == "SPELBORDET_OFFSITE=söndagsrummy@/mnt/a\n"
    )


@pytest.mark.parametrize(
    "name",
    ["rummy", "192.0.2.1", "a b.se", "a.se/rummy", "a.se:8443", "a.se\nb.se", "a..se", "*.a.se"],
)
def test_what_is_no_name_is_refused(tmp_path, capsys, name):
    assert (install(tmp_path, name=name), everything_in(tmp_path)) == (1, {})
    assert "is not a site's name" in capsys.readouterr().err


def test_a_name_that_does_not_point_here_gets_a_sentence(monkeypatch):
    def resolve(name, port, type):
        if name not in records:
            raise socket.gaierror
        return [(0, 0, 0, "", (address, port)) for address in records[name]]

    records = {"here": ["192.0.2.1"], "half": ["192.0.2.1", "2001:db8::7"]}
    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setattr(network, "own_addresses", lambda: ["127.0.0.1", "192.0.2.1"])
    network.require_name_here("here", is_forwarded=False)
    network.require_name_here("half", is_forwarded=True)
    with pytest.raises(InstallError, match=r"2001:db8::7, and not to this machine \(192.0.2.1\)"):
        network.require_name_here("half", is_forwarded=False)
    with pytest.raises(InstallError, match="does not point to any machine"):
        network.require_name_here("nowhere", is_forwarded=True)


def test_a_port_that_is_taken_gets_a_sentence():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(InstallError, match=f"Port {port} is taken"):
            network.require_free(port, "127.0.0.1", "")
    network.require_free(port, "127.0.0.1", "")


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_the_unit_is_sound_waits_for_its_services_and_never_gives_up(tmp_path):
    install(tmp_path)
    text = at(tmp_path, files.UNIT).read_text().replace("/opt/spelbordet/current", sys.prefix)
    (path := tmp_path / "spelbordet.service").write_text(text)
    done = subprocess.run(["systemd-analyze", "verify", path], capture_output=True, text=True)
    assert (done.returncode, "spelbordet" in done.stderr) == (0, False), done.stderr
    (unit := ConfigParser(strict=False)).read_string(text)
    assert {"postgresql.service", "redis-server.service"} <= set(unit["Unit"]["After"].split())
    assert (unit["Unit"]["StartLimitIntervalSec"], unit["Service"]["RestartSec"]) == ("0", "3")
    assert unit["Service"]["Restart"] == "always"


@pytest.mark.skipif(not CADDY, reason="Caddy is not installed")
def test_caddy_carries_pages_sockets_and_client_addresses(transactional_db, tmp_path, anna, bo):
    origin, table = f"https://{NAME}", table_at([anna, bo], *LONG)
    server = Server(tmp_path / "log", shared_database() | {"SPELBORDET_URL": origin})
    install(tmp_path / "root", "--port", server.port)
    with running_caddy(tmp_path, at(tmp_path / "root", files.CADDYFILE)) as (port, root):
        tls = ssl.create_default_context(cafile=root)

        def dial(source):
            return socket.create_connection(("127.0.0.1", port), source_address=(source, 0))

        def ask(path, body=None, source="127.0.0.1"):
            with closing(HTTPSConnection(NAME)) as page:
                page.sock = tls.wrap_socket(dial(source), server_hostname=NAME)
                headers = {"Origin": origin, "X-Forwarded-For": "127.0.0.9", **POSTING}
                page.request("POST" if body else "GET", path, body, headers)
                return page.getresponse().status

        with server:
            network.check_through_proxy(NAME, 60, port, root)
            with pytest.raises(InstallError, match="will not trust"):
                network.check_through_proxy(NAME, 0, port, tmp_path / "no root")
            with pytest.raises(InstallError, match="no certificate"):
                network.check_through_proxy("other.example.org", 0, port, root)
            tries = range(limits.REPORTS.maximum + 1)
            accepted = [ask("/feedback/", f"text=hej+{n}", "127.0.0.2") == 302 for n in tries]
            assert (accepted.count(True), accepted[-1]) == (limits.REPORTS.maximum, False)
            assert ask("/feedback/", "text=hej", "127.0.0.3") == 302
            options = {"sock": dial("127.0.0.1"), "ssl": tls, "origin": origin}
            cookie = {"Cookie": f"sessionid={session_key(anna)}"}
            address = f"wss://{NAME}/ws/t/{table.code}/"
            with connect(address, additional_headers=cookie, **options) as live:
                live.send(json.dumps({"version": table.version, "move": "draw"}))
                Socket(live).state(table.version + 1)
        assert ask(table.get_absolute_url()) == 503
        with pytest.raises(InstallError, match="with 503"):
            network.check_through_proxy(NAME, 0, port, root)
    assert table.code not in (tmp_path / "caddy.log").read_text()


@pytest.mark.skipif(not CADDY, reason="Caddy is not installed")
def test_a_proxy_that_drops_sockets_fails_the_check(tmp_path):
    (tmp_path / "site").write_text(f"{NAME} {{\nrespond ok\n}}\n")
    with running_caddy(tmp_path, tmp_path / "site") as (port, root):
        wait_until(lambda: "certificate" not in network._fault_through_proxy(NAME, port, root))
        with pytest.raises(InstallError, match="a table's socket gets 200"):
            network.check_through_proxy(NAME, 0, port, root)


def test_compose_gives_the_caddyfile_all_that_it_asks_for():
    asked = set(re.findall(r"\{\$(\w+)\}", (files.TEMPLATES / "Caddyfile").read_text()))
    caddy = (ROOT / "compose.yaml").read_text().partition("\n  caddy:")[2]
    assert set(re.findall(r"^ +(SPELBORDET_\w+):", caddy, re.MULTILINE)) == asked
