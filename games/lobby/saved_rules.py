"""The rules that a player has saved, and their last choices with friends and against computers."""

from accounts.models import User
from games.models import ComputerSetup
from games.rummy import Rules, parse_rules

MAX_SAVED = 20
LAST_USED = ""  # as the name of saved rules


def save(user: User, rules: Rules, name: str = LAST_USED) -> None:
    user.saved_rules.update_or_create(name=name, defaults={"rules": rules.spelled_out()})


def load(user: User | None) -> dict[str, Rules]:
    """By name. The last ones used with friends are always among them."""
    rows = user.saved_rules.order_by("name") if user else ()
    return {LAST_USED: Rules()} | {row.name: parse_rules(row.rules) for row in rows}


def delete(user: User, name: str) -> None:
    user.saved_rules.filter(name=name).delete()


def save_computer_setup(user: User, rules: Rules, opponents: int, level: int) -> None:
    choices = {"rules": rules.spelled_out(), "opponents": opponents, "level": level}
    ComputerSetup.objects.update_or_create(user=user, defaults=choices)


def load_computer_setup(user: User | None) -> ComputerSetup:
    last = ComputerSetup.objects.filter(user=user).first() if user else None
    return last or ComputerSetup(rules=Rules().spelled_out())
