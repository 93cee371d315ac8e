"""Compares the machine with what it should be, and lists the steps that are left."""

import pwd
import shutil
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from spelbordet.paths import CURRENT_RELEASE

from . import files, network, releases, service, system
from .files import FileChange
from .service import DATA, NAME
from .system import run


class InstallStep(NamedTuple):
    text: str  # what follows "This will:"
    do: Callable[[], object]


def check_ports(port: int, *, has_caddy: bool) -> None:
    if has_caddy and not system.is_running("caddy"):
        for public in (80, 443):
            advice = "Stop that one, or have it lead to the site and add --no-caddy."
            network.require_free(public, "", advice)
    if not (system.is_running(NAME) and service.port_in_use() == port):
        network.require_free(port, "127.0.0.1", "Choose another for the site with --port.")


def steps(changes: list[FileChange], *, has_caddy: bool, restores: bool) -> Iterator[InstallStep]:
    release, former = releases.this_release(), releases.current()
    of_caddy = [change for change in changes if change.path in files.OF_CADDY]
    of_site = [change for change in changes if change not in of_caddy]
    # The unit is enabled after its first good start, so until then there is nothing to go back to.
    is_in_use = system.is_enabled(NAME) and files.COMMAND.exists()

    packages = ["caddy", "restic"] if has_caddy else ["restic"]
    if missing := [name for name in packages if not system.has_package(name)]:
        yield InstallStep(f"install {' and '.join(missing)} with apt", partial(_apt, missing))
    if not (_has_user() and (DATA / "backups").is_dir()):
        yield InstallStep(f"make the user {NAME}, and its folder {DATA}", _make_user_and_folder)
    if release != former:
        yield InstallStep(f"copy the program to {release}", partial(releases.copy_to, release))

    # With no working version to go back to, the site's own backup before it migrates must do.
    is_upgrade = is_in_use and former and former != release and releases.can_run(former)
    if is_upgrade and former:
        also = "".join(f"{change}, " for change in of_site)
        text = f"stop the site, back it up, {also}and start it anew; if that fails, go back"
        yield InstallStep(text, partial(service.upgrade, release, former, of_site))
    else:
        yield from (InstallStep(str(change), change.make) for change in of_site)
        if release != former:
            text = f"point {CURRENT_RELEASE} to {release.name}"
            yield InstallStep(text, partial(releases.switch_to, release))
    if restores:
        text = "replace the site's games and players with the newest copy in SPELBORDET_OFFSITE"
        settings = [change for change in changes if change.path == files.SETTINGS]
        yield InstallStep(text, partial(service.restore_from_copy, settings))
    is_as_it_should_be = is_in_use and system.is_running(NAME) and release == former and not of_site
    if restores or not (is_upgrade or is_as_it_should_be):
        yield InstallStep("start the site, now and at every boot", _start_site)

    yield from (InstallStep(str(change), change.make) for change in of_caddy)
    if of_caddy or (has_caddy and not (system.is_running("caddy") and system.is_enabled("caddy"))):
        text = "have Caddy serve the site on ports 80 and 443, and get its certificate"
        yield InstallStep(text, partial(_start_caddy, of_caddy))


def _apt(packages: list[str]) -> None:
    run("apt-get", "update")
    # A new server often runs its own updates for the first minutes.
    patience = "--option=DPkg::Lock::Timeout=600"
    run("apt-get", "install", "--yes", "--no-install-recommends", patience, *packages)


def _has_user() -> bool:
    return any(user.pw_name == NAME for user in pwd.getpwall())


def _make_user_and_folder() -> None:
    if not _has_user():
        run("useradd", "--system", "--user-group", f"--home-dir={DATA}", "--shell=/bin/false", NAME)
    for folder in (DATA, DATA / "backups"):
        if not folder.exists():
            folder.mkdir(mode=0o700)
            shutil.chown(folder, NAME, NAME)


def _start_site() -> None:
    service.start()
    run("systemctl", "enable", NAME)
    releases.remove_all_but_current()


def _start_caddy(changes: list[FileChange]) -> None:
    """If Caddy refuses the new files, they are taken back, so that its other sites go on."""
    since = time.time()
    try:
        run("caddy", "adapt", "--adapter", "caddyfile", "--config", files.ALL_SITES)
        run("systemctl", "daemon-reload")
        run("systemctl", "enable", "caddy")
        run("systemctl", "reload-or-restart", "caddy")
    except system.InstallError as error:
        log = system.log_since(since, "caddy").rpartition("\n")[2]
        for change in changes:
            change.undo()
        run("systemctl", "daemon-reload")
        system.call("systemctl", "start", "caddy")
        raise system.InstallError(f"Caddy did not take the site. {error}\n{log}".strip()) from None
