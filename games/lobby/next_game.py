"""The game that one tap on the home page deals: the same as the player's last one."""

from typing import Any

from accounts.models import User
from games.common import rule_labels
from games.common.opponents import opponent_at
from games.rummy import parse_rules

from .forms import rule_fields, ticket_context
from .saved_rules import load_computer_setup


def next_game_context(player: User | None) -> dict[str, Any]:
    last = load_computer_setup(player)
    rules = parse_rules(last.rules)
    return {
        "next_game": {
            "fields": {"opponents": last.opponents, "level": last.level, **rule_fields(rules)},
            "opponents": last.opponents,
            "opponent": opponent_at(last.level),
            "preset": rule_labels.PRESETS[rules.preset],
            "has_house_rules": bool(rules.house_rules().keys() - {"target"}),
            "target": rules.target,
        },
        **ticket_context(),
    }
