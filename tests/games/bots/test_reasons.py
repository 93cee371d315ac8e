import pickle
from dataclasses import replace

import pytest

from games import bots, rummy
from games.bots import Why
from games.bots.memory import known_hands
from games.bots.reasons import explain
from games.rummy import Add, Discard, Lay, Take, legal_moves, seat_view
from games.rummy.legal import takeable
from games.rummy.scoring import laid_points, points
from tests.games.rummy.positions import random_positions

from .rounds import view_of


def lays_with(view, hand, card):
    """What the engine would let a seat with this hand lay, that holds this card."""
    rules = replace(view.rules, must_discard=False, own_meld_first=False)
    view = replace(view, rules=rules, hand=hand, owed=frozenset())
    lays = [move for move in legal_moves(view) if isinstance(move, Lay | Add)]
    return [lay for lay in lays if card in [laid.held for laid in lay.cards]]


def is_true(advice, game, seat):
    """Checks a reason against the engine and the whole game, hidden cards and all."""
    view, after = seat_view(game, seat), rummy.apply(game, seat, advice.move)
    card = advice.cards[0] if advice.cards else None
    was, now = (laid_points(game.rules, g.melds, game.seats)[seat - 1] for g in (game, after))
    taken = after.history[-1].taken
    meld = game.melds[advice.move.meld - 1] if hasattr(advice.move, "meld") else None
    threat = advice.seat not in (None, seat) and len(game.hands[advice.seat - 1]) <= 3
    match advice.reason:
        case Why.NOTHING_TO_TAKE | Why.PILE_CAN_WAIT:
            return bool(takeable(view)) == (advice.reason is Why.PILE_CAN_WAIT)
        case Why.END_ROUND:
            return not game.stock and after.round_over
        case Why.FREE_CARD:
            return taken == (card,) and not after.owed
        case Why.TAKE_ONE | Why.TAKE_DEEP:
            return len(taken) == (advice.count or 1) and after.owed == {card}
        case Why.TAKE_ALL:
            return len(taken) == advice.count and not after.pile
        case Why.GO_OUT:
            return after.round_over and not after.hands[seat - 1]
        case Why.PAY_DEBT:
            return card in game.owed and not after.owed
        case Why.LAY_IN_TIME:
            return threat
        case Why.LAY_BEFORE_END:
            return len(game.stock) < game.seats
        case Why.MELD | Why.ADD_SEVERAL:
            return now - was == advice.points
        case Why.FITS_RUN | Why.FITS_SET:
            kind = Why.FITS_RUN if meld.is_run else Why.FITS_SET
            return advice.reason is kind and meld.owner == advice.seat != seat
        case Why.FITS_OWN:
            return meld.owner == seat
        case Why.CALL:
            return card == game.pile[-1] and now > was
        case Why.BAIT:
            return any(isinstance(lay, Lay) for lay in lays_with(view, view.hand, card))
        case Why.HOLD_BACK:
            return any(isinstance(move, Lay) for move in legal_moves(view))
        case Why.SHED_POINTS:
            return threat and advice.points == points(game.rules, card)
        case Why.LONER:
            pairs = [(card, other, rummy.JOKER) for other in view.hand if not other.joker]
            melds = [lay for pair in pairs for lay in lays_with(view, pair, card)]
            return not any(isinstance(lay, Lay) for lay in melds)
        case Why.SAFE:
            others = [cards for s, cards in enumerate(known_hands(view), start=1) if s != seat]
            return not any(lays_with(view, (*cards, card), card) for cards in others)
        case Why.LEAST_MISSED:
            return advice.move == Discard(card)


def test_every_reason_is_true_of_its_position():
    given = set()
    for seed in range(14):
        for game in list(random_positions(seed))[:-1]:
            view = seat_view(game, game.turn)
            moves = legal_moves(view)
            for move in moves[:: 1 + len(moves) // 5]:
                advice = explain(view, move)
                assert is_true(advice, game, game.turn), (advice, view)
                assert "%" not in str(advice)
                assert "None" not in str(advice)
                given.add(advice.reason)
    assert given == set(Why)


def test_an_add_names_the_owner_of_the_meld():
    view = view_of("Hand 1: 9C 2D", "Hand 2: KS", "Laid 2: 6C 7C 8C", "Stock: 4H", "1 draw")
    assert str(explain(view, rummy.parse_move("add 9C to 1"))) == "The 9C fits Player 2's run."


def test_a_hint_is_the_experts_move_and_can_leave_its_process():
    view = view_of("Hand 1: AC AD 4H", "Hand 2: KS 2C", "Pile: AH", "Stock: 9D 7S")
    advice = bots.advise(view, 5)
    assert advice.move == bots.choose(view, "expert", 5) == Take(view.pile[0])
    assert pickle.loads(pickle.dumps(advice)) == advice


def test_there_is_no_hint_for_a_seat_without_a_move():
    with pytest.raises(ValueError, match="no move"):
        bots.advise(view_of("Hand 1: AC", "Hand 2: KS", "Stock: 9D", seat=2), 0)
