"""The installer on a fresh Debian, with the real apt, systemd, Caddy and restic.

`make test-install` runs these, as root. IMAGE names a folder in which to keep the machine's image.
"""

import os
import re
import time
from functools import partial
from pathlib import Path

import pytest

from tests.server import wait_until

from .debian import NAME, booted, build_wheel, make_image

INSTALL = f"venv/bin/spelbordet install {NAME}"
CURL = "curl -sS --cacert /var/lib/caddy/.local/share/caddy/pki/authorities/local/root.crt"
BROWSER = f"{CURL} -b cookies -c cookies -H 'Origin: https://{NAME}'"
PACKAGES = "venv/lib/python3*/site-packages"
SNAPSHOT = (
    "find /etc /opt /usr/local -type f,l -printf '%p %T@\\n' | sort | md5sum;"
    "systemctl show -p InvocationID spelbordet caddy"
)
MIGRATION = """
from django.db import migrations
class Migration(migrations.Migration):
    dependencies = [("games", "{last}")]
    operations = [migrations.RunSQL("CREATE TABLE games_later (id integer)")]
"""


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    folder = Path(os.environ.get("IMAGE") or tmp_path_factory.mktemp("debian") / "image")
    if not folder.exists():
        make_image(folder)
    return folder


@pytest.fixture
def boot(image, tmp_path, small_disk):
    return partial(booted, image, tmp_path / "root", small_disk, build_wheel(tmp_path / "wheel"))


def post(machine, path, fields=""):
    """Returns where the form leads."""
    machine(f"{BROWSER} https://{NAME}/play/")
    token = re.search(r"csrftoken\s+(\w+)", machine("cat cookies"))[1]
    send = f"-o /dev/null -w '%{{redirect_url}}' -d 'csrfmiddlewaretoken={token}&{fields}'"
    return machine(f"{BROWSER} {send} https://{NAME}{path}").removeprefix(f"https://{NAME}")


def hand_at(machine, table):
    page = machine(f"{BROWSER} https://{NAME}{table}")
    return re.findall(r'data-card="(\w+)"', page.partition('id="hand"')[2])[:13]


def publish_a_new_version(machine, server_ends_with):
    """As pip would install it, with a migration."""
    last = machine(f"ls {PACKAGES}/games/migrations | grep '^0' | tail -1").removesuffix(".py")
    script = f"cd {PACKAGES}; cat > games/migrations/9999_later.py"
    assert machine.call(script, MIGRATION.format(last=last)).returncode == 0
    machine(
        f"cd {PACKAGES}; sed -i '/# new$/d' spelbordet/server.py;"
        f"echo '{server_ends_with}  # new' >> spelbordet/server.py;"
        f"echo '{server_ends_with},,' >> $(echo spelbordet-*.dist-info)/RECORD"
    )


