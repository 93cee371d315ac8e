"""What is and is not in order, for the admin's front page and for `check --deploy`."""

import shutil
from collections.abc import Callable
from datetime import datetime, timedelta
from importlib.metadata import version
from typing import NamedTuple

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django_stubs_ext import StrOrPromise

from accounts.models import Mail, Site
from games.alerts.services import admins
from games.background import backups, disk, nightly, offsite
from games.models import Alert, NightlyBackup, Trouble
from games.push.outbox import subscriptions_in_use

LATE = timedelta(hours=36)  # for what is done each night
RUNNING_VERSION = version("spelbordet")
MOST_ERRORS = 5


class Finding(NamedTuple):
    is_in_order: bool
    text: str
    hint: str = ""
    lines: tuple[str, ...] = ()  # in a program's words, or names of files


def _when(moment: datetime) -> str:
    return date_format(timezone.localtime(moment), "j M Y H:i")


def _https() -> Finding:
    if settings.SITE_URL.startswith("https:"):
        return Finding(True, settings.SITE_URL)
    return Finding(
        False,
        _("Not in use, so phones get no notices or passkeys, and cannot check a deal."),
        _("That will do at home. On the internet, use “spelbordet install”."),
    )


def _mail() -> Finding:
    if not settings.SENDS_MAIL:
        return Finding(
            False,
            _("No mail server is set, so no mail is sent."),
            _("Set EMAIL_URL. Until then, a forgotten password needs an admin."),
        )
    site, queued = Site.load(), Mail.objects.count()
    queue = " " + _("In the queue: %(queued)s") % {"queued": queued} if queued else ""
    if site.mail_tried_at is None:
        return Finding(False, _("Nothing has been sent yet.") + queue, _spf_hint())
    when = {"time": _when(site.mail_tried_at)}
    if site.mail_error:
        text = _("Failing (%(time)s).") % when + f" {site.get_mail_error_display()}{queue}"
        return Finding(False, text, lines=(site.mail_reply,) if site.mail_reply else ())
    return Finding(True, _("Works (%(time)s).") % when + queue, _spf_hint())


def _spf_hint() -> str:
    return _(
        "To keep mail out of spam folders, give the sender's domain the SPF and DKIM records "
        "that your mail provider lists."
    )


def _backup() -> Finding:
    good, latest, text = nightly.last_good(), NightlyBackup.objects.last(), _("None yet.")
    if good:
        text = _("%(time)s. It was restored and verified.") % {"time": _when(good.made_at)}
    if latest and latest.trouble:
        failure = _("The one at %(time)s failed.") % {"time": _when(latest.made_at)}
        text = f"{text} {failure} {latest.get_trouble_display()}"
        return Finding(False, text, _ask_for_details())
    if (unchecked := backups.last_backup_at()) and not (latest and latest.made_at >= unchecked):
        text += " " + _("One from %(time)s has not been checked.") % {"time": _when(unchecked)}
    if overdue := backups.overdue_files():
        hint = _(
            "The privacy page promises that backups are gone after a week. "
            "These are older, and are not the site's own to remove:"
        )
        return Finding(False, text, hint, tuple(path.name for path in overdue))
    if not good or good.made_at < timezone.now() - LATE:
        hint = _("One is made each night. “spelbordet nightly” makes one now.")
        return Finding(False, text, hint)
    return Finding(True, text)


def _ask_for_details() -> str:
    return _("“spelbordet nightly” tries again, and says more.")


def _copy() -> Finding:
    if not settings.OFFSITE:
        return Finding(
            False,
            _("None. If this machine is lost, so are all games and leagues."),
            _("Set SPELBORDET_OFFSITE, and keep its value somewhere else too."),
        )
    if not shutil.which("restic"):
        return Finding(False, str(Trouble.NO_RESTIC.label))
    latest = NightlyBackup.objects.exclude(copy_tried_at=None).last()
    if not (latest and latest.copy_tried_at):
        return Finding(False, _("None yet."), _("It is sent after the next backup."))
    when = _when(latest.copy_tried_at)
    if latest.copy_trouble:
        return Finding(False, f"{latest.get_copy_trouble_display()} ({when})", _ask_for_details())
    text = _("%(time)s. It was encrypted, sent and read back.") % {"time": when}
    if offsite.is_on_the_same_disk():
        return Finding(False, text, _("But it lies on the site's own disk. Is the other mounted?"))
    if latest.made_at < timezone.now() - LATE:
        return Finding(False, text, _ask_for_details())
    return Finding(True, text)


def _disk() -> Finding:
    if disk.is_full():
        return Finding(False, _("The disk is full, so nothing can be saved."))
    free = filesizeformat(disk.free_space())
    if disk.is_nearly_full():
        return Finding(False, f"{free}. {Trouble.DISK.label}")
    return Finding(True, free)


def _errors() -> Finding:
    since = timezone.now() - timedelta(days=1)
    errors = Alert.objects.filter(trouble=Trouble.ERROR).order_by("-last_at")
    if not errors:
        return Finding(True, _("None in the last week."))
    text = ngettext(
        "%(count)d kind in the last week.", "%(count)d kinds in the last week.", len(errors)
    )
    return Finding(
        errors[0].last_at < since,
        text % {"count": len(errors)},
        _("The log has more. Pass these lines on to whoever you got the site from:"),
        tuple(f"{_when(e.last_at)} {e.detail} ×{e.count}" for e in errors[:MOST_ERRORS]),
    )


def _alerts() -> Finding:
    if settings.BACKUP_PING and (good := nightly.last_good()) and good.ping_failed:
        text = _("SPELBORDET_BACKUP_PING could not be fetched after the last backup.")
        return Finding(False, text, _ask_for_details())
    by_mail = settings.SENDS_MAIL and admins().exclude(email="").exists()
    by_push = subscriptions_in_use().filter(browser__user__in=admins()).exists()
    ping = (
        ""
        if settings.BACKUP_PING
        else _("To hear of a dead machine too, set SPELBORDET_BACKUP_PING.")
    )
    if by_mail and by_push:
        return Finding(True, _("Admins are told of trouble by mail and by a notice."), ping)
    if by_push:
        return Finding(True, _("Admins are told of trouble by a notice."), ping)
    if by_mail:
        text = _("Admins are told of trouble by mail. Only a notice can tell that mail fails.")
        return Finding(not Site.load().mail_error, text, ping)
    return Finding(False, _("Nobody is told of trouble: no admin gets mail or notices."), ping)


def _version() -> Finding:
    if (installed := version("spelbordet")) != RUNNING_VERSION:
        hint = _("%(version)s is installed. Restart the site.") % {"version": installed}
        return Finding(False, RUNNING_VERSION, hint)
    return Finding(True, RUNNING_VERSION)


# The order gives each its number as a system check.
ROWS: dict[str, tuple[StrOrPromise, Callable[[], Finding]]] = {
    "https": ("HTTPS", _https),
    "mail": (gettext_lazy("Mail"), _mail),
    "backup": (gettext_lazy("Last good backup"), _backup),
    "offsite": (gettext_lazy("Copy off the machine"), _copy),
    "disk": (gettext_lazy("Free disk space"), _disk),
    "errors": (gettext_lazy("Errors"), _errors),
    "alerts": (gettext_lazy("Alerts"), _alerts),
    "version": (gettext_lazy("Version"), _version),
}
