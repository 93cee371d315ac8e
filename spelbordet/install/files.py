"""The files that the installer writes. Each ends with its checksum, which shows that it is ours."""

import os
import re
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from .system import InstallError

TEMPLATES = Path(__file__).with_name("templates")
UNIT = Path("/etc/systemd/system/spelbordet.service")
COMMAND = Path("/usr/local/bin/spelbordet")
SETTINGS = Path("/etc/spelbordet.env")
CADDYFILE = Path("/etc/spelbordet/Caddyfile")
ALL_SITES = Path("/etc/spelbordet/all-sites.caddy")
CADDY_UNIT = Path("/etc/systemd/system/caddy.service.d/spelbordet.conf")
# Each file, with its template.
OF_THE_SITE = {UNIT: "spelbordet.service", COMMAND: "spelbordet.sh"}
OF_CADDY = {CADDYFILE: "Caddyfile", ALL_SITES: "all-sites.caddy", CADDY_UNIT: "caddy.conf"}
_MARK = b"\n# Written by `spelbordet install`, which replaces it only while this sum holds: "


class FileChange(NamedTuple):
    path: Path
    new: bytes
    old: bytes | None
    mode: int

    def __str__(self) -> str:
        return f"{'write' if self.old is None else 'update'} {self.path}"

    def make(self) -> None:
        _write(self.path, self.new, self.mode)

    def undo(self) -> None:
        if self.old is None:
            self.path.unlink(missing_ok=True)
        else:
            _write(self.path, self.old, self.mode)


def changes(places: dict[Path, str], name: str, port: int, root: Path) -> list[FileChange]:
    """List the files that are missing or out of date. Raise if someone else's is in the way."""
    values = {"NAME": name, "HOST": "127.0.0.1", "PORT": str(port)}
    found = []
    for place, source in places.items():
        path, body = root / place.relative_to("/"), _render(source, values)
        old = _read(path)
        if _is_to_be_written(path, old, body):
            mode = 0o755 if place == COMMAND else 0o644
            found.append(FileChange(path, body + _MARK + _sum(body) + b"\n", old, mode))
    return found


def _render(source: str, values: dict[str, str]) -> bytes:
    """Fill in a template. Its placeholders are Caddy's, so a container can use the Caddyfile."""
    text = (TEMPLATES / source).read_text(encoding="utf-8")
    for key, value in values.items():
        text = text.replace(f"{{$SPELBORDET_{key}}}", value)
    return text.encode()


def _is_to_be_written(path: Path, old: bytes | None, body: bytes) -> bool:
    """A file that the host has edited stays, for as long as we have nothing new for it."""
    if old is None:
        return True
    old_body, mark, rest = old.rpartition(_MARK)
    if not mark:
        raise InstallError(f"{path} was not written by this command. Move it away, and try again.")
    if rest.startswith(_sum(body)):
        return False
    if rest.strip() != _sum(old_body):
        raise InstallError(
            f"{path} has been edited, and now needs a change. Move it away, and try again."
        )
    return True


def settings_change(root: Path, saved: Path | None) -> list[FileChange]:
    """The settings are the host's. They are written once, or over the untouched example."""
    path = root / SETTINGS.relative_to("/")
    old, example = _read(path), _render("spelbordet.env", {})
    if saved is None:
        return [FileChange(path, example, None, 0o600)] if old is None else []
    if (new := _read(saved)) is None:
        raise InstallError(f"There is no file {saved}.")
    if not any(line.lstrip().startswith("SPELBORDET_OFFSITE") for line in _lines(new)):
        raise InstallError(f"{saved} has no line SPELBORDET_OFFSITE=…, so no copy can be found.")
    if old is not None and _lines(old) == _lines(new):
        return []
    if old not in (None, example):
        raise InstallError(
            f"This machine has other settings than {saved}. To use that file, first put the "
            f"machine's own aside: mv {path} {path}.old"
        )
    return [FileChange(path, "".join(f"{line}\n" for line in _lines(new)).encode(), old, 0o600)]


def present_name() -> str:
    found = re.search(rb"SPELBORDET_URL=https://(\S+)", _read(UNIT) or b"")
    return found[1].decode() if found else ""


def offsite_folder() -> Path | None:
    """Return the place of the copies, if the settings name a folder on this machine."""
    setting = re.compile(r"""\s*SPELBORDET_OFFSITE\s*=[^@]*@(/.*?)["']?\s*""")
    found = [match for line in _lines(_read(SETTINGS) or b"") if (match := setting.fullmatch(line))]
    return Path(found[-1][1]) if found else None


def _lines(content: bytes) -> list[str]:
    return content.decode("utf-8-sig", errors="replace").splitlines()  # it may have been on Windows


def _sum(body: bytes) -> bytes:
    return sha256(body).hexdigest()[:16].encode()


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _write(path: Path, content: bytes, mode: int) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    draft.touch(mode)
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
