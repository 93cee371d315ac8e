"""What must be done before a server starts."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from games.tables import presence

from . import backups, disk, heartbeat, secret_key
from .locks import Work, alone_with, right_to_serve

# Of all that django-htmx ships, the pages load htmx-2.min.js.
UNUSED_FILES = ["hx-*.js", "htmx-2.js", "htmx-4*.js", "htmax*.js"]


@contextmanager
def prepared() -> Iterator[None]:
    """Migrate and collect static files, or raise a CommandError that says what is wrong.

    No other process can serve the site during the block, unless they can share it.
    """
    _check_redis()
    with ExitStack() as serving:
        with _plain_errors():
            if not serving.enter_context(right_to_serve()):
                raise CommandError(
                    "Another process already serves this site. Stop it first. Several can share "
                    "a site only if all have PostgreSQL in DATABASE_URL and Redis in REDIS_URL."
                )
            _prepare()
        yield


def _prepare() -> None:
    with alone_with(Work.START):
        _check_encoding()
        _migrate()
        secret_key.adopt_restored()
        _collect_static_files()
    if presence.others_have_another_key():
        raise CommandError(
            "Another process on this database has a different secret key. "
            "Give them all the same SPELBORDET_SECRET_KEY."
        )


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        is_postgres = connection.vendor == "postgresql"
        where = "DATABASE_URL" if is_postgres else connection.settings_dict["NAME"]
        cause = "the disk is full." if disk.is_full() else str(error).splitlines()[0]
        raise CommandError(f"The database at {where} cannot be used: {cause}") from None
    except OSError as error:
        raise CommandError(f"The data folder cannot be written: {error}") from None


def _check_redis() -> None:
    if settings.REDIS_URL:
        from redis import Redis, RedisError

        try:
            Redis.from_url(settings.REDIS_URL, socket_connect_timeout=5, socket_timeout=5).ping()
        except RedisError as error:
            raise CommandError(f"The Redis server at REDIS_URL cannot be used: {error}") from None


def _check_encoding() -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 WHERE current_setting('server_encoding') = 'UTF8'")
            if not cursor.fetchone():
                raise CommandError(
                    "The database at DATABASE_URL cannot hold names such as Åsa. "
                    "Create it with `createdb --encoding UTF8 --template template0`."
                )


def _migrate() -> None:
    if backups.is_from_a_later_version():
        raise CommandError(
            "The database is from a later version of Spelbordet. Install that version again, "
            "or restore a backup from this one with `restore --discard`."
        )
    if backups.has_pending_migrations():
        if heartbeat.is_site_running():
            raise CommandError(
                "The database needs an upgrade, but another process is still using it. "
                "Stop or restart that one too."
            )
        if backups.applied_migrations():
            backups.back_up(backups.new_path("before-upgrade"))
        call_command("migrate", verbosity=0)
    call_command("createcachetable", verbosity=0)


def _collect_static_files() -> None:
    """Collect them if any has changed. It takes over a second, and rewrites what others serve."""
    if settings.WHITENOISE_USE_FINDERS:
        return
    found = (file for finder in get_finders() for file in finder.list(UNUSED_FILES))
    sources = "".join(sorted(f"{name} {store.get_modified_time(name)}\n" for name, store in found))
    collected = settings.DATA / "static" / "collected.txt"
    if not (
        settings.STATIC_ROOT.exists() and collected.exists() and collected.read_text() == sources
    ):
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=UNUSED_FILES)
        collected.write_text(sources)
