"""Each reason is held against the engine, for random pairs of moves in random games."""

import random
import re
from functools import cache
from itertools import combinations, permutations

import pytest

from games import bots, rummy
from games.coach import Because
from games.coach.explaining import explain_mistake, explain_success
from games.rummy import Add, Call, Discard, Draw, End, IllegalMove, Lay, Take
from games.rummy.legal import readings
from games.rummy.melds import extended, new_meld
from games.rummy.scoring import hand_points, laid_points
from tests.games.rummy.positions import position, random_positions

ROUNDS, CHECKED_A_REASON = 40, 25
RARE_POSITIONS = [
    ("Hand 1: 2C 2D 2H 9S KD", "Hand 2: QD 4S 6H 8C", "Stock: 5C", "1 draw"),
    ("Hand 1: 2C 2D 2H 9S KD", "Hand 2: QD", "Stock: 5C 7S 8D", "1 draw"),
    ("Hand 1: 2C 2D 2H", "Hand 2: QD", "Stock: 5C 7S 8D", "1 draw"),
]


class Case:
    """A remark on two moves, with the facts that it can be held against."""

    def __init__(self, game, better, worse, remark):
        self.game, self.better, self.worse, self.remark = game, better, worse, remark
        self.seat, self.view = game.turn, rummy.seat_view(game, game.turn)
        self.card = remark.cards[0] if remark.cards else None

    def after(self, move):
        return rummy.apply(self.game, self.seat, move)

    def laid_out(self, move):
        """The game once `move` is made and a player who holds nothing back has laid out."""
        game = self.after(move)
        while not game.round_over:
            move = bots.choose(rummy.seat_view(game, self.seat), "medium", 0)
            if isinstance(move, Discard):
                break
            game = rummy.apply(game, self.seat, move)
        return game

    def scored(self, game):
        now, before = (laid_points(g.rules, g.melds, g.seats) for g in (game, self.game))
        return now[self.seat - 1] - before[self.seat - 1]

    def hand(self, game):
        return game.hands[self.seat - 1]

    def picked(self, take):
        return self.game.pile[len(self.after(take).pile)]

    def named(self, lay):
        return self.remark.cards == tuple(card.held for card in lay.cards)

    def melds_with(self, cards):
        others = list(cards)
        if self.card in others:
            others.remove(self.card)
        return any(
            allowed(new_meld, self.game.rules, self.seat, lay.cards)
            for pair in combinations(others, 2)
            for lay in readings(self.view, (self.card, *pair))
        )

    def fits(self, owner, is_run=None):
        return any(
            allowed(extended, self.game.rules, meld, self.seat, add.cards)
            for number, meld in enumerate(self.game.melds, start=1)
            if meld.owner == owner and is_run in (None, meld.is_run)
            for add in readings(self.view, self.remark.cards, number)
        )

    def takes_and_lays(self):
        return self.scored(self.laid_out(self.better)) == self.remark.points > 0

    def takes_from_card(self):
        return self.picked(self.better) == self.card and self.takes_and_lays()

    def takes_pile(self):
        return not self.after(self.better).pile and self.takes_and_lays()

    def is_too_deep(self):
        other = self.laid_out(self.better) if isinstance(self.better, Take) else self.game
        more, less = (
            hand_points(self.game.rules, self.hand(game))
            for game in (self.laid_out(self.worse), other)
        )
        return self.picked(self.worse) == self.card and more - less == self.remark.points > 0

    def is_nearly_out(self):
        return self.remark.seat != self.seat and len(self.game.hands[self.remark.seat - 1]) <= 3

    def taken_by_named_seat(self):
        seat = self.remark.seat
        taken = {card for event in self.game.history if event.seat == seat for card in event.taken}
        return [card for card in self.game.hands[seat - 1] if card in taken]

    def has_partner(self):
        ranks = {self.card.rank}
        if self.card.rank == 1 and self.game.rules.ace != "low":
            ranks.add(14)
        return any(
            other.rank == self.card.rank
            or (other.suit == self.card.suit and any(abs(other.rank - r) <= 2 for r in ranks))
            for other in self.view.hand
            if other != self.card
        )

    @property
    def throws(self):
        return self.better == Discard(self.card)

    @property
    def keeps(self):
        return self.worse == Discard(self.card)


def allowed(action, *arguments):
    try:
        action(*arguments)
    except IllegalMove:
        return False
    return True


