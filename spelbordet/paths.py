"""Where the site's files are, in a checkout and when installed from a wheel."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .environment import fail

PACKAGE = Path(__file__).resolve().parent
INSTALLED = (PACKAGE / "templates").is_dir()
ROOT = PACKAGE if INSTALLED else PACKAGE.parent
CURRENT_RELEASE = Path("/opt/spelbordet/current")  # where `spelbordet install` has been run


def data_folder() -> Path:
    default = Path.home() / ".local/share/spelbordet" if INSTALLED else ROOT / "data"
    chosen = os.environ.get("SPELBORDET_DATA")
    if INSTALLED and CURRENT_RELEASE.exists() and not (chosen or default.exists()):
        fail(
            "The site on this machine takes commands through /usr/local/bin/spelbordet. "
            "For another site, set SPELBORDET_DATA."
        )
    folder = Path(chosen or default).expanduser().resolve()
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        fail(f"The data folder {folder} cannot be written. Choose another with SPELBORDET_DATA.")
    return folder


def stored_secret_key(folder: Path) -> str:
    """The key in the data folder, which is made if there is none."""
    path = folder / "secret-key"
    if not path.exists():
        # Linked into place whole, so that two processes starting at once agree on one key.
        with _draft_key(folder, secrets.token_urlsafe(50)) as draft, suppress(FileExistsError):
            os.link(draft, path)
    return path.read_text().strip()


def replace_secret_key(folder: Path, key: str) -> None:
    if key != stored_secret_key(folder):
        with _draft_key(folder, key) as draft:
            owner = (folder / "secret-key").stat()
            os.chown(draft, owner.st_uid, -1)  # root may restore for the site's own user
            draft.replace(folder / "secret-key")


@contextmanager
def _draft_key(folder: Path, key: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=folder) as drafts:
        (draft := Path(drafts, "secret-key")).touch(mode=0o600)
        with draft.open("w") as file:
            file.write(key)
            file.flush()
            os.fsync(file.fileno())
        yield draft
