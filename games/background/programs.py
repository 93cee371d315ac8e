"""Runs the programs of a night's backup, one at a time and at a low priority."""

import errno
import os
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO

from django.conf import settings

from accounts import pacing
from games.models import Trouble

from . import disk

SPELBORDET = (sys.executable, "-P", "-m", "spelbordet")
_NO_ROOM = (os.strerror(errno.ENOSPC), "disk is full")


class BackupFailed(Exception):
    """`output` is for the host's own terminal. It may name an address, so it is never stored."""

    def __init__(self, trouble: Trouble, output: str = "") -> None:
        super().__init__(trouble.value)
        self.trouble, self.output = trouble, output


def run(
    *command: str | Path,
    failure: Trouble,
    env: Mapping[str, str] | None = None,
    stdin: IO[bytes] | int = subprocess.DEVNULL,
    stdout: IO[bytes] | int = subprocess.PIPE,
    timeout: float = float("inf"),
) -> str:
    """Return what a program prints. It is stopped if the server stops or the disk runs low."""
    deadline, environment = time.monotonic() + timeout, {**os.environ, **(env or {})}
    with subprocess.Popen(
        ["nice", *command],
        env=environment,
        stdin=stdin,
        stdout=stdout,
        stderr=subprocess.PIPE,
        errors="replace",
        start_new_session=True,
    ) as process:
        try:
            printed, errors = _wait_for(process, deadline)
        except TimeoutError:
            raise BackupFailed(failure, f"{command[0]} took too long.") from None
        except OSError:
            raise BackupFailed(Trouble.NO_ROOM) from None
        finally:
            process.kill()
    if process.returncode:
        is_full = command[0] == SPELBORDET[0] and any(words in errors for words in _NO_ROOM)
        raise BackupFailed(Trouble.NO_ROOM if is_full else failure, f"{printed or ''}{errors}")
    return printed or ""


def _wait_for(process: "subprocess.Popen[str]", deadline: float) -> tuple[str | None, str]:
    while time.monotonic() < deadline:
        with suppress(subprocess.TimeoutExpired):
            return process.communicate(timeout=0.1)
        if pacing.stopping.is_set():
            raise pacing.ServerStopping
        disk.require_room(settings.DATA)
    raise TimeoutError
