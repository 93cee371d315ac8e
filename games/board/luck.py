"""What the end of a game says of its luck. No sentence is surer than the figures are."""

from math import sqrt
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from games.coach.luck import leads
from games.common.cards import mention
from games.common.markup import format_sentence
from games.rummy import SeatView
from games.rummy.cards import parse_card
from games.tables.state import TableState

from .players import Player, Players, as_sides

# A round's lead, less its luck, varies by about this much between equals.
NOISE_OF_TWO, NOISE_OF_MORE = 50, 30
EVEN, NOTABLE_CARD, STEP = 15, 15, 5  # points
FEWEST_COLUMNS = 5


class LuckBar(NamedTuple):
    """One bar of the chart, in percent of its size."""

    style: str
    x: str
    y: str
    height: str


def luck_context(state: TableState, view: SeatView, players: Players) -> dict[str, Any]:
    """Tell it from the viewer's seat, or else from the winner's."""
    if not state.ending.luck:
        return {"is_measuring_luck": state.ending.is_measuring_luck}
    first = min(state.seats, key=lambda seat: seat.place or 0)
    subject = next((one for one in players if one.is_viewer), players[first.number - 1])
    lucks = [each[subject.number - 1] for each in state.ending.luck]
    own_leads = [leads(view.rules, scores)[subject.number - 1] for scores in view.results]
    plays = [lead - luck for lead, luck in zip(own_leads, lucks, strict=True)]
    sides = as_sides(players)
    noise = (NOISE_OF_TWO if len(sides) == 2 else NOISE_OF_MORE) * sqrt(len(lucks))
    luck, play = _rounded(sum(lucks)), _rounded(sum(plays))
    return {
        "luck": {
            "subject": subject,
            "cards": luck,
            "play": play,
            "line": f"{_of_cards(luck, subject, players)} {_of_play(play, noise, subject)}",
            "bars": _bars(lucks, plays),
            "bar_width": f"{32 / max(len(lucks), FEWEST_COLUMNS):.1f}",
            "rounds": len(lucks),
            **_best_card(state, players),
        }
    }


def _rounded(points: float) -> int:
    return STEP * round(points / STEP)


def _of_cards(luck: int, subject: Player, players: Players) -> str:
    if abs(luck) < EVEN:
        return _("The cards were about even.")
    if luck < 0 and len(players) == 2:
        subject, luck = players[2 - subject.number], -luck
    if subject.is_viewer:
        gave = _("The cards gave you about %(points)d points.")
        cost = _("The cards cost you about %(points)d points.")
    else:
        gave = _("The cards gave %(name)s about %(points)d points.")
        cost = _("The cards cost %(name)s about %(points)d points.")
    return (gave if luck > 0 else cost) % {"name": subject.name, "points": abs(luck)}


def _of_play(play: int, noise: float, subject: Player) -> str:
    if abs(play) < noise:
        return _("What is left is too little to say who played better.")
    if subject.is_viewer:
        better = _("You seem to have played about %(points)d points better.")
        worse = _("You seem to have lost about %(points)d points in the play.")
    else:
        better = _("%(name)s seems to have played about %(points)d points better.")
        worse = _("%(name)s seems to have lost about %(points)d points in the play.")
    return (better if play > 0 else worse) % {"name": subject.name, "points": abs(play)}


def _best_card(state: TableState, players: Players) -> dict[str, str]:
    if not state.ending.best_card or state.ending.best_card[-1] < NOTABLE_CARD:
        return {}
    number, at, seat, card, points = state.ending.best_card
    if (drawer := players[seat - 1]).is_viewer:
        sentence = _(
            "The luckiest card: you drew the %(card)s in round %(round)s, worth about "
            "%(points)s points."
        )
    else:
        sentence = _(
            "The luckiest card: %(name)s drew the %(card)s in round %(round)s, worth about "
            "%(points)s points."
        )
    values = {"name": drawer.name, "card": mention((parse_card(card),)), "round": number}
    values["points"] = _rounded(points)
    return {
        "card": format_sentence(sentence, **values),
        "card_url": reverse(
            "table-replay", args=[state.code], query={"round": number, "at": at + 1}
        ),
    }


def _bars(lucks: list[float], plays: list[float]) -> list[LuckBar]:
    """Return two bars for each round, up or down from the middle."""
    reach = max(NOISE_OF_TWO, *map(abs, lucks), *map(abs, plays))
    step = 100 / max(len(lucks), FEWEST_COLUMNS)
    return [
        LuckBar(
            style,
            f"{(index + offset) * step:.1f}",
            f"{50 - 50 * max(points, 0) / reach:.1f}",
            f"{50 * abs(points) / reach:.1f}",
        )
        for style, offset, each in (("of-cards", 0.17, lucks), ("of-play", 0.51, plays))
        for index, points in enumerate(each)
    ]
