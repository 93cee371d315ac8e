"""Where the site's files are, in a checkout and when installed from a wheel."""

import os
import secrets
import tempfile
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from .environment import fail

PACKAGE = Path(__file__).resolve().parent
INSTALLED = (PACKAGE / "templates").is_dir()
ROOT = PACKAGE if INSTALLED else PACKAGE.parent


def data_folder() -> Path:
    default = Path.home() / ".local/share/spelbordet" if INSTALLED else ROOT / "data"
    folder = Path(os.environ.get("SPELBORDET_DATA") or default).expanduser().resolve()
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        fail(f"The data folder {folder} cannot be written. Choose another with SPELBORDET_DATA.")
    return folder


def stored_secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        # Linked into place whole, so that two processes starting at once agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()


def fingerprint(folder: Path, *more: str) -> str:
    """Changes whenever a file in `folder` does."""
    digest = sha256("".join(more).encode())
    for path in sorted(folder.rglob("*.*")):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:10]
