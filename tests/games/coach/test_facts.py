"""Each fact is held against the engine: true of the move that it names, and false of the other."""

import random
import re
from dataclasses import replace
from functools import cache
from itertools import combinations, permutations

import pytest

from games import rummy
from games.coach import Because
from games.coach.facts import FACTS, NOTABLE, Contrast, Prospect, fact_behind
from games.coach.remarks import phrase_for
from games.rummy import Discard, Draw, End, IllegalMove, Step
from games.rummy.cards import DECK
from games.rummy.melds import extended, new_meld
from games.rummy.scoring import hand_points
from tests.games.rummy.positions import every_end_of_turn, laid_by, position, random_positions

ROUNDS, CHECKED_A_FACT, LARGEST_HAND = 60, 25, 10
OF_THE_BETTER = (Because.GOES_OUT, Because.LAYS_MORE, Because.BAIT)
TOOK_TWO = ("Starts: 2", "Hand 2: 2C 2D 8S 9D 4C", "Pile: 2H JH QH", "Stock: 3D 7C 7D 8C")
TAKING = ("2 take 2H", "2 meld 2C 2D 2H", "2 discard 8S")
RARE_POSITIONS = [
    ("Hand 1: 2C 3C 4C 5C 9H", "Hand 2: QD", "Stock: KS 7S 8D", "1 draw"),
    ("Hand 1: KH 5S", *TOOK_TWO, *TAKING, "1 draw"),
    ("Hand 1: 6S 7S 5D", *TOOK_TWO, *TAKING[:2], "2 discard JH"),
    ("Hand 1: KC KD 5S", "Hand 2: 4H 9S", "Laid 2: 10H JH QH", "Pile: KH", "Stock: 3D 7C"),
]


class Case:
    """What the whole game, hidden cards and all, says of one move."""

    def __init__(self, game, move, remark):
        self.game, self.move, self.remark, self.seat = game, move, remark, game.turn
        self.rules, self.cards = game.rules, remark.cards
        is_blind = isinstance(move, Draw | End)
        self.after = (
            replace(game, step=Step.PLAY) if is_blind else rummy.apply(game, self.seat, move)
        )
        self.thrown = move.card if isinstance(move, Discard) else None
        self.hand = self.after.hands[self.seat - 1]

    def ends(self):
        return [self.after] if self.thrown else every_end_of_turn(self.after)

    def most_points(self):
        return max(laid_by(end, self.seat) for end in self.ends()) - laid_by(self.game, self.seat)

    def least_left(self):
        return min(hand_points(self.rules, end.hands[self.seat - 1]) for end in self.ends())

    def burden(self):
        return self.least_left() - Case(self.game, Draw(), self.remark).least_left()

    def goes_out(self):
        spare = 0 if self.thrown or isinstance(self.move, Draw | End) else 1
        return any(len(end.hands[self.seat - 1]) <= spare for end in self.ends())

    def melds_with(self, cards):
        return bool(self.thrown) and any(
            allowed(new_meld, self.rules, 1, (self.thrown, *pair))
            for pair in combinations(cards, 2)
        )

    def fits(self, card):
        return any(allowed(extended, self.rules, meld, 1, (card,)) for meld in self.after.melds)

    def picked_up(self):
        seat = self.remark.seat
        taken = {card for event in self.game.history if event.seat == seat for card in event.taken}
        return [card for card in self.game.hands[seat - 1] if card in taken]

    def can_dig(self, seat, hand):
        view = replace(
            rummy.seat_view(self.after, seat),
            rules=replace(self.rules, top_card_free=False),
            turn=seat,
            step=Step.DRAW,
            hand=tuple(hand),
        )
        return any(view.pile[-depth] == self.cards[0] for depth in rummy.takeable(view))

    def pairs_with(self, cards):
        seen = {*self.game.hands[self.seat - 1], *self.game.pile}
        seen |= {card for meld in self.game.melds for card in meld.cards}
        seen |= {card for event in self.game.history for card in event.taken}
        return any(self.melds_with((card, third)) for card in cards for third in set(DECK) - seen)


def allowed(action, *arguments):
    try:
        action(*arguments)
    except IllegalMove:
        return False
    return True


def only(claim):
    return lambda named, other: claim(named) and not claim(other)


def too_deep(named, other):
    is_stuck = all(set(named.cards) <= set(end.hands[named.seat - 1]) for end in named.ends())
    is_extra = set(named.cards) <= set(named.game.pile) & set(other.after.pile)
    return is_stuck and is_extra and named.burden() >= max(other.burden(), 0) + NOTABLE


def keeps_costly(named, other):
    [kept], cost = named.cards, lambda card: hand_points(named.rules, (card,))
    return kept in named.hand and kept not in other.hand and cost(kept) > cost(named.thrown)


