from django.apps import AppConfig
from django.core import checks
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("People")

    def ready(self) -> None:
        from . import addresses, guests, passkeys, user_data, user_rules  # noqa: F401

        checks.register(user_rules.check_every_relation, checks.Tags.models)
