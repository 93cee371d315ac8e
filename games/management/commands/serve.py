from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.background import startup
from spelbordet.command import add_address_arguments


class Command(BaseCommand):
    help = "Bring the database up to date, then serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError("--port must be from 0 to 65535.")
        serve(host, port)


def serve(host: str, port: int, *, handles_signals: bool = True) -> None:
    startup.prepare()

    from spelbordet.server import SiteServer  # only now, as it installs Twisted's reactor

    if not SiteServer(host, port, handles_signals=handles_signals).serve():
        raise CommandError(f"Cannot listen on {host}:{port}. Is something else using that port?")
