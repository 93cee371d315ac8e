"""Each night's backup, which is restored and verified before it counts as good."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from accounts.models import Site, User
from games.alerts.services import report
from games.models import NightlyBackup, Trouble

from . import backups, offsite, programs
from .locks import Work, alone_with
from .programs import SPELBORDET, BackupFailed

logger = logging.getLogger(__name__)

NIGHT_HOUR = 3
COPY_AGAIN_AFTER = timedelta(hours=1)
PING_TIMEOUT = 10


def do_what_is_due() -> None:
    """Back up once a night, copy that backup until it has left, and remove the old ones."""
    now = timezone.localtime()
    night = now.replace(hour=NIGHT_HOUR, minute=0, second=0, microsecond=0)
    backups.remove_drafts(backups.folder())
    with alone_with(Work.BACKUP):
        written = NightlyBackup.objects.exclude(file="")
        latest = written.filter(made_at__gte=night - timedelta(days=night > now)).last()
        if latest is None:
            # A site that has just lost its database must keep its old backups.
            if now < night or not User.objects.filter(date_joined__lt=night).exists():
                return
            latest, _ = back_up()
        elif _is_to_be_copied(latest):
            _finish(latest)
        if not latest.file:  # so the job counts as stopped, and tries again
            raise BackupFailed(Trouble(latest.trouble))
        if good := last_good():
            backups.remove_expired(keep=good.file)


def back_up() -> tuple[NightlyBackup, str]:
    """Make, check and copy a backup. Return how it went, with what any failing program said."""
    Site.objects.get_or_create(pk=1)  # so that the backup holds the site's uid
    path, trouble, output = backups.new_path("nightly"), "", ""
    try:
        programs.run(*SPELBORDET, "backup", path, failure=Trouble.NOT_WRITTEN)
        _check(path)
    except BackupFailed as failure:
        trouble, output = _report(failure), failure.output
    backup, _ = NightlyBackup.objects.update_or_create(
        file=path.name if path.exists() else "",
        defaults={"made_at": timezone.now(), "trouble": trouble},
    )
    return backup, output + _finish(backup)


def last_good() -> NightlyBackup | None:
    return NightlyBackup.objects.filter(trouble="").last()


def _check(path: Path) -> None:
    """Restore a backup, and replay its games. SQLite needs no right to create a database."""
    with _scratch_folder() as scratch:
        env = {"SPELBORDET_DATA": str(scratch), "DATABASE_URL": "", "REDIS_URL": ""}
        programs.run(*SPELBORDET, "restore", path, env=env, failure=Trouble.NOT_RESTORED)
        programs.run(*SPELBORDET, "verify", env=env, failure=Trouble.FAULTY_GAMES)


def _is_to_be_copied(backup: NightlyBackup) -> bool:
    tried_at = backup.copy_tried_at
    is_due = tried_at is None or tried_at < timezone.now() - COPY_AGAIN_AFTER
    is_here = (backups.folder() / backup.file).exists()  # and not on another of the site's machines
    return bool(settings.OFFSITE) and is_due and is_here and not backup.is_copied


def _finish(backup: NightlyBackup) -> str:
    """Copy a backup off the machine, and ping if all is well. Return what a failing restic said."""
    output = ""
    if settings.OFFSITE and backup.can_be_restored:
        backup.copy_trouble = ""
        try:
            with _scratch_folder() as scratch:
                offsite.send(backups.folder() / backup.file, scratch)
        except BackupFailed as failure:
            backup.copy_trouble, output = _report(failure), failure.output
        backup.copy_tried_at = timezone.now()
    if settings.BACKUP_PING and not (backup.trouble or backup.copy_trouble):
        backup.ping_failed = not _ping()
    backup.save()
    return output


def _report(failure: BackupFailed) -> Trouble:
    logger.error("The nightly backup failed: %s", failure)
    report(failure.trouble)
    return failure.trouble


def _ping() -> bool:
    import requests  # only here, as it takes 15 MB

    try:
        requests.get(settings.BACKUP_PING, timeout=PING_TIMEOUT).raise_for_status()
    except requests.RequestException as error:  # whose text has the address, which is a secret
        logger.warning("SPELBORDET_BACKUP_PING was not reached: %s", type(error).__name__)
        return False
    return True


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    """Give an empty folder. It has one name, so that what a crash leaves goes the next time."""
    shutil.rmtree(folder := Path(settings.DATA, "scratch"), ignore_errors=True)
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
