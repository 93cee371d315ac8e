"""The games that one tap on the home page deals: the player's last one again, and an even one."""

from dataclasses import replace
from typing import Any

from accounts.models import User
from games.common import rule_labels
from games.common.opponents import opponent_at
from games.leaderboards import computer_ratings
from games.rummy import parse_rules

from .forms import rule_fields, ticket_context
from .saved_rules import load_computer_setup


def next_game_context(player: User | None) -> dict[str, Any]:
    last = load_computer_setup(player)
    rules = parse_rules(last.rules)
    rating = computer_ratings.rating_of(player) if player else None
    is_last = rating and (last.opponents, last.level) == (1, rating.even_opponent.level)
    return {
        "computer_rating": rating,
        "offers_even_game": rating and not is_last,
        "even_fields": rule_fields(replace(rules, partners=False)),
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
