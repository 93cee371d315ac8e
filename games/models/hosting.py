"""What the site keeps about its own upkeep: its nightly backups, and what has gone wrong."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Trouble(models.TextChoices):
    NO_ROOM = "no-room", _("The disk has too little room to make and check a backup.")
    NOT_WRITTEN = "not-written", _("The backup could not be written.")
    NOT_RESTORED = "not-restored", _("The backup was written, but could not be restored.")
    FAULTY_GAMES = "faulty-games", _("The backup has games that do not agree with their moves.")
    NO_RESTIC = "no-restic", _("No backup can leave the machine, as restic is not installed.")
    NO_FOLDER = (
        "no-folder",
        _(
            "The folder in SPELBORDET_OFFSITE is missing, or is not the site's. Is its disk "
            "mounted? “install -d -o spelbordet FOLDER” makes a new one."
        ),
    )
    WRONG_PASSWORD = (
        "wrong-password",
        _("The password in SPELBORDET_OFFSITE does not open the copies that are there."),
    )
    ANOTHER_SITE = (
        "another-site",
        _(
            "The place in SPELBORDET_OFFSITE holds another site's backups, so nothing is sent. "
            "Restore from it, or choose another place."
        ),
    )
    NOT_COPIED = "not-copied", _("The backup could not be copied off the machine.")
    DISK = "disk", _("The disk is nearly full.")
    MAIL = "mail", _("Mail does not leave the site.")
    ERROR = "error", _("The site has met an error.")


class NightlyBackup(models.Model):
    file = models.CharField(max_length=60, blank=True)  # in backups/. Blank if none was written
    made_at = models.DateTimeField(default=timezone.now)
    trouble = models.CharField(max_length=16, choices=Trouble, blank=True)  # a good one has none
    copy_tried_at = models.DateTimeField(null=True)
    copy_trouble = models.CharField(max_length=16, choices=Trouble, blank=True)
    ping_failed = models.BooleanField(default=False)

    class Meta:
        ordering = ["made_at"]

    def __str__(self) -> str:
        return self.file

    @property
    def can_be_restored(self) -> bool:
        return self.trouble in ("", Trouble.FAULTY_GAMES)

    @property
    def is_copied(self) -> bool:
        return bool(self.copy_tried_at and not self.copy_trouble)


class Alert(models.Model):
    """One cause of trouble, which the admins are told of at most once a day."""

    trouble = models.CharField(max_length=16, choices=Trouble)
    detail = models.CharField(max_length=200, blank=True)  # an error's type and place in the code
    count = models.PositiveBigIntegerField(default=0)
    last_at = models.DateTimeField(default=timezone.now)
    told_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["trouble", "detail"], name="one_alert")]

    def __str__(self) -> str:
        return f"{self.get_trouble_display()} {self.detail}".strip()
