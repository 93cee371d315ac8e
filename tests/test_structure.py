"""The conventions of docs/architecture.md that no linter holds."""

import ast
import re
import sys
import tomllib
from collections import Counter
from importlib.metadata import packages_distributions

from games import routing
from tests.routes import patterns
from tests.server import ROOT

PACKAGES = ("spelbordet", "accounts", "games")
SOURCES = [path for name in PACKAGES for path in (ROOT / name).rglob("*.py")]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
DEPENDENCIES = PYPROJECT["project"]["dependencies"]


def nodes(paths):
    return (node for path in paths for node in ast.walk(ast.parse(path.read_text())))


def normalized(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")


def test_every_route_has_a_name_of_its_own():
    for routes in (list(patterns()), routing.urlpatterns):
        names = [route.name for route in routes]
        assert None not in names
        assert len(set(names)) == len(names)


def test_no_template_writes_a_path_by_hand():
    by_hand = re.compile(
        r'(?:href|action|src|data-socket|hx-get|hx-post)="(?:[^"{#?]|\{\{[^"]*\}\}[\w/])'
    )
    templates = (ROOT / "templates").rglob("*.html")
    assert [path.name for path in templates if by_hand.search(path.read_text())] == []


def test_every_imported_library_is_declared():
    imported = set()
    for node in nodes(SOURCES):
        if isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            imported.add(node.module)
    modules = {name.partition(".")[0] for name in imported} - {*PACKAGES, *sys.stdlib_module_names}
    distributions, declared = packages_distributions(), set(map(normalized, DEPENDENCIES))
    assert [m for m in modules if declared.isdisjoint(map(normalized, distributions[m]))] == []


def test_every_dependency_is_a_range_and_is_locked_in_the_constraints():
    locked = {
        normalized(line)
        for line in (ROOT / "constraints.txt").read_text().split("\n")
        if "==" in line
    }
    assert [name for name in DEPENDENCIES if "==" in name or normalized(name) not in locked] == []


def test_no_two_classes_share_a_name():
    apart = {"migrations", "commands"}
    paths = [path for path in SOURCES if apart.isdisjoint(path.relative_to(ROOT).parts)]
    names = Counter(node.name for node in nodes(paths) if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == ["Meta"]


CORE = ("tables", "board", "play", "leaderboards")


def test_the_core_names_no_kind_of_table():
    names = re.compile(r"club|evening|tournament|lesson|daily|of the day|puzzle|try-again", re.I)
    folders = [ROOT / top / name for top in ("games", "templates", "static/js") for name in CORE]
    files = [path for folder in folders for path in folder.rglob("*.*") if path.suffix != ".pyc"]
    assert len(files) > 80
    assert [str(path.relative_to(ROOT)) for path in files if names.search(path.read_text())] == []


def test_a_feature_outside_the_layers_is_imported_by_no_other():
    layers = " ".join(PYPROJECT["tool"]["importlinter"]["contracts"][0]["layers"]).split()
    packages = {path.name for path in (ROOT / "games").iterdir() if (path / "__init__.py").exists()}
    for name in packages - {*layers, "migrations"}:
        others = [path for path in SOURCES if ROOT / "games" / name not in path.parents]
        named = re.compile(rf"games\.{name}\b|from games import .*\b{name}\b")
        assert [path for path in others if named.search(path.read_text())] == []
