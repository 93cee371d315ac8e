"""What a hand can do, sent with the table so that the browser need not ask about every tap.

static/js/play/controls.js only looks these up. docs/architecture.md describes the keys.
"""

import html
import json
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import Any

from django.utils.html import conditional_escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.common.cards import face
from games.rummy import Add, Cards, Discard, Lay, Reason, SeatView, Step
from games.rummy.judge import refusal
from games.rummy.legal import lays

from .controls import Offer, get_controls
from .jinja import render_part
from .players import Players
from .selection import Selection, default_selection, legal_meanings

MAX_LAYS = 120
MAX_TAKES = 8
NEW_MELD = 0  # as a target, beside the numbers of the melds on the table


def get_options(
    offer: Offer, view: SeatView, players: Players, selection: Selection, takeable: list[int]
) -> SafeString:
    """Return the options as JSON, escaped to be the text of an element."""
    options = _options(offer, view, players, selection, takeable)
    text = json.dumps(options, ensure_ascii=False, separators=(",", ":"))
    return SafeString(html.escape(text, quote=False))


def _options(
    offer: Offer, view: SeatView, players: Players, selection: Selection, takeable: list[int]
) -> dict[str, Any]:
    def panel(shown: Selection) -> dict[str, Any]:
        controls = get_controls(offer, view, players, shown, takeable)
        return {
            "prompt": conditional_escape(controls.prompt),
            "buttons": render_part("buttons", controls.buttons, offer),
            "lit": sorted(controls.lit_melds),
            "depth": shown.depth,
        }

    options: dict[str, Any] = {}
    if selection.has_panel:
        options["panel"] = panel(selection)
    if selection.hint:
        options["panel"]["select"] = [*map(str, selection.cards)]
    if not view.on_turn or offer.why_not_play:
        return options
    options["names"] = {f.code: (f.short, f.spoken) for f in map(face, view.hand)}
    if offer.advice:
        options["keepsPrompt"] = True
    if view.step is Step.DRAW:
        listed = takeable if len(takeable) <= MAX_TAKES else []
        return options | {"takes": {depth: panel(Selection(depth=depth)) for depth in listed}}
    if view.owed:
        options["select"] = [*map(str, default_selection(view).cards)]
    return options | lay_options(view, selection.cards) | {"noDiscard": refused_discards(view)}


def lay_options(view: SeatView, selected: Cards = ()) -> dict[str, Any]:
    """Where each set of cards can be laid. If there are too many, only the `selected` ones."""
    # With nothing owed no move is filtered out, so this stops early however large the hand.
    unfiltered = list(
        islice(lays(replace(view, owed=frozenset()) if view.owed else view), MAX_LAYS + 1)
    )
    is_complete = len(unfiltered) <= MAX_LAYS
    targets: dict[str, set[int]] = {}
    moves: Iterable[Lay | Add]
    if is_complete:
        moves = lays(view) if view.owed else unfiltered
    else:
        targets[selection_key(selected)] = set()
        meant = (move for verb in ("meld", "add") for move in legal_meanings(view, verb, selected))
        moves = [move for move in meant if isinstance(move, Lay | Add)]
    for move in moves:
        target = move.meld if isinstance(move, Add) else NEW_MELD
        targets.setdefault(selection_key(move.cards), set()).add(target)
    return {"lays": {key: sorted(found) for key, found in targets.items()}, "complete": is_complete}


def refused_discards(view: SeatView) -> dict[str, str]:
    """Why not, for each card that cannot be discarded."""
    if not (view.owed or view.kept):
        return {}
    refusals = {str(card): refusal(view, Discard(card)) for card in view.hand}
    return {name: _as_text(error.reason, error.cards) for name, error in refusals.items() if error}


def _as_text(reason: Reason, named: Cards) -> str:
    return _(reason.value) % {"cards": " ".join(face(card).short for card in named)}


def selection_key(selected: Cards) -> str:
    return " ".join(sorted(str(card.held) for card in selected))
