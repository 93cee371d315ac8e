from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from . import features, receivers, user_data  # noqa: F401  (they connect and register)
        from .daily import rehearsals  # noqa: F401
        from .hosting import checks  # noqa: F401
        from .scoresheet import keepers  # noqa: F401
        from .social.moderators import ensure_group

        features.import_all("kinds")
        features.import_all("receivers")
        # allauth's `mfa` is the last app with models, so all permissions exist by then.
        post_migrate.connect(ensure_group, sender=apps.get_app_config("mfa"))
