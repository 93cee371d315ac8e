from games.tables.action_request import ActionRequest

from . import services


def say(tap: ActionRequest) -> None:
    services.send_message(tap.table_id, tap.seated_player, tap.field("text"), tap.field("phrase"))
