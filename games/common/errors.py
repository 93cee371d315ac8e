from django.utils.translation import gettext as _

from accounts.limits import RateLimited
from games.rummy import IllegalMove, Unreadable


class ActionError(Exception):
    """An action is refused. The message is for the player, in their language."""


class StaleVersionError(ActionError):
    def __init__(self) -> None:
        super().__init__(_("Someone moved first. This is the table as it is now."))


# What a view or a consumer catches and shows to the player, through `error_message`.
USER_ERRORS = (ActionError, IllegalMove, RateLimited, Unreadable)
