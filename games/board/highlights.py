"""One true line about the game that a player has just won or lost."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.opponents import opponent_at
from games.models import PlacingReason
from games.rummy import SeatView
from games.tables.state import SeatState, TableState

from .graph import running_totals

MIN_STREAK, MIN_COMEBACK, MAX_CLOSE = 3, 75, 50


def highlight(state: TableState, view: SeatView, own: SeatState) -> str:
    if own.voided or own.came_late or not view.results or own.reason != PlacingReason.PLAYED_OUT:
        return ""
    return _of_win(state, view, own) if own.place == 1 else _of_loss(view, own)


def _of_win(state: TableState, view: SeatView, own: SeatState) -> str:
    career = own.career
    if career and not career.wins:
        return _("Your first win!")
    if career and career.is_new_level:
        beaten = opponent_at(state.strongest_level)
        return _("Your first win against %(name)s!") % {"name": beaten.name}
    if line := _best_round_so_far(view, own):
        return line
    behind = max(max(totals) - totals[own.number - 1] for totals in running_totals(view)[:-1])
    if behind >= MIN_COMEBACK and state.game.reached_target in view.side:
        return _("You came back from %(points)s points behind.") % {"points": behind}
    if career and career.streak + 1 >= MIN_STREAK:
        return _("That is %(count)s wins in a row.") % {"count": career.streak + 1}
    return _("That is win number %(count)s.") % {"count": career.wins + 1} if career else ""


def _of_loss(view: SeatView, own: SeatState) -> str:
    if line := _best_round_so_far(view, own):
        return line
    behind = max(view.totals) - view.totals[own.number - 1]
    if 0 < behind <= MAX_CLOSE:
        close = ngettext(
            "So close: only %(points)s point behind.",
            "So close: only %(points)s points behind.",
            behind,
        )
        return close % {"points": behind}
    if (best := _best_round(view, own)) > 0:
        return _("Well played. Your best round scored %(points)s.") % {"points": best}
    return _("Better luck next time.")


def _best_round_so_far(view: SeatView, own: SeatState) -> str:
    best, earlier = _best_round(view, own), own.career.best_round if own.career else None
    if earlier is None or best <= max(earlier, 0):
        return ""
    return _("Your best round so far: %(points)s points.") % {"points": best}


def _best_round(view: SeatView, own: SeatState) -> int:
    return max(scores[own.number - 1] for scores in view.results)
