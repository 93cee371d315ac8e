"""Starting the site, and changing a running one so that it can be changed back."""

import re
import signal
import time
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from . import files, network, releases
from .files import FileChange
from .system import InstallError, is_enabled, is_running, log_since, run, say, unit_property

NAME = "spelbordet"  # of the unit, the user and the group
DATA = Path("/var/lib/spelbordet")
DEFAULT_PORT = 8000
START_TIMEOUT = 600  # a migration of many games on a slow machine


def start() -> None:
    """Start it, and wait until it is well. Raise with the end of its log if it stops instead."""
    run("systemctl", "daemon-reload")
    since = time.time()
    run("systemctl", "restart", NAME)
    first, deadline = unit_property(NAME, "InvocationID"), time.monotonic() + START_TIMEOUT
    while not network.is_healthy(port_in_use()):
        has_stopped = not is_running(NAME) or unit_property(NAME, "InvocationID") != first
        if has_stopped or time.monotonic() > deadline:
            raise InstallError(
                f"The site did not start. `journalctl -u {NAME}` ends:\n{log_since(since, NAME)}"
            )
        time.sleep(0.5)


def port_in_use() -> int:
    found = re.search(r"--port[ =](\d+)", unit_property(NAME, "ExecStart"))
    return int(found[1]) if found else DEFAULT_PORT


def upgrade(release: Path, former: Path, changes: Sequence[FileChange]) -> None:
    """Stop, back up, and start the new version. If anything fails, the old one goes on."""
    now = datetime.now(ZoneInfo("Europe/Stockholm"))  # as in the names of the site's own
    backup = DATA / "backups" / f"{now:%Y-%m-%d-%H%M%S}-before-upgrade.jsonl.gz"
    is_switched = False
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # a lost connection must not leave it half done
    try:
        # 1. With the site stopped, the backup has every move.
        run("systemctl", "stop", NAME)
        run(files.COMMAND, "backup", backup)
        # 2. The new version migrates the database as it starts.
        is_switched = True
        for change in changes:
            change.make()
        releases.switch_to(release)
        start()
    except (InstallError, OSError, KeyboardInterrupt) as error:
        # 3. So the old version gets its own database back too.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        say(f"{error}\nGoing back to {former.name}…".strip())
        if is_switched:
            run("systemctl", "stop", NAME)
            for change in changes:
                change.undo()
            releases.switch_to(former)
            run(files.COMMAND, "restore", "--discard", backup)
        start()
        releases.remove_all_but_current()
        raise InstallError("The upgrade was undone. The site runs as it did before.") from None
    releases.remove_all_but_current()
    say(f"The backup from before the upgrade is kept for a week, as {backup}.")


def restore_from_copy(settings: Sequence[FileChange]) -> None:
    """If it fails, the settings are taken back, so that a corrected file can be given."""
    # On a disk from the old machine, the copies belong to whichever user has that number here.
    if (folder := files.offsite_folder()) and (folder / "snapshots").is_dir():
        run("chown", "--recursive", f"{NAME}:", folder)
    run("systemctl", "daemon-reload")
    run("systemctl", "stop", NAME)
    try:
        say(run(files.COMMAND, "restore", "--offsite"))
    except InstallError:
        for change in settings:
            change.undo()
        if is_enabled(NAME):  # it was in use, and is unchanged
            start()
        raise
