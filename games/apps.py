from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from .moderators import ensure_group
        from .services import people  # noqa: F401  (connects its signal receivers)

        # The last app's turn comes when every permission has been created.
        post_migrate.connect(ensure_group, sender=apps.get_app_config("account"))
