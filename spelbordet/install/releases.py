"""The site runs from a copy of what pip installed, so that the old version outlasts an upgrade."""

import shutil
import sys
import sysconfig
import venv
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from spelbordet.paths import CURRENT_RELEASE, INSTALLED

from .system import InstallError, call, run

RELEASES = CURRENT_RELEASE.with_name("releases")
PACKAGES = Path(sysconfig.get_path("purelib"))


def this_release() -> Path:
    """Return the folder for this version, which is named by every file that pip has installed."""
    if not INSTALLED or sys.prefix == sys.base_prefix:
        raise InstallError(
            "Run this from a virtual environment that has Spelbordet from a plain `pip install`, "
            "without --editable."
        )
    if Path(sys.base_prefix).is_relative_to("/root") or Path(sys.base_prefix).is_relative_to(
        "/home"
    ):
        raise InstallError(
            f"The site cannot read the Python in {sys.base_prefix}. "
            "Make the virtual environment with /usr/bin/python3."
        )
    records = sorted(PACKAGES.glob("*.dist-info/RECORD"))
    # The lines that are left out say where and when it was installed.
    lines = (line for record in records for line in record.read_text().splitlines())
    own = [line for line in lines if not (line.startswith("..") or ".dist-info/" in line)]
    digest = sha256("\n".join([str(sys.version_info[:2]), *own]).encode()).hexdigest()
    return RELEASES / f"{version('spelbordet')}-{digest[:8]}"


def current() -> Path | None:
    return CURRENT_RELEASE.resolve() if CURRENT_RELEASE.exists() else None


def can_run(release: Path) -> bool:
    """A release stops working when the system gets a new Python."""
    return call("env", release / "bin/python", "-P", "-c", "import spelbordet").returncode == 0


def copy_to(release: Path) -> None:
    if release.exists():
        return
    draft = release.with_name("unfinished")
    try:
        venv.create(draft, clear=True, symlinks=True)
        shutil.copytree(PACKAGES, draft / PACKAGES.relative_to(sys.prefix), dirs_exist_ok=True)
    except OSError:
        shutil.rmtree(draft, ignore_errors=True)
        raise InstallError(
            f"The program could not be copied to {RELEASES}. Is the disk full?"
        ) from None
    run("chmod", "-R", "a+rX,go-w", draft)
    run("sync", "--file-system", draft)
    draft.rename(release)


def switch_to(release: Path) -> None:
    (link := CURRENT_RELEASE.with_name("next")).unlink(missing_ok=True)
    link.symlink_to(release)
    link.replace(CURRENT_RELEASE)


def remove_all_but_current() -> None:
    for release in RELEASES.iterdir():
        if release.resolve() != current():
            shutil.rmtree(release)
