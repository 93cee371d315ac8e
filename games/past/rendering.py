"""The preview's rows. There may be thousands, so each is put into words here."""

from itertools import groupby
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.numbers import score

from .draft import SettledGame, SettledScore
from .settling import SettlingForm


class PreviewRow(NamedTuple):
    day: str
    result: str
    note: str


def preview_context(form: SettlingForm) -> dict[str, Any]:
    """Return the games by year, and those to ask about. There are none before the questions."""
    if any(not form.is_bound or field.errors for field in form.questions):
        return {}
    preview = form.preview
    pairs = zip(preview.games, preview.repeats, strict=True)
    rows = [_row(form, game, is_repeat) for game, is_repeat in pairs]
    with_new = {row.day[:4] for row, old in zip(rows, preview.repeats, strict=True) if not old}
    opened = with_new if any(preview.repeats) else {min(with_new, default="")}
    return {
        "is_settled": True,
        "years": [
            (year, list(own), year in opened) for year, own in groupby(rows, lambda r: r.day[:4])
        ],
        "new_count": preview.repeats.count(False),
        "repeat_count": preview.repeats.count(True),
        "doubts": [
            (game.number, reason, _row(form, game), form.data.get(f"game{game.number}"))
            for reason, game in preview.asked_about
        ],
        "common_doubts": preview.common_doubts,
    }


def _row(form: SettlingForm, game: SettledGame, is_repeat: bool = False) -> PreviewRow:
    ranked = sorted(game.scores, key=lambda one: one.place)
    result = " · ".join(_part(one, form.preview.names[one.who], ranked) for one in ranked)
    note = form.draft.games[game.number].where
    if is_repeat:
        note = _("already in the club")
    elif not ranked[1:]:
        note += " · " + _("only one player, so not in the league")
    elif not any(one.counts for one in ranked):
        note += " · " + _("Struck")
    return PreviewRow(str(timezone.localdate(game.finished_at)), result, note)


def _part(one: SettledScore, name: str, ranked: list[SettledScore]) -> str:
    if one.total is not None:
        return f"{name}\N{NO-BREAK SPACE}{score(one.total)}"
    if any(other.place not in (1, ranked[-1].place) for other in ranked):
        return f"{one.place}.\N{NO-BREAK SPACE}{name}"
    return _("%(name)s won") % {"name": name} if one.place == 1 else name
