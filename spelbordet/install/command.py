"""The command line of `spelbordet install`."""

import fcntl
import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from . import files, network, plan, releases, service, system
from .files import FileChange
from .plan import InstallStep
from .system import InstallError, say

CERTIFICATE_TIMEOUT = 90
LOCK = Path("/run/spelbordet-install.lock")


def main(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    os.umask(0o022)
    try:
        name = network.clean_name(options.name)
        if options.to:
            _only_write(name, options)
        else:
            _install(name, options)
    except (InstallError, OSError) as error:
        print(f"spelbordet: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nspelbordet: Stopped. The same command goes on from here.", file=sys.stderr)
        return 1
    return 0


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="spelbordet install",
        description="Set this Debian or Ubuntu machine up to serve the site, or upgrade it.",
    )
    add = parser.add_argument
    add("name", metavar="NAME", help="the site's name, such as rummy.example.org")
    add("--yes", "-y", action="store_true", help="go on without asking")
    add("--to", type=Path, metavar="FOLDER", help="only write the files, and under this folder")
    add("--restore", type=Path, metavar="FILE", help="bring a site back, by its spelbordet.env")
    add("--forwarded", action="store_true", help="the name points to a router that leads here")
    add("--no-caddy", action="store_true", help="a proxy of your own, such as nginx, leads to it")
    add("--port", type=_port, help="the port on loopback that Caddy passes on to; at first 8000")
    return parser


def _port(text: str) -> int:
    if not 1024 <= (port := int(text)) <= 65535:
        raise ValueError
    return port


def _changes(name: str, port: int, options: Namespace) -> list[FileChange]:
    places = files.OF_THE_SITE if options.no_caddy else files.OF_THE_SITE | files.OF_CADDY
    root = options.to or Path("/")
    return files.changes(places, name, port, root) + files.settings_change(root, options.restore)


def _only_write(name: str, options: Namespace) -> None:
    changes = _changes(name, options.port or service.DEFAULT_PORT, options)
    _show([InstallStep(str(change), change.make) for change in changes])
    for change in changes:
        change.make()


def _install(name: str, options: Namespace) -> None:
    # 1. Find all that is in the way, before anything is changed.
    system.require_debian_and_root()
    with LOCK.open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InstallError("Another `spelbordet install` is running.") from None
        port = options.port or service.port_in_use()
        changes, has_caddy = _changes(name, port, options), not options.no_caddy
        if any(change.path == files.CADDYFILE for change in changes):  # the name is new
            network.require_name_here(name, is_forwarded=options.forwarded)
        plan.check_ports(port, has_caddy=has_caddy)
        steps = list(plan.steps(changes, has_caddy=has_caddy, restores=bool(options.restore)))

        # 2. Say what will be done, and do it.
        _show(steps)
        if (former := files.present_name()) not in ("", name):
            say(
                f"The site moves from {former} to {name}. Old links stop working, everyone is "
                "signed out, and a guest can no longer show who they are."
            )
        if steps and not options.yes:
            _ask()
        for number, step in enumerate(steps, start=1):
            say(f"[{number}/{len(steps)}] {step.text}")
            step.do()

    # 3. Check it as a visitor would.
    say(f"Checking https://{name}/ through the proxy…")
    try:
        network.check_through_proxy(name, CERTIFICATE_TIMEOUT if has_caddy else 0)
    except InstallError as error:
        log = "`journalctl -u caddy` says more. " if has_caddy else ""
        raise InstallError(f"{error} {log}When it is mended, run this command again.") from None
    say(
        f"https://{name}/ works, and so do its live tables. It runs {releases.this_release().name}."
    )
    if not steps:
        say("To upgrade, `pip install` the new version first, and run its `venv/bin/spelbordet`.")
    if (link := system.call(files.COMMAND, "adminlink")).returncode == 0:
        say(f"\n{link.stdout.strip()}")
    else:
        say(f"https://{name}/admin/ shows what is and is not in order.")


def _show(steps: list[InstallStep]) -> None:
    say("This will:" if steps else "Everything is in place, so nothing is changed.")
    for step in steps:
        say(f"  - {step.text}")


def _ask() -> None:
    try:
        answer = input("Go on? [y/N] ")
    except EOFError:
        raise InstallError("Nothing was changed. Add --yes to go on without a question.") from None
    if answer.strip().lower() not in ("y", "yes", "j", "ja"):
        raise InstallError("Nothing was changed.")
