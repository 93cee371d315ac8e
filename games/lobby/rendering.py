from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from accounts.models import User
from games.common import rule_labels

from .matchmaking import open_tables


def render_lobby(visitor: User | None) -> SafeString:
    tables = [
        (
            table,
            rule_labels.PRESETS[table.game.rules.preset],
            sum(s.is_empty for s in table.seating),
        )
        for table in open_tables(visitor)
    ]
    return SafeString(render_to_string("lobby/open_tables.html", {"tables": tables}).strip())
