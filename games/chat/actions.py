from django.utils.translation import gettext as _

from games.common.errors import ActionError
from games.tables.action_request import ActionRequest

from . import services


def say(request: ActionRequest) -> None:
    if not request.state.has_chat:
        raise ActionError(_("This table has no chat."))
    services.send_message(
        request.table_id, request.player, request.get("text"), request.get("phrase")
    )