def melds_from(place):
    def claim(named, other):
        is_there = set(named.cards) <= set(place(named))
        return is_there and named.melds_with(named.cards) and not other.melds_with(place(other))

    return claim


TRUE_IF = {
    Because.GOES_OUT: only(Case.goes_out),
    Because.LAYS_MORE: lambda a, b: a.most_points() > b.most_points(),
    Because.BAIT: melds_from(lambda c: c.hand),
    Because.LOSES_KEY: only(lambda c: not c.can_dig(c.seat, c.hand)),
    Because.BREAKS_PAIR: only(
        lambda c: c.thrown in c.cards and c.pairs_with(set(c.cards) & set(c.hand))
    ),
    Because.ENDS_ROUND: only(lambda c: len(c.hand) <= (0 if c.thrown else 1)),
    Because.TOO_DEEP: too_deep,
    Because.TAKES_EARLY: lambda a, b: a.after.owed == set(a.cards) and b.move == Draw(),
    Because.WARNS: lambda a, b: 0 < len(a.hand) - 1 < len(b.hand),
    Because.KEEPS_COSTLY: keeps_costly,
    Because.OPENS: only(lambda c: c.fits(c.cards[0])),
    Because.OPENS_WAY_OUT: only(
        lambda c: c.fits(c.cards[0]) and len(c.game.hands[c.remark.seat - 1]) == 1
    ),
    Because.FEEDS_MELD: only(lambda c: c.thrown and c.fits(c.thrown)),
    Because.FEEDS_HAND: melds_from(Case.picked_up),
    Because.FEEDS_PILE: melds_from(lambda c: c.game.pile),
    Because.PAIRS_IN_PILE: only(lambda c: c.pairs_with(set(c.cards) & set(c.game.pile))),
    Because.LEAVES_PILE: only(lambda c: c.can_dig(c.remark.seat, c.picked_up())),
}


def pairs_of_moves(rng):
    """With one deck and no jokers, so that the checks above can stay plain."""
    for seed in range(ROUNDS):
        for game in random_positions(seed):
            if game.rules.jokers or game.seats > 4:
                break
            moves = rummy.legal_moves(rummy.seat_view(game, game.turn))
            moves = [move for move in moves if not isinstance(move, rummy.Call)]
            cards = len(game.hands[game.turn - 1]) + len(game.pile) * (game.step is Step.DRAW)
            if len(moves) > 1 and cards <= LARGEST_HAND:
                yield from ((game, *rng.sample(moves, 2)) for _ in range(3))
    for lines in RARE_POSITIONS:
        game = position(*lines)
        for pair in permutations(rummy.legal_moves(rummy.seat_view(game, game.turn)), 2):
            yield game, *pair


@cache
def cases_by_fact():
    cases, facts = {}, dict.fromkeys(fact for listed in FACTS.values() for fact in listed)
    for game, better, worse in pairs_of_moves(random.Random(0)):
        view = rummy.seat_view(game, game.turn)
        pair = Contrast(Prospect(view, better), Prospect(view, worse))
        for remark in filter(None, (fact(pair) for fact in facts)):
            moves = (better, worse) if remark.reason in OF_THE_BETTER else (worse, better)
            assert set(remark.played) <= set(phrase_for(view, moves[0]).cards)
            cases.setdefault(remark.reason, []).append([Case(game, m, remark) for m in moves])
    return cases


def test_every_fact_that_is_told_is_checked():
    assert cases_by_fact().keys() == TRUE_IF.keys()


@pytest.mark.parametrize("fact", TRUE_IF, ids=lambda fact: fact.name)
def test_a_fact_is_true_of_one_move_only(fact):
    cases = cases_by_fact()[fact]
    for named, other in random.Random(0).sample(cases, min(len(cases), CHECKED_A_FACT)):
        remark = named.remark
        assert TRUE_IF[fact](named, other), (named.game, named.move, other.move, remark)
        given = {"cards": remark.cards, "name": remark.seat}
        for sentence in filter(None, fact.value):
            asked_for = set(re.findall(r"%\((\w+)\)s", sentence)) & given.keys()
            assert asked_for == {name for name, value in given.items() if value}


def test_nothing_is_said_to_be_lost_or_kept_of_a_card_whose_twin_stays():
    others = [f"Hand {seat}: {seat}D" for seat in range(2, 6)]
    game = position("Hand 1: 7H 7H 8H KS KS", *others, "Stock: 2C 4S", "1 draw")
    view = rummy.seat_view(game, 1)
    king, seven, two = (
        Prospect(view, rummy.parse_move(f"discard {c}")) for c in ("KS", "7H", "2C")
    )
    assert fact_behind(Because.WENT_OUT, Contrast(two, seven)) is None
    assert fact_behind(Because.CAUGHT, Contrast(king, two)) is None
