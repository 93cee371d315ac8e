"""`make bench`: each figure beside its target. docs/performance.md gives the method."""

import argparse
import asyncio
import os
import resource
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import django

from games import bots
from tests import services

PARTS = ["jokers", "move", "late", "crowd", "memory", "lists"]


async def figures(parts, folder, scale, processes):
    from tests.server import Server

    from . import crowd, lists, moves

    bots.warm_up()  # so that the server's expert finds its search compiled

    if "jokers" in parts:
        for figure in moves.legal_moves_with_jokers(scale):
            yield figure
    with ExitStack() as stack:
        servers = [stack.enter_context(Server(folder / "log", {})) for _ in range(processes or 1)]
        label = f"PostgreSQL × {processes}" if processes else "SQLite"
        runs = {
            "move": lambda: moves.cost_of_a_move(servers[0], folder, scale),
            "late": lambda: moves.late_against_early(servers[0], scale),
            "crowd": lambda: crowd.crowd(servers, scale, label, has_targets=not processes),
            "memory": lambda: crowd.memory_after_games(servers[0], scale),
        }
        for part in filter(runs.get, parts):
            async for figure in runs[part]():
                yield figure
    assert "Traceback" not in (log := (folder / "log").read_text()), log
    if "lists" in parts:
        for figure in lists.pages_against_results(folder, scale):
            yield figure


async def main(options, folder):
    def scale(size):
        return max(2, size // 100) if options.smoke else size

    missed = False
    async for figure in figures(
        ["crowd"] if options.postgres else options.parts or PARTS, folder, scale, options.postgres
    ):
        # A smoke run is too small to judge a speed by, but not a lost move.
        figure = figure._replace(most=None) if options.smoke and figure.unit else figure
        missed |= figure.misses
        print(figure, flush=True)
    return missed


parser = argparse.ArgumentParser(prog="make bench ARGS=")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"some of: {' '.join(PARTS)}")
parser.add_argument("--smoke", action="store_true", help="a tiny run, to see that it all works")
parser.add_argument(
    "--postgres", type=int, metavar="N", help="the crowd on N processes, PostgreSQL and Redis"
)
options = parser.parse_args()
if unknown := set(options.parts) - set(PARTS):
    parser.error(f"no such part: {', '.join(unknown)}")
with tempfile.TemporaryDirectory(prefix="spelbordet-bench-") as data:
    os.environ.update(
        DATABASE_URL="", REDIS_URL="", SPELBORDET_DATA=data, DJANGO_ALLOW_ASYNC_UNSAFE="1"
    )
    os.environ.update(
        DJANGO_SETTINGS_MODULE="spelbordet.settings",
        **(services.start_all() if options.postgres else {}),
    )
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    django.setup()
    sys.exit(asyncio.run(main(options, Path(data))))
