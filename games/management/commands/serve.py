import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from games.background import startup
from games.hosting.greeting import greeting
from spelbordet.command import add_address_arguments


class Command(BaseCommand):
    help = "Bring the database up to date, then serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError("--port must be from 0 to 65535.")
        serve(host, port, greets=True)


def serve(host: str, port: int, *, handles_signals: bool = True, greets: bool = False) -> None:
    with startup.prepared():
        from spelbordet.server import SiteServer  # only now, as it installs Twisted's reactor

        text = greeting(host, is_terminal=sys.stdout.isatty()) if greets else ""
        server = SiteServer(host, port, text, handles_signals)
        connection.close()
        if not server.serve():
            raise CommandError(
                f"Cannot listen on {host}:{port}. Is something else using that port?"
            )
