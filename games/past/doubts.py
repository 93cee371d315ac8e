"""Old games that can be read, but that are probably not what their writer meant."""

from collections import defaultdict
from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from .draft import PastDraft, SettledGame

YEARS_APART = 3  # from every other game, at which a year looks mistyped


def find_doubts(
    target: int,
    draft: PastDraft,
    games: Sequence[SettledGame],
    stored: Sequence[SettledGame],
    repeats: Sequence[bool],
) -> dict[str, list[SettledGame]]:
    """Return the new games that should be asked about, under each reason."""
    in_file = set(map(_totals, games))
    unmatched = defaultdict(list)
    for day, totals in set(map(_totals, stored)) - in_file:
        unmatched[day].append(totals)

    doubts, seen = defaultdict(list), set()
    for index, (game, is_repeat) in enumerate(zip(games, repeats, strict=True)):
        day, totals = _totals(game)
        written = draft.games[game.number]
        best = max((total for _who, total in totals if total is not None), default=None)
        neighbours = [*games[max(index - 1, 0) : index], *games[index + 1 : index + 2]]
        gaps = [abs(other.finished_at.year - game.finished_at.year) for other in neighbours]
        has_places = any(score.place for score in written.scores)
        if is_repeat:
            reason = ""
        elif any(len(totals - old) == len(old - totals) == 1 for old in unmatched[day]):
            reason = _(
                "The club has a game that day which differs in one total. To correct it, take "
                "the earlier games back first."
            )
        elif best is not None and (day, totals) in seen:
            reason = _("The same result is there twice that day.")
        elif best is not None and best < target and not has_places:
            reason = _("Nobody reached %(target)d. Is it a single round?") % {"target": target}
        elif best is not None and best > 2 * target and not has_places:
            reason = _("A total is very high. Is it a sum of several games?")
        elif games[2:] and min(gaps) > YEARS_APART:
            reason = _("The year is far from those of the other games.")
        else:
            reason = written.doubt
        seen.add((day, totals))
        if reason:
            doubts[reason].append(game)
    return dict(doubts)


def _totals(game: SettledGame) -> tuple[object, frozenset[tuple[int, int | None]]]:
    totals = frozenset((score.who, score.total) for score in game.scores)
    return timezone.localdate(game.finished_at), totals
