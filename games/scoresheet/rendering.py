"""A score sheet for real cards."""

from itertools import zip_longest
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.common.cards import face
from games.models import Sheet
from games.rummy import JOKER, Card, Rules
from games.rummy.cards import ACE, KING
from games.rummy.scoring import points

from . import club_sheets


class PadKey(NamedTuple):
    face: SafeString
    points: int
    note: str = ""


def render_scores(sheet: Sheet, keeper: bool, *, by_socket: bool = False) -> SafeString:
    uncounted = [None] * len(sheet.names)
    rounds = zip_longest(sheet.counted_rounds, sheet.running_totals, fillvalue=uncounted)
    context = {
        "sheet": sheet,
        "keeper": keeper,
        "by_socket": by_socket,
        "columns": (columns := sheet.sides or sheet.display_names),
        "rows": [[*zip(scores, totals, strict=True)][: len(columns)] for scores, totals in rounds],
        "head_starts": sheet.head_starts[: len(columns)] if sheet.has_head_starts else (),
        "counted": len(sheet.running_totals),
        "why_not_counted": sheet.club_game.why_not_counted if sheet.club_id else "",
        "dealer": sheet.dealer(len(sheet.rounds) + 1),
    }
    return SafeString(render_to_string("scoresheet/scores.html", context).strip())


def render_keeper(
    sheet: Sheet, is_keeper: bool, has_form: bool, *, by_socket: bool = False
) -> SafeString:
    """Say who keeps the sheet. A page that `has_form` but no longer the sheet is warned."""
    context = {
        "name": club_sheets.keeper_name(sheet) if sheet.club_id else "",
        "is_keeper": is_keeper,
        "is_taken_over": has_form and not is_keeper,
        "is_over": sheet.is_over,
        "sheet": sheet,
        "by_socket": by_socket,
    }
    return SafeString(render_to_string("scoresheet/keeper.html", context).strip())


def card_pad(rules: Rules) -> list[tuple[str, list[PadKey]]]:
    """The cards to tap, with what each adds to a score."""
    cards = [Card(rank, "S") for rank in range(ACE, KING + 1)] + [JOKER] * rules.jokers
    laid = [PadKey(face(card).picture, points(rules, card)) for card in cards]
    left = [key._replace(points=-key.points) for key in laid]
    laid.insert(
        1, PadKey(face(cards[0]).picture, points(rules, cards[0], low_in_run=True), _("low"))
    )
    if rules.out_bonus:
        laid.append(PadKey(SafeString(""), rules.out_bonus, _("Went out")))
    if rules.gamble:
        left.append(PadKey(SafeString(""), -rules.gamble, _("Lost gamble")))
    return [(_("Laid out"), laid), (_("Left in hand"), left)]
