"""The features of the site. Each is a folder of games/, and is found by its line here."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

FEATURES = [
    "pages",
    "hosting",
    "lobby",
    "finder",
    "play",
    "lesson",
    "replay",
    "daily",
    "challenges",
    "puzzles",
    "scoresheet",
    "leaderboards",
    "social",
    "chat",
    "clubs",
    "evenings",
    "past",
    "gatherings",
    "chronicle",
    "push",
    "turn_mail",
    "sockets",
    "tables",
]


def import_all(module: str) -> list[ModuleType]:
    """Import `urls`, `admin`, `kinds` or `receivers` from each feature that has it."""
    names = (f"games.{feature}.{module}" for feature in FEATURES)
    return [import_module(name) for name in names if find_spec(name)]
