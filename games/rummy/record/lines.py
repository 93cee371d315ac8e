"""From a file's bytes to the lines that mean something, however the file was saved."""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

import webencodings

from ..faults import Fault, Unreadable

LARGEST = 1_000_000

_LINE_BREAK = re.compile(r"\r{0,2}\n|\r")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\x1a"))
_MOVE = re.compile(r"(?P<number>[0-9]{1,40})[.:]?[\s,]+(?P<value>.*)")
_ROUND = re.compile(r"round\s*(?P<number>[0-9]{1,9})\s*:?", re.IGNORECASE)
_FIELD = re.compile(r"(?P<key>[a-zA-Z]+)\s*(?:(?P<number>[0-9]{1,9})\s*)?:(?P<value>.*)")
_SEAT_KEYS = {"player", "hand", "laid", "randomness"}
_PLAIN_KEYS = {"rules", "scores", "starts", "pile", "stock", "commitment", "seed"}


class Line(NamedTuple):
    at: int
    key: str  # "move", "round", or what stands before the colon
    number: int  # the seat or the round, else 0
    value: str


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Read the bytes that are not Unicode as Windows-1252, and leave their neighbours alone."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


AS_WINDOWS_1252 = "as-windows-1252"
codecs.register_error(AS_WINDOWS_1252, _as_windows_1252)


def decode(source: str | bytes) -> str:
    data = source if isinstance(source, bytes) else source.encode(errors="replace")
    if len(data) > LARGEST:
        raise Unreadable(Fault.TOO_LARGE, line=1)
    text: str = webencodings.decode(data, "utf-8", errors=AS_WINDOWS_1252)[0]
    if text.count("\0") > 1:  # one may be a damaged letter
        raise Unreadable(Fault.NOT_TEXT, line=1)
    return text.replace("\0", "\N{REPLACEMENT CHARACTER}")


def split_lines(text: str) -> list[str]:
    return _LINE_BREAK.split(text.translate(_INVISIBLE))


def meaningful_lines(text: str) -> Iterator[Line]:
    for at, raw in enumerate(split_lines(text), start=1):
        if bare := raw.partition("#")[0].strip():
            yield _classified(at, bare, raw.strip())


def _classified(at: int, bare: str, whole: str) -> Line:
    if found := _MOVE.fullmatch(bare):
        return Line(at, "move", int(found["number"]), found["value"])
    if found := _ROUND.fullmatch(bare):
        return Line(at, "round", int(found["number"]), "")
    if found := _FIELD.fullmatch(bare):
        key = found["key"].lower()
        if key in (_SEAT_KEYS if found["number"] else _PLAIN_KEYS):
            # A name may hold a #, so its line has no comment.
            value = whole.partition(":")[2] if key == "player" else found["value"]
            return Line(at, key, int(found["number"] or 0), value.strip())
    raise Unreadable(Fault.UNKNOWN_LINE, at, text=bare)
