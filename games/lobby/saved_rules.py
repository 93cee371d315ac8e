"""The rules that a player has saved, and the last ones they used."""

from accounts.models import User
from games.rummy import Rules, parse_rules

MAX_SAVED = 20


def save(user: User, rules: Rules, name: str = "") -> None:
    for key in {"", name}:
        user.saved_rules.update_or_create(name=key, defaults={"rules": rules.spelled_out()})
    for oldest in user.saved_rules.exclude(name="").order_by("-pk")[MAX_SAVED:]:
        oldest.delete()


def load(user: User | None) -> dict[str, Rules]:
    rows = user.saved_rules.order_by("name") if user else ()
    return {row.name: parse_rules(row.rules) for row in rows}


def delete(user: User, name: str) -> None:
    user.saved_rules.filter(name=name).delete()
