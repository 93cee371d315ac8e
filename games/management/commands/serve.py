import fcntl
import shutil
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection

from games.background import backups
from games.tables import presence

EVERY_ADDRESS = ("0.0.0.0", "::")
MIGRATION_LOCK = 500


class Command(BaseCommand):
    help = "Bring the database up to date, then serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError("--port must be from 0 to 65535.")
        _allow(host)
        settings.LINK_BASE = settings.SITE_URL or f"http://{host}:{port}"
        _reach_redis()
        try:
            with _one_at_a_time():
                _migrate()
                _collect_static_files()
            if presence.others_have_another_key():
                raise CommandError(
                    "Another process on this database has a different secret key. "
                    "Give them all the same SPELBORDET_SECRET_KEY."
                )
        except DatabaseError as error:
            where = (
                "DATABASE_URL"
                if connection.vendor == "postgresql"
                else connection.settings_dict["NAME"]
            )
            raise CommandError(
                f"The database at {where} cannot be used: {str(error).splitlines()[0]}"
            ) from None
        connection.close()

        from spelbordet.server import SiteServer

        server = SiteServer(host, port)
        server.run()
        if server.abort_start:
            raise CommandError(
                f"Cannot listen on {host}:{port}. Is something else using that port?"
            )


def _allow(host: str) -> None:
    if host not in EVERY_ADDRESS:
        settings.ALLOWED_HOSTS.append(host)
    elif not settings.SITE_URL:
        if settings.SENDS_MAIL:
            raise CommandError("Set SPELBORDET_URL, so that links in mail lead to this site.")
        settings.ALLOWED_HOSTS.append("*")


def _reach_redis() -> None:
    if settings.REDIS_URL:
        from redis import Redis, RedisError

        try:
            Redis.from_url(settings.REDIS_URL, socket_connect_timeout=5, socket_timeout=5).ping()
        except RedisError as error:
            raise CommandError(f"The Redis server at REDIS_URL cannot be used: {error}") from None


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Processes may start together. Closing the file and the connection frees the locks."""
    with (settings.DATA / "start.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if connection.vendor == "postgresql":
            connection.cursor().execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield


def _migrate() -> None:
    if backups.has_pending_migrations():
        if connection.vendor == "sqlite" and backups.applied_migrations():
            backups.back_up(backups.new_path("before-upgrade"))
        call_command("migrate", verbosity=0)
    call_command("createcachetable", verbosity=0)


def _collect_static_files() -> None:
    if settings.DEBUG:
        return
    done = settings.STATIC_ROOT / ".collected"
    if not done.exists():
        for outdated in set(settings.STATIC_ROOT.parent.glob("*")) - {settings.STATIC_ROOT}:
            shutil.rmtree(outdated, ignore_errors=True)
        unused = ["*-4.js", "*-4.min.js"]  # django-htmx also ships htmx 4
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=unused)
        done.touch()
    settings.WHITENOISE_USE_FINDERS = False
