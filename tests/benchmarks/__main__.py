"""`make bench`: each figure beside its target. docs/performance.md gives the method."""

import argparse
import asyncio
import os
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import django
from django.core.management import call_command

from games import bots
from tests import services

EVENTS = ["lobby", "clean-up", "erase", "reviews", "record", "sign-ins", "backup"]
BY_CPU_TIME = ["jokers", "seating", "lists", "clubs", "move", "spectators", "late", "replay"]
WITH_TARGETS = [*BY_CPU_TIME, "memory", "phone", "evening", "presence", "crowd", "experts"]
WITH_TARGETS += [*EVENTS, "small"]
PARTS = [*WITH_TARGETS, "restore", "restart", "nginx"]  # the last three only when asked for


async def figures(parts, folder, scale, processes, is_smoke):
    from tests.server import Server

    from . import (
        clubs,
        crowd,
        events,
        lists,
        moves,
        phone,
        records,
        small_machine,
        sockets,
        storage,
    )

    if "small" in parts:  # first, as its server is to find no database
        async for figure in small_machine.first_evening(folder, is_smoke):
            yield figure
    bots.warm_up()  # so that the server's expert finds its search compiled
    call_command("migrate", verbosity=0)
    label = f"PostgreSQL × {processes}" if processes else "SQLite"
    on_a_small_database = {
        "jokers": lambda: moves.legal_moves_with_jokers(scale),
        "seating": lambda: clubs.seating(scale),
        "lists": lambda: lists.pages_against_results(folder, scale),
        "clubs": lambda: clubs.pages_against_games(folder, scale),
        "restore": lambda: storage.backup_and_restore(folder, scale),
    }
    on_one_server = {
        "move": lambda: moves.cost_of_a_move(servers[0], folder, scale),
        "spectators": lambda: moves.cost_of_spectators(servers[0], scale),
        "late": lambda: moves.late_against_early(servers[0], scale),
        "replay": lambda: records.step_against_ordinary(servers[0], scale),
        "phone": lambda: phone.first_visits(servers[0], scale),
        "evening": lambda: clubs.going_to_the_tables(servers[0], scale),
        "presence": lambda: clubs.coming_and_going(servers[0], scale),
        "crowd": lambda: crowd.crowd(servers, scale, label, has_targets=not processes),
        "experts": lambda: crowd.thirty_against_the_expert(servers[0], scale),
        "memory": lambda: crowd.memory_after_games(servers[0], scale),
    }
    on_their_own_servers = {
        "restart": lambda: sockets.return_after_a_restart(folder, scale),
        "nginx": lambda: sockets.through_nginx(folder, scale),
    }
    async for figure in run(on_a_small_database, parts):
        yield figure
    with ExitStack() as stack:
        servers = [stack.enter_context(Server(folder / "log", {})) for _ in range(processes or 1)]
        async for figure in run(on_one_server, parts, servers):
            yield figure
        if chosen := [event for event in EVENTS if event in parts]:
            async for figure in events.others_delay(servers[0], scale, chosen):
                yield figure
    async for figure in run(on_their_own_servers, parts):
        yield figure
    assert "Traceback" not in (log := (folder / "log").read_text()), log


async def run(benchmarks, parts, servers=()):
    """The servers finish with one part's sockets before the next part is measured."""
    from .rig import until_idle

    for name, benchmark in benchmarks.items():
        if name in parts:
            for server in servers:
                await until_idle(server)
            async for figure in benchmark():
                yield figure


def run_everything():
    """Memory takes longest, so it is measured beside the parts that need no quiet machine."""
    others = [part for part in WITH_TARGETS if part not in (*BY_CPU_TIME, "memory")]
    command, missed = [sys.executable, "-m", "tests.benchmarks"], False
    for at_once in ([BY_CPU_TIME, ["memory"]], [others]):
        runs = [subprocess.Popen([*command, *parts]) for parts in at_once]
        codes = [run.wait() for run in runs]
        missed |= any(codes)
    return missed


async def main(options, folder):
    def scale(size):
        return max(2, size // 100) if options.smoke else size

    missed, started = False, time.monotonic()
    parts = options.parts or PARTS
    async for figure in figures(
        ["crowd"] if options.postgres else parts, folder, scale, options.postgres, options.smoke
    ):
        # A smoke run is too small to judge a speed by, but not a lost move.
        figure = figure._replace(most=None) if options.smoke and figure.unit else figure
        missed |= figure.misses
        print(f"{(time.monotonic() - started) / 60:4.1f} min  {figure}", flush=True)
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
if not (options.parts or options.smoke or options.postgres):
    sys.exit(run_everything())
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
