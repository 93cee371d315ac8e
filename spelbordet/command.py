"""The `spelbordet` command. What it does not know goes to Django's management commands."""

import asyncio
import os
import sys
from argparse import ArgumentParser
from importlib import import_module

# These need no database, so they start without Django and leave no data folder behind.
STANDALONE = {
    "replay": "games.cli.replay",
    "arena": "games.cli.arena",
    "install": "spelbordet.install.command",
}


def main() -> None:
    name = sys.argv[1] if len(sys.argv) > 1 else ""
    if name in STANDALONE:
        sys.exit(import_module(STANDALONE[name]).main(sys.argv[2:]))
    if name == "backup":
        os.nice(10)  # games go on meanwhile
    if name == "serve":
        import uvloop

        _pass_address_to_settings(sys.argv[2:])
        # Daphne creates its loop when it is imported, so this cannot wait for the command.
        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())

    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spelbordet.settings")
    execute_from_command_line(sys.argv)


def add_address_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument(
        "--lan",
        dest="host",
        action="store_const",
        const="0.0.0.0",
        help="let others on the same network join, and show the address and its QR code",
    )
    parser.add_argument("--port", type=int, default=8000)


def _pass_address_to_settings(arguments: list[str]) -> None:
    """Some settings depend on the address, and Django reads them before a command's options."""
    parser = ArgumentParser(prog="spelbordet serve", add_help=False)
    add_address_arguments(parser)
    address, _others = parser.parse_known_args(arguments)
    os.environ["_SPELBORDET_HOST"], os.environ["_SPELBORDET_PORT"] = address.host, str(address.port)
