from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from accounts.models import User
from games.services.matchmaking import open_tables

from . import options


def lobby_for(visitor: User | None) -> SafeString:
    tables = [
        (table, options.PRESETS[table.game.rules.preset], sum(s.is_empty for s in table.seating))
        for table in open_tables(visitor)
    ]
    return SafeString(render_to_string("parts/lobby.html", {"tables": tables}).strip())
