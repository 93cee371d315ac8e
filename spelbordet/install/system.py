"""The machine's own programs."""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

OUTPUT_LINES = 15  # of a program that fails


class InstallError(Exception):
    """The installer cannot go on. The text is a whole sentence for the host."""


def say(text: str = "") -> None:
    with suppress(OSError):  # the connection is lost, and an upgrade must still go back
        print(text, flush=True)


def call(*command: str | Path) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"},
    )


def run(*command: str | Path) -> str:
    """Return what a program prints, or raise with the end of it."""
    done = call(*command)
    if done.returncode:
        raise InstallError(f"`{' '.join(map(str, command))}` failed:\n{_end_of(done.stdout)}")
    return done.stdout.strip()


def require_debian_and_root() -> None:
    if not (shutil.which("apt-get") and Path("/run/systemd/system").is_dir()):
        raise InstallError(
            "This is not a Debian or Ubuntu machine that runs systemd. "
            "With --to FOLDER you get the files, to use by hand."
        )
    if os.geteuid() != 0:
        raise InstallError("Only root can install. Put sudo before the command.")


def has_package(name: str) -> bool:
    return (
        call("dpkg-query", "--show", "--showformat=${db:Status-Status}", name).stdout == "installed"
    )


def unit_property(unit: str, name: str) -> str:
    return run("systemctl", "show", "--value", f"--property={name}", unit)


def is_running(unit: str) -> bool:
    return unit_property(unit, "SubState") == "running"


def is_enabled(unit: str) -> bool:
    return unit_property(unit, "UnitFileState") == "enabled"


def log_since(moment: float, name: str) -> str:
    """Return the end of what a program has logged."""
    call("journalctl", "--sync")
    log = call("journalctl", "-t", name, "--since", f"@{moment:.6f}", "--output", "cat").stdout
    return _end_of(log)


def _end_of(output: str) -> str:
    return "\n".join(output.strip().splitlines()[-OUTPUT_LINES:])
