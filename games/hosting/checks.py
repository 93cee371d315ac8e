"""The checklist as system checks, which `check --deploy` prints."""

from typing import Any

from django.core import checks
from django.db import DatabaseError

from games.background import backups

from .checklist import ROWS, Finding


@checks.register("hosting", deploy=True)
def check_hosting(**kwargs: Any) -> list[checks.CheckMessage]:
    """Warn of what is not in order. Before the site's first start, nothing is more than a note."""
    try:
        is_started = bool(backups.applied_migrations())
    except DatabaseError as error:
        text = f"The database cannot be used: {type(error).__name__}."
        return [checks.Warning(text, id="hosting.W000")]
    messages: list[checks.CheckMessage] = []
    for number, (name, find) in enumerate(ROWS.values(), start=1):
        try:
            finding = find()
        except DatabaseError:  # its tables are yet to be made
            finding = Finding(False, "Not known until this version has been started.")
        is_note = finding.is_in_order or not is_started
        kind, letter = (checks.Info, "I") if is_note else (checks.Warning, "W")
        hint = "\n\t".join([finding.hint, *finding.lines]).strip() or None
        messages.append(kind(finding.text, hint, obj=name, id=f"hosting.{letter}{number:03}"))
    return messages