TRUE_IF = {
    Because.TAKE_WOULD_LAY: Case.takes_from_card,
    Because.TAKE_LET_LAY: Case.takes_from_card,
    Because.PILE_WOULD_LAY: Case.takes_pile,
    Because.PILE_LET_LAY: Case.takes_pile,
    Because.FREE_CARD: lambda c: c.picked(c.better) == c.card and not c.after(c.better).owed,
    Because.TOO_DEEP: Case.is_too_deep,
    Because.PILE_COULD_WAIT: lambda c: c.better == Draw() and isinstance(c.worse, Take | Call),
    Because.TIME_TO_END: lambda c: c.better == End() and not c.game.stock,
    Because.CALL: lambda c: c.game.pile[-1] == c.card and c.scored(c.after(c.better)) > 0,
    Because.WAY_OUT: lambda c: c.named(c.better) and len(c.hand(c.laid_out(c.better))) <= 1,
    Because.LAYS_MORE: lambda c: (
        c.named(c.better)
        and c.remark.points == c.scored(c.laid_out(c.better)) > c.scored(c.laid_out(c.worse))
    ),
    Because.FITTED_RUN: lambda c: c.named(c.better) and c.fits(c.remark.seat, is_run=True),
    Because.FITTED_SET: lambda c: c.named(c.better) and c.fits(c.remark.seat, is_run=False),
    Because.FITTED_OWN: lambda c: c.named(c.better) and c.fits(c.seat),
    Because.LAY_IN_TIME: lambda c: isinstance(c.better, Lay) and c.is_nearly_out(),
    Because.LAY_BEFORE_END: lambda c: (
        isinstance(c.better, Lay) and len(c.game.stock) < c.game.seats
    ),
    Because.SCORES: lambda c: c.named(c.better) and c.scored(c.after(c.better)) == c.remark.points,
    Because.STAY_IN: lambda c: len(c.hand(c.after(c.worse))) <= 1 <= len(c.hand(c.after(c.better))),
    Because.HOLD_BACK: lambda c: (
        c.named(c.worse) and set(c.remark.cards) <= set(c.hand(c.after(c.better)))
    ),
    Because.KEEP_OPTIONS: lambda c: (
        isinstance(c.worse, Lay | Add)
        and c.named(c.worse)
        and set(c.remark.cards) <= set(c.hand(c.after(c.better)))
    ),
    Because.FEEDS_RUN: lambda c: c.keeps and c.fits(c.remark.seat, is_run=True),
    Because.FEEDS_SET: lambda c: c.keeps and c.fits(c.remark.seat, is_run=False),
    Because.FEEDS_OWN: lambda c: c.keeps and c.fits(c.seat),
    Because.FEEDS_HAND: lambda c: c.keeps and c.melds_with(c.taken_by_named_seat()),
    Because.FEEDS_PILE: lambda c: c.keeps and c.melds_with(c.game.pile),
    Because.BREAKS_MELD: lambda c: c.keeps and c.melds_with(c.view.hand),
    Because.BAIT: lambda c: c.throws and c.melds_with(c.view.hand),
    Because.SHED_POINTS: lambda c: (
        c.throws and c.is_nearly_out() and c.remark.points == hand_points(c.game.rules, [c.card])
    ),
    Because.LONER: lambda c: c.throws and not c.has_partner(),
    Because.LEAST_MISSED: lambda c: c.throws,
}


def pairs_of_moves(rng):
    for seed in range(ROUNDS):
        for game in random_positions(seed):
            moves = rummy.legal_moves(rummy.seat_view(game, game.turn))
            if len(moves) > 1:
                yield game, *rng.sample(moves, 2)
    for lines in RARE_POSITIONS:
        game = position(*lines)
        for pair in permutations(rummy.legal_moves(rummy.seat_view(game, game.turn)), 2):
            yield game, *pair


@cache
def cases_by_reason():
    rng, cases = random.Random(0), {reason: [] for reason in Because}
    for game, better, worse in pairs_of_moves(rng):
        explain = rng.choice([explain_mistake, explain_success])
        remark = explain(rummy.seat_view(game, game.turn), better, worse)
        cases[remark.reason].append(Case(game, better, worse, remark))
    return cases


@pytest.mark.parametrize("reason", Because, ids=lambda reason: reason.name)
def test_a_reason_is_true_of_its_position(reason):
    cases = cases_by_reason()[reason]
    assert cases
    for case in random.Random(0).sample(cases, min(len(cases), CHECKED_A_REASON)):
        assert TRUE_IF[reason](case), (case.view, case.better, case.worse, case.remark)
        asked_for = set(re.findall(r"%\((\w+)\)s", reason.value))
        remark = case.remark
        given = {"cards": remark.cards, "name": remark.seat, "points": remark.points}
        assert asked_for == {name for name, value in given.items() if value}
