"""Reading settings. One that cannot work stops the start with a sentence that says why."""

import math
import os
import re
import sys
from typing import NamedTuple, NoReturn
from urllib.parse import urlsplit

SHORTEST_PASSWORD = 12


class Repository(NamedTuple):
    """A restic repository."""

    password: str
    place: str

    def __repr__(self) -> str:
        return "Repository(…)"  # Django's debug page lists the settings


def fail(sentence: str) -> NoReturn:
    sys.exit(f"spelbordet: {sentence}")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def boolean(name: str, default: bool = False) -> bool:
    value = text(name, str(default)).lower()
    if value not in ("0", "false", "no", "off", "1", "true", "yes", "on"):
        fail(f"{name} must be 1 or 0.")
    return value in ("1", "true", "yes", "on")


def number(name: str, default: float) -> float:
    try:
        value = float(text(name, str(default)))
    except ValueError:
        value = math.nan
    if not 0 <= value <= 1000:
        fail(f"{name} must be a number from 0 to 1000.")
    return value


def hosts(name: str) -> list[str]:
    names = text(name).lower().replace(",", " ").split()
    if not all(re.fullmatch(r"\.?[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]+)?", host) for host in names):
        fail(f"{name} must be host names with commas between them, such as push.example.org.")
    return names


def sender(name: str, default: str) -> str:
    """A mail address, with the name before it in quotes, so that the name may hold a comma."""
    value = text(name, default)
    unquoted = re.fullmatch(r'([^"<]+?)\s*(<.+>)', value)
    return f'"{unquoted[1]}" {unquoted[2]}' if unquoted else value


def _refuse_comment(name: str, value: str) -> None:
    """systemd takes a comment after a value for a part of it."""
    if re.search(r"\s#", value):
        fail(f"{name} has a comment after it. Put the comment on a line of its own.")


def repository(name: str) -> Repository | None:
    """Read PASSWORD@PLACE. The value is never repeated in a refusal."""
    if not (value := text(name)):
        return None
    found = re.fullmatch(r"([^@:/]+)@((?:/|(?:sftp|rest|s3|b2|azure|gs|swift|rclone):).+)", value)
    if not found:
        fail(
            f"{name} must be a password with no @, : or /, then @, then a folder or a restic "
            "repository, such as PASSWORD@/mnt/disk/spelbordet."
        )
    _refuse_comment(name, found[2])
    if len(found[1]) < SHORTEST_PASSWORD:
        fail(f"The password in {name} must have at least {SHORTEST_PASSWORD} characters.")
    return Repository(found[1], found[2])


def url(name: str, *schemes: str) -> str:
    """The value is never repeated in a refusal: it may hold a password."""
    value = text(name)
    _refuse_comment(name, value.rpartition("@")[2])
    without_options = re.sub(r"\?\w+=.*", "", value)
    if re.match(r"[\w+]+://[^:/@]*:.*[/#?\[\]].*@", without_options):
        fail(
            f"The password in {name} has a character that means something else in an address. "
            "Write / as %2F, # as %23, ? as %3F, [ as %5B and ] as %5D."
        )
    try:
        parts = urlsplit(value)
        is_sound = parts.scheme in schemes and parts.port != 0
    except ValueError:
        is_sound = False
    if value and not is_sound:
        fail(
            f"{name} must be an address that starts with {' or '.join(f'{s}://' for s in schemes)}"
        )
    return value