def test_a_site_is_installed_upgraded_lost_and_brought_back(boot):
    with boot() as machine:
        before = machine(SNAPSHOT)
        elsewhere = machine.call("venv/bin/spelbordet install elsewhere.example.org --yes")
        assert "points to 192.0.2.7, and not to this machine" in elsewhere.stdout
        machine("systemd-run --unit=other --service-type=exec python3 -m http.server 80")
        wait_until(lambda: machine.call("curl -s localhost").returncode == 0)
        assert "Port 80 is taken" in machine.call(f"{INSTALL} --yes").stdout
        machine("systemctl stop other")
        assert "install caddy and restic" in machine.call(INSTALL, typed="n\n").stdout
        assert machine(SNAPSHOT) == before

        done = machine.call(INSTALL, typed="y\n")
        print(done.stdout)
        assert done.returncode == 0
        fields = "name=Eva&email=eva@example.org&password1=fem-hundra&password2=fem-hundra"
        assert post(machine, re.search(r"/first-admin/\S+", done.stdout)[0], fields) == "/admin/"
        table = post(machine, "/play/", "level=easy")
        assert len(hand := hand_at(machine, table)) == 13
        assert machine(f"curl -s -o /dev/null -w '%{{redirect_url}}' {NAME}") == f"https://{NAME}/"
        machine("dpkg --verify caddy | grep -v /usr/share/ | cmp - /dev/null")

        before = machine(SNAPSHOT)
        for again in (INSTALL, f"spelbordet install {NAME}"):
            assert re.search("(?s)nothing is changed.*It runs 0.*To upgrade", machine(again))
        moved = machine.call("venv/bin/spelbordet install localhost", typed="n\n")
        assert f"moves from {NAME} to localhost" in moved.stdout
        assert "through /usr/local/bin" in machine.call("venv/bin/spelbordet backup").stdout
        assert machine(SNAPSHOT) == before

        running = machine("readlink /opt/spelbordet/current")
        publish_a_new_version(machine, "raise KeyError(500)")
        done = machine.call(f"{INSTALL} --yes")
        print(done.stdout)
        assert (done.returncode, "The upgrade was undone" in done.stdout) == (1, True)
        assert "KeyError: 500" in done.stdout
        assert machine("ls -d /opt/spelbordet/releases/*") == running
        assert hand_at(machine, table) == hand

        publish_a_new_version(machine, "pass")
        print(machine(f"{INSTALL} --yes"))
        assert machine("ls -d /opt/spelbordet/releases/*") != running
        assert "[X] 9999_later" in machine("spelbordet showmigrations games")
        assert hand_at(machine, table) == hand

        machine("echo 'SPELBORDET_OFFSITE=fem hundra poäng@/mnt/disk/copy' >> /etc/spelbordet.env")
        machine("chmod 755 /mnt/disk")
        assert "install -d -o spelbordet" in machine.call("spelbordet nightly").stdout
        machine("install -d -o spelbordet /mnt/disk/copy")
        assert "copied off the machine" in machine("spelbordet nightly")
        assert "It was encrypted" in machine("spelbordet check --deploy")
        assert table not in machine("journalctl -u spelbordet -u caddy")
        machine("cp /etc/spelbordet.env cookies /mnt/disk")

    with boot() as machine:
        machine("useradd --system other")  # so that the site's user gets another number
        publish_a_new_version(machine, "pass")
        machine("sed s/hundra/tusen/ /mnt/disk/spelbordet.env > slip.env")
        assert "does not open" in machine.call(f"{INSTALL} --yes --restore slip.env").stdout
        print(machine(f"{INSTALL} --yes --restore /mnt/disk/spelbordet.env"))
        machine("cp /mnt/disk/cookies .")
        assert hand_at(machine, table) == hand

        # A new system Python finds none of the old version's packages.
        machine("cd /opt/spelbordet/current/lib; mv python3* python2")
        publish_a_new_version(machine, "...")
        machine(f"{INSTALL} --yes")
        assert hand_at(machine, table) == hand


def test_the_site_outlasts_a_database_that_is_a_minute_late(boot):
    with boot() as machine:
        machine("apt-get install -y -qq postgresql")
        machine("su postgres -c 'createuser spelbordet'")
        machine("su postgres -c 'createdb -O spelbordet -E UTF8 -T template0 spelbordet'")
        machine("echo DATABASE_URL=postgres:///spelbordet > /etc/spelbordet.env")
        machine(f"{INSTALL} --yes")
        assert "restored and verified" in machine("spelbordet nightly")
        machine("systemctl stop postgresql; systemctl restart spelbordet")
        machine(
            "systemd-run --on-active=60 --timer-property=AccuracySec=1 systemctl start postgresql"
        )
        started = time.monotonic()
        wait_until(lambda: machine.call(f"{CURL} https://{NAME}/healthz").stdout == "ok\n", 120)
        assert time.monotonic() - started > 55
        assert int(machine("systemctl show --value -p NRestarts spelbordet")) > 5
