"""The plain fact with which the coach opens, and the source of a risk from unseen cards."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from games.bots.memory import unseen_cards
from games.bots.sight import is_loner, partners
from games.rummy import Add, Call, Card, Cards, Discard, Draw, End, Lay, Move, SeatView, Take
from games.rummy.cards import without
from games.rummy.judge import can_pay, debt_of, depth_of
from games.rummy.layouts import TooManyLayoutsError, layouts, view_after
from games.rummy.legal import lays
from games.rummy.scoring import points

from .facts import MOST_NAMED, Contrast, Prospect
from .remarks import Remark
from .sentences import Because

FEW_CARDS = 3
MOST_LAYS, MOST_LAYOUTS = 12, 40  # that are weighed while a page waits


def plain_fact(view: SeatView, better: Move, worse: Move | None = None) -> Remark | None:
    """Return what a player could see that makes the better move possible, or the choice one."""
    match better, worse:
        case Take(), _:
            return _of_take(view, better)
        case Lay(), _:
            return Remark(Because.HAS_MELD)
        case Add(cards, meld), _:
            return Remark(Because.CAN_ADD, played=cards, meld=view.melds[meld - 1].cards)
        case Call(card, meld), _:
            return Remark(Because.CAN_CALL, played=(card,), meld=view.melds[meld - 1].cards)
        case End(), _:
            return Remark(Because.NO_STOCK)
        case Draw(), Take():
            return Remark(Because.PILE_CAN_WAIT)
        case Discard(), Lay(cards):
            return Remark(Because.LAY_CAN_WAIT, cards)
        case Discard(), Add(cards):
            return Remark(Because.ADD_CAN_WAIT, cards)
        case Discard(card), Discard(other) if not _is_alone(view, card) or _is_alone(view, other):
            return Remark(Because.EITHER, (other,), played=(card,))
        case Discard(card), _ if _is_alone(view, card):
            return Remark(Because.LONER, played=(card,))
    return None


def _is_alone(view: SeatView, card: Card) -> bool:
    return is_loner(view, card) and view.hand.count(card) == 1


def _of_take(view: SeatView, take: Take) -> Remark | None:
    """Name the lay that pays for a take and leads to the most points, with most from the hand."""
    depth = depth_of(view.pile, take)
    taken, owed = view.pile[-depth:], debt_of(view, depth)
    if not owed:
        return Remark(Because.FREE_CARD, played=taken)

    def from_pile(lay: Lay | Add) -> Cards:
        return tuple(card.held for card in lay.cards if card.held in taken)

    def merit(lay: Lay | Add) -> tuple[int, int, int]:
        most = 0
        with suppress(TooManyLayoutsError):
            most = max(way.points for way in layouts(after, lay, MOST_LAYOUTS))
        return most, min(len(lay.cards) - len(from_pile(lay)), MOST_NAMED), -len(lay.cards)

    after = view_after(view, take)
    paying = [lay for lay in lays(after) if owed.intersection(from_pile(lay))]
    if not paying:  # a lost gamble
        return None
    lay = max(paying[:MOST_LAYS], key=merit)
    theirs = from_pile(lay)
    own = without(tuple(card.held for card in lay.cards), theirs)
    if own:
        reason = Because.ON_TOP if theirs == view.pile[-1:] else Because.IN_PILE
        return Remark(reason, own, played=theirs)
    if isinstance(lay, Lay):
        return Remark(Because.MELD_IN_PILE, played=theirs)
    reason = Because.PILE_FITS if len(theirs) == 1 else Because.PILE_EXTENDS
    return Remark(reason, played=theirs, meld=view.melds[lay.meld - 1].cards)


def use_of_discard(pair: Contrast) -> Remark | None:
    """Name an opponent who can use the worse discard, with cards that the player has seen."""
    worse, better, rules = pair.worse.discard, pair.better.discard, pair.view.rules
    if not (worse and better):
        return None
    for seat, known in pair.worse.opponents():
        if not (known and _can_use(pair.worse, seat, known, worse)):
            continue
        if not _can_use(pair.better, seat, known, better):
            return Remark(Because.CAN_USE, played=(worse,), seat=seat)
        if points(rules, worse) > points(rules, better):
            return Remark(Because.CAN_USE_BOTH, (better,), played=(worse,), seat=seat)
    return None


def source_of_risk(risk: Because, pair: Contrast) -> Remark:
    """Return what an opponent may hold, for a risk that no card in sight explains."""
    for count, reason in (1, Because.ONE_UNSEEN), (2, Because.TWO_UNSEEN):
        for card, cards in _ways_into_pile(pair, count):
            return Remark(reason, cards, played=(card,))
    sizes = pair.view.hand_sizes
    size, seat = min((sizes[seat - 1], seat) for seat, _known in pair.worse.opponents())
    if risk is Because.THEY_WENT_OUT and size <= FEW_CARDS:
        match pair.better.move, pair.worse.move:
            case Draw() | Discard(), Take() | Lay() | Add():
                return Remark(Because.FEW_TO_ADD, seat=seat)
            case Discard(), Discard():
                return pair.of_worse(Because.FEW_TO_FEED, seat=seat)
        return Remark(Because.FEW_CARDS, seat=seat)
    return Remark(Because.HIDDEN)


def _ways_into_pile(pair: Contrast, count: int) -> Iterator[tuple[Card, Cards]]:
    """Yield the cards that only the worse move leaves to take, each with unseen ones that do it."""
    rules, unseen = pair.view.rules, sorted(c for c in unseen_cards(pair.view) if not c.joker)
    for card in reversed(pair.worse.after.pile):
        for cards in combinations(partners(rules, card, unseen), count):
            for seat, known in pair.worse.opponents():
                hand = (*known, *cards)
                is_needed = not _can_use(pair.worse, seat, known, card)
                is_open = [_can_use(line, seat, hand, card) for line in (pair.worse, pair.better)]
                if is_needed and is_open == [True, False]:
                    yield card, cards


def _can_use(line: Prospect, seat: int, hand: Cards, card: Card) -> bool:
    """Whether a seat with this hand could take from the pile, and pay with `card`."""
    theirs = replace(line.after, seat=seat)
    if card not in theirs.pile or not theirs.may_take:
        return False
    start = 0 if theirs.rules.takes_whole_pile else theirs.pile.index(card)
    melds = theirs.melds if theirs.may_add else ()
    return can_pay(theirs.rules, hand + theirs.pile[start:], {card}, melds)
