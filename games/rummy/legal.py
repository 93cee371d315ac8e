"""The moves that a seat may make."""

from collections.abc import Iterator
from itertools import repeat
from operator import attrgetter

from .cards import JOKER, Card, Cards
from .judge import gamble_of, refusal, settles
from .lays import Hand
from .melds import LONGEST_RUN, SHORTEST
from .moves import Add, Call, Discard, Draw, End, Lay, Move, Take
from .state import Gamble, Step
from .view import SeatView

_IS_JOKER = attrgetter("joker")


def legal_moves(view: SeatView) -> list[Move]:
    """Every legal move, once. Out of turn that is only calls."""
    if not view.on_turn:
        return [*calls(view)]
    if view.step is Step.DRAW:
        takes = [take_of(view, depth) for depth in takeable(view)]
        return [Draw() if view.stock_size else End(), *takes, *calls(view)]
    return [*lays(view), *discards(view)]


def takeable(view: SeatView) -> list[int]:
    """Each number of pile cards that may be taken now, ascending."""
    if not (view.on_turn and view.step is Step.DRAW):
        return []
    depths = range(1, len(view.pile) + 1)
    return [depth for depth in depths if not refusal(view, Take(view.pile[-depth], depth))]


def sure_takes(view: SeatView) -> list[int]:
    """Those of `takeable` that are no lost gamble."""
    return [depth for depth in takeable(view) if gamble_of(view, depth) is not Gamble.LOST]


def take_of(view: SeatView, depth: int) -> Take:
    """The plainest way to write a take of `depth` cards."""
    if view.rules.takes_whole_pile and depth == len(view.pile):
        return Take()
    card, *above = view.pile[-depth:]
    return Take(card, depth if card in above else None)


def lays(view: SeatView) -> Iterator[Lay | Add]:
    """Every legal new meld and add."""
    if not (view.on_turn and view.step is Step.PLAY):
        return
    most = len(view.hand) - view.rules.must_discard
    shapes = _shapely_lays(view)
    if most < LONGEST_RUN:
        shapes = (move for move in shapes if len(move.cards) <= most)
    if not view.owed:
        yield from shapes
    elif view.rules.pile_card == "at_once":
        yield from (move for move in shapes if settles(view, move))
    else:
        yield from _leaving_the_debt_payable(view, shapes)


def _leaving_the_debt_payable(view: SeatView, moves: Iterator[Lay | Add]) -> Iterator[Lay | Add]:
    """Jokers make thousands of moves, so the judge is asked about as few as can be.

    Most leave some meld for the debt alone. Of the rest, most are runs in other suits, and those
    that are as long and take as much of use to the debt get the same answer.
    """
    suits, ranks = {card.suit for card in view.owed}, {card.rank for card in view.owed}
    useful = {card for card in view.hand if card.suit in suits or card.rank in ranks} - {JOKER}
    jokers, ways = view.hand.count(JOKER), _ways_to_pay(view, useful)
    most = len(view.hand) - view.rules.must_discard - SHORTEST
    natural = next(iter(ways[0]), None)
    answers: dict[object, bool] = {}
    for move in moves:
        cards = move.cards
        spares_a_meld = natural is not None and len(cards) <= most and natural.isdisjoint(cards)
        if spares_a_meld or settles(view, move):
            yield move
            continue
        spared = jokers - sum(map(_IS_JOKER, cards))
        if len(cards) <= most and any(map(set.isdisjoint, ways[spared], repeat(cards))):
            yield move
        elif cards[0].suit in suits or cards[0].rank == cards[-1].rank or JOKER in view.owed:
            if not refusal(view, move):
                yield move
        else:
            kind = len(cards), spared, frozenset(useful.intersection(cards))
            if kind not in answers:
                answers[kind] = not refusal(view, move)
            if answers[kind]:
                yield move


def _ways_to_pay(view: SeatView, useful: set[Card]) -> list[list[set[Card]]]:
    """For each number of jokers, the natural cards that make a meld with an owed one.

    Cards that are held twice are left out, as no move takes both.
    """
    jokers = view.hand.count(JOKER)
    melds = Hand(view.rules, (*useful, *[JOKER] * min(jokers, SHORTEST - 1))).new_melds()
    naturals = {frozenset(useful.intersection(cards)) for cards in melds if len(cards) == SHORTEST}
    single = {card for card in useful if view.hand.count(card) == 1}
    ways = [(SHORTEST - len(way), single & way) for way in naturals if way & view.owed]
    ways.sort(key=lambda way: len({card.suit for card in way[1]}))  # few moves touch the first
    return [[way for needed, way in ways if needed <= left] for left in range(jokers + 1)]


def discards(view: SeatView) -> list[Discard]:
    moves = map(Discard, dict.fromkeys(view.hand))
    return [move for move in moves if not refusal(view, move)]


def calls(view: SeatView) -> list[Call]:
    if not view.rules.rummy_call or view.thrower is None:
        return []
    thrown = Hand(view.rules, view.pile[-1:])
    moves = (
        Call(cards[0], number)
        for number, meld in enumerate(view.melds, start=1)
        for cards in thrown.additions(meld)
    )
    return [move for move in moves if not refusal(view, move)]


def _shapely_lays(view: SeatView) -> Iterator[Lay | Add]:
    hand = Hand(view.rules, view.hand)
    yield from map(Lay, hand.new_melds())
    for number, meld in enumerate(view.melds if view.may_add else (), start=1):
        for cards in hand.additions(meld):
            yield Add(cards, number)


def readings(view: SeatView, cards: Cards, meld: int | None = None) -> list[Lay | Add]:
    """What laying exactly `cards` can mean: several moves if a joker has a choice.

    The moves may still be illegal. Where the cards fit in no way, the one move has them as given.
    """
    ways = [cards]
    if JOKER in cards and len(cards) <= LONGEST_RUN and (meld or 0) <= len(view.melds):
        hand = Hand(view.rules, cards)
        shapes = hand.additions(view.melds[meld - 1]) if meld else hand.new_melds()
        ways = [shape for shape in shapes if len(shape) == len(cards)] or ways
    return [Add(way, meld) if meld else Lay(way) for way in ways]


def payments(view: SeatView) -> list[Lay | Add]:
    """Every move that would settle the debt."""
    return [move for move in _shapely_lays(view) if settles(view, move) and not refusal(view, move)]
