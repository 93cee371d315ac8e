from django.utils.translation import gettext as _

from accounts.limits import RateLimited
from games.rummy import IllegalMove, Unreadable


class ActionError(Exception):
    """Something that cannot be done. Its text is for the player, in their language."""


class StaleVersionError(ActionError):
    def __init__(self) -> None:
        super().__init__(_("The table had moved on. This is how it stands now."))


USER_ERRORS = (IllegalMove, ActionError, Unreadable, RateLimited)
