"""A fresh Debian with a real systemd, booted in a folder. It has no network but loopback."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.server import ROOT, children_of, command_of, wait_until

NAME = "rummy.localhost"
NSPAWN = ["systemd-nspawn", "--quiet", "--register=no", "--keep-unit"]
PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
PREPARE = f"""
set -e
apt-get update -qq
apt-get install -y -qq python3-venv curl
apt-get install -y -qq --download-only caddy restic postgresql
echo '127.0.0.1 localhost {NAME}' >> /etc/hosts
echo '192.0.2.7 elsewhere.example.org' >> /etc/hosts
python3 -m venv /root/venv
PIP_CERT=/root/certificates /root/venv/bin/pip install -q -c /root/constraints.txt /root/*.whl
"""


def build_wheel(folder):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", folder, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    return next(Path(folder).glob("*.whl"))


def make_image(root):
    """As a host has it after `pip install`, with the packages that it will want downloaded."""
    packages = "--include=systemd,systemd-sysv,dbus,ca-certificates"
    subprocess.run(["debootstrap", "--variant=minbase", packages, "bookworm", root], check=True)
    build_wheel(root / "root")
    shutil.copy(ROOT / "constraints.txt", root / "root")
    shutil.copy(CERTIFICATES, root / "root/certificates")
    subprocess.run([*NSPAWN, "--pipe", "-D", root, "sh", "-c", PREPARE], check=True)


class Machine:
    def __init__(self, root, pid):
        self.root, self.pid = root, pid

    def call(self, script, typed=""):
        enter = ["nsenter", "--target", str(self.pid), "--all", "--root", "--wd"]
        return subprocess.run(
            [*enter, "sh", "-ec", f"cd /root; {script}"],
            env={"PATH": PATH, "HOME": "/root", "LANG": "C.UTF-8"},
            input=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=600,
        )

    def __call__(self, script):
        done = self.call(script)
        assert done.returncode == 0, done.stdout
        return done.stdout.strip()


@contextmanager
def booted(image, root, disk, wheel):
    """A copy of the image, with this wheel. `disk` is its /mnt/disk, which outlasts it."""
    subprocess.run(["cp", "--archive", "--reflink=auto", image, root], check=True)
    options = ["--boot", "--private-network", "--console=passive", f"--bind={disk}:/mnt/disk"]
    with subprocess.Popen([*NSPAWN, *options, "-D", root], stdout=subprocess.DEVNULL) as nspawn:

        def init():
            assert nspawn.poll() is None
            pids = children_of(nspawn.pid)
            return next((p for p in pids if command_of(p).endswith(b"/systemd\0")), None)

        machine = Machine(root, wait_until(init))
        try:
            wait_until(
                lambda: machine.call("systemctl is-active multi-user.target").returncode == 0
            )
            shutil.copy(wheel, root / "root")
            machine(f"venv/bin/pip install -q --no-deps --no-index --force-reinstall {wheel.name}")
            yield machine
        finally:
            os.kill(machine.pid, signal.SIGKILL)
    shutil.rmtree(root)
