import secrets
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractBaseUser, BaseUserManager, PermissionsMixin
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names, signals


class Pace(models.TextChoices):
    CALM = "calm", _("Calm")
    NORMAL = "normal", _("Normal")
    QUICK = "quick", _("Quick")


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=names.key(username or ""))

    def create_user(
        self, username: str, email: str = "", password: str | None = None, **more: Any
    ) -> "User":
        user = self.model(
            username=names.key(username),
            name=names.normalize(username),
            email=email.lower(),
            **more,
        )
        user.set_password(password)
        user.save()
        return user

    def create_superuser(
        self, username: str, email: str = "", password: str | None = None
    ) -> "User":
        from allauth.account.models import EmailAddress

        user = self.create_user(username, email or "", password, is_staff=True, is_superuser=True)
        if user.email:  # or a site that confirms addresses would keep its first admin out
            EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
        return user

    def create_guest(self, name: str = "", language: str = "") -> "User":
        # No account name can hold a colon.
        guest = self.model(
            username=f"guest:{secrets.token_hex(12)}", name=name, is_guest=True, language=language
        )
        guest.set_unusable_password()
        guest.save()
        return guest


class User(AbstractBaseUser, PermissionsMixin):
    """An account, or a guest, who is known only by a session."""

    username = models.CharField(_("username"), max_length=150, unique=True)
    name = models.CharField(_("name"), max_length=150, blank=True)
    email = models.EmailField(_("email address"), blank=True, db_index=True)
    language = models.CharField(_("language"), max_length=8, blank=True)
    is_guest = models.BooleanField(_("guest"), default=False)
    is_staff = models.BooleanField(_("may use the admin"), default=False)
    is_active = models.BooleanField(_("active"), default=True)
    date_joined = models.DateTimeField(_("joined"), default=timezone.now)
    last_seen = models.DateTimeField(_("last seen"), default=timezone.now, db_index=True)
    banned = models.BooleanField(_("banned"), default=False)
    suspended_until = models.DateTimeField(_("suspended until"), null=True, blank=True)
    muted_until = models.DateTimeField(_("muted until"), null=True, blank=True)
    unlisted = models.BooleanField(_("hidden from the leaderboards"), default=False)
    pace = models.CharField(max_length=8, choices=Pace, default=Pace.NORMAL)  # the computer's
    large_cards = models.BooleanField(null=True)  # until they choose, it is up to the device
    wants_turn_mail = models.BooleanField(default=True)
    # Who they were when they signed up. The address may be confirmed in another browser.
    former_guest = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, editable=False, related_name="+"
    )

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["email"]

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        permissions = [("moderate_user", "Can sanction players and make reset links")]

    def __str__(self) -> str:
        return self.name or gettext("Guest")

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Django notes a new password here, whichever form or command set it.
        has_new_password = vars(self).get("_password") is not None and not self._state.adding
        super().save(*args, **kwargs)
        if has_new_password:
            signals.password_changed.send(User, user=self)

    @property
    def is_barred(self) -> bool:
        return self.banned or bool(self.suspended_until and self.suspended_until > timezone.now())

    @property
    def is_muted(self) -> bool:
        return bool(self.muted_until and self.muted_until > timezone.now())
