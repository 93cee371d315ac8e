"""One true sentence in favour of a move, whoever chose it."""

from dataclasses import dataclass
from enum import Enum

from games.rummy import Add, Call, Card, Cards, Discard, Draw, End, Lay, Move, SeatView, Take
from games.rummy.cards import write_cards
from games.rummy.judge import debt_of, depth_of, settles
from games.rummy.lays import Hand
from games.rummy.legal import lays, takeable
from games.rummy.melds import LONGEST_RUN
from games.rummy.scoring import points
from games.rummy.text import gettext_noop

from .memory import known_hands
from .sight import is_loner, points_gained

SHORT_HAND = 3
HIGH_POINTS = 10


class Why(Enum):
    NOTHING_TO_TAKE = gettext_noop("There is nothing you can take from the discard pile.")
    PILE_CAN_WAIT = gettext_noop(
        "You could take from the discard pile, but drawing is the better bet."
    )
    END_ROUND = gettext_noop("The stock is empty, and you gain nothing by playing on.")
    FREE_CARD = gettext_noop("You can take the %(cards)s without laying it out.")
    TAKE_ONE = gettext_noop("You can lay out the %(cards)s at once.")
    TAKE_DEEP = gettext_noop("You can lay out the %(cards)s, and you get %(count)s cards in all.")
    TAKE_ALL = gettext_noop(
        "You can lay out from the discard pile, and you get all %(count)s cards."
    )
    GO_OUT = gettext_noop("This empties your hand and ends the round.")
    PAY_DEBT = gettext_noop("This lays out the %(cards)s that you took.")
    LAY_IN_TIME = gettext_noop("%(name)s is close to going out, so lay out while you can.")
    LAY_BEFORE_END = gettext_noop("The stock is running out, so lay out while you can.")
    MELD = gettext_noop("This meld scores %(points)s points.")
    FITS_RUN = gettext_noop("The %(cards)s fits %(name)s's run.")
    FITS_SET = gettext_noop("The %(cards)s fits %(name)s's set.")
    FITS_OWN = gettext_noop("The %(cards)s fits your own meld.")
    ADD_SEVERAL = gettext_noop("Adding these cards scores %(points)s points.")
    CALL = gettext_noop("The %(cards)s fits a meld, so call Rummy and score it.")
    BAIT = gettext_noop(
        "The %(cards)s is bait: you can meld it, so it may win you the discard pile later."
    )
    HOLD_BACK = gettext_noop(
        "Discard the %(cards)s and wait: nobody can add to cards in your hand."
    )
    SHED_POINTS = gettext_noop("The %(cards)s costs %(points)s points if %(name)s goes out.")
    LONER = gettext_noop("The %(cards)s has no partner in your hand.")
    SAFE = gettext_noop(
        "The %(cards)s fits neither a meld on the table nor the cards that the others "
        "have picked up."
    )
    LEAST_MISSED = gettext_noop("The %(cards)s is the card you need least.")


@dataclass(frozen=True, slots=True)
class Advice:
    """A move, the reason for it, and what fills the reason's placeholders."""

    move: Move
    reason: Why
    cards: Cards = ()
    seat: int | None = None  # whose name is %(name)s
    points: int = 0
    count: int = 0

    def __str__(self) -> str:
        return self.reason.value % {
            "cards": write_cards(self.cards),
            "name": f"Player {self.seat}",
            "points": self.points,
            "count": self.count,
        }


def explain(view: SeatView, move: Move) -> Advice:
    """The most telling reason for a legal move."""
    match move:
        case Draw():
            return Advice(move, Why.PILE_CAN_WAIT if takeable(view) else Why.NOTHING_TO_TAKE)
        case End():
            return Advice(move, Why.END_ROUND)
        case Take():
            return _for_take(view, move)
        case Call(card):
            return Advice(move, Why.CALL, (card.held,))
        case Lay() | Add():
            return _for_lay(view, move)
        case Discard():
            return _for_discard(view, move)


def _for_take(view: SeatView, take: Take) -> Advice:
    depth = depth_of(view.pile, take)
    picked = (view.pile[-depth],)
    if not debt_of(view, depth):
        return Advice(take, Why.FREE_CARD, picked)
    if depth == 1:
        return Advice(take, Why.TAKE_ONE, picked)
    if view.rules.whole_pile:
        return Advice(take, Why.TAKE_ALL, count=depth)
    return Advice(take, Why.TAKE_DEEP, picked, count=depth)


def _for_lay(view: SeatView, lay: Lay | Add) -> Advice:
    if len(lay.cards) == len(view.hand):
        return Advice(lay, Why.GO_OUT)
    if settles(view, lay):
        paid = next(card.held for card in lay.cards if card.held in view.owed)
        return Advice(lay, Why.PAY_DEBT, (paid,))
    if isinstance(lay, Add):
        if len(lay.cards) > 1:
            return Advice(lay, Why.ADD_SEVERAL, points=points_gained(view, lay))
        meld, cards = view.melds[lay.meld - 1], (lay.cards[0].held,)
        if meld.owner == view.seat:
            return Advice(lay, Why.FITS_OWN, cards)
        return Advice(lay, Why.FITS_RUN if meld.is_run else Why.FITS_SET, cards, meld.owner)
    if threat := nearly_out(view):
        return Advice(lay, Why.LAY_IN_TIME, seat=threat)
    if view.stock_size < view.seats:
        return Advice(lay, Why.LAY_BEFORE_END)
    return Advice(lay, Why.MELD, points=points_gained(view, lay))


def _for_discard(view: SeatView, throw: Discard) -> Advice:
    card, cards = throw.card, (throw.card,)
    if len(view.hand) == 1:
        return Advice(throw, Why.GO_OUT)
    if Hand(view.rules, view.hand).can_meld({card}):
        return Advice(throw, Why.BAIT, cards)
    if any(isinstance(lay, Lay) for lay in lays(view)):
        return Advice(throw, Why.HOLD_BACK, cards)
    cost = points(view.rules, card)
    if cost >= HIGH_POINTS and (threat := nearly_out(view)):
        return Advice(throw, Why.SHED_POINTS, cards, threat, cost)
    if is_loner(view, card):
        return Advice(throw, Why.LONER, cards)
    return Advice(throw, Why.SAFE if _looks_safe(view, card) else Why.LEAST_MISSED, cards)


def nearly_out(view: SeatView) -> int | None:
    held, seat = min((n, s) for s, n in enumerate(view.hand_sizes, start=1) if s != view.seat)
    return seat if held <= SHORT_HAND else None


def _looks_safe(view: SeatView, card: Card) -> bool:
    others = [cards for seat, cards in enumerate(known_hands(view), start=1) if seat != view.seat]
    return not any(
        hand.can_meld({card}) or any(hand.can_add({card}, meld, LONGEST_RUN) for meld in view.melds)
        for hand in (Hand(view.rules, (*cards, card)) for cards in others)
    )
