from games.tables.action_request import ActionRequest

from . import services


def say(request: ActionRequest) -> None:
    services.send_message(
        request.table_id, request.player, request.get("text"), request.get("phrase")
    )
