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
DEPENDENCIES = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]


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
    """A name within `bots` or `coach` may match a model's, as neither ever sees the other."""
    apart = {"migrations", "commands", "bots", "coach"}
    paths = [path for path in SOURCES if apart.isdisjoint(path.relative_to(ROOT).parts)]
    names = Counter(node.name for node in nodes(paths) if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == ["Meta"]
