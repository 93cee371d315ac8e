import logging
import shutil
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command

logger = logging.getLogger("spelbordet")

LARGEST_FRAME = 8 * 1024  # from a browser
LARGEST_MESSAGE = 128 * 1024  # in either direction
EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Bring the database up to date, then serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        _allow(host)
        settings.LINK_BASE = settings.SITE_URL or f"http://{host}:{port}"
        call_command("migrate", verbosity=0)
        if not settings.DEBUG:
            _collect_static_files()
        _serve(host, port)


def _allow(host: str) -> None:
    if host not in EVERY_ADDRESS:
        settings.ALLOWED_HOSTS.append(host)
    elif not settings.SITE_URL:
        if settings.SENDS_MAIL:
            raise CommandError("Set SPELBORDET_URL, so that links in mail lead to this site.")
        settings.ALLOWED_HOSTS.append("*")


def _collect_static_files() -> None:
    done = settings.STATIC_ROOT / ".collected"
    if not done.exists():
        for outdated in set(settings.STATIC_ROOT.parent.glob("*")) - {settings.STATIC_ROOT}:
            shutil.rmtree(outdated, ignore_errors=True)
        unused = ["*-4.js", "*-4.min.js"]  # django-htmx also ships htmx 4
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=unused)
        done.touch()
    settings.WHITENOISE_USE_FINDERS = False


def _serve(host: str, port: int) -> None:
    # Importing daphne installs Twisted's reactor, which no other command should pay for.
    from daphne.endpoints import build_endpoint_description_strings
    from daphne.server import Server, twisted_loop

    from games.ticker import ticker
    from spelbordet.asgi import application

    def ready() -> None:
        twisted_loop.call_soon(ticker.start)
        logger.info("Serving on http://%s:%s/", host, server.listening_addresses[0][1])

    server = Server(
        application,
        endpoints=build_endpoint_description_strings(host=host, port=port),
        websocket_timeout=-1,
        websocket_max_message_size=LARGEST_MESSAGE,
        websocket_max_frame_size=LARGEST_FRAME,
        ready_callable=ready,
    )
    server.run()
    ticker.stop()
    if server.abort_start:
        raise CommandError(f"Cannot listen on {host}:{port}. Is something else using that port?")
