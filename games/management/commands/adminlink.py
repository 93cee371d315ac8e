from typing import Any

from django.core.management import BaseCommand, CommandError

from games.background import backups
from games.hosting import first_admin, greeting


class Command(BaseCommand):
    help = "Print a link that makes the first admin in the browser."

    def handle(self, *args: Any, **options: Any) -> None:
        if backups.has_pending_migrations():
            raise CommandError("The database is empty or out of date. Start the site first.")
        if not first_admin.is_needed():
            raise CommandError(
                "The site has an admin. `spelbordet changepassword NAME` replaces a lost "
                "password, and `spelbordet createsuperuser` makes another admin."
            )
        self.stdout.write(greeting.admin_link())
