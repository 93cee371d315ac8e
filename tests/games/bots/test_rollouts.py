from random import Random

import pytest

from games import bots, rummy
from games.bots.memory import known_hands, unseen_cards
from games.bots.model.translation import naturals
from games.bots.search import compiled
from games.bots.search.rollouts import Deals, weigh
from games.rummy import legal_moves, parse_move, seat_view
from games.rummy.cards import without
from games.rummy.shuffle import next_deal
from tests.games.rummy.positions import random_positions, random_proof

from .rounds import view_of


def test_guessed_deals_agree_with_what_the_seat_has_seen():
    for seed in range(10):
        for game in list(random_positions(seed))[:-1:9]:
            view = seat_view(game, 1)
            for deal in Deals(view, 3, Random(seed)).tables:
                for seat, known in enumerate(known_hands(view)[1:], start=1):
                    hand, twins = int(deal["hands"][seat]), int(deal["twins"][seat])
                    assert hand.bit_count() + twins.bit_count() == view.hand_sizes[seat]
                    assert not naturals(known) & ~hand
                    assert not hand & ~naturals(known + unseen_cards(view)) & naturals(view.hand)


def test_guesses_hit_more_hidden_cards_than_chance_would():
    rng, hits, by_chance = Random(0), 0, 0
    for _ in range(30):
        game = rummy.new_game(rummy.Rules(), 2)
        game = rummy.open_round(game, next_deal(game, random_proof(game, rng)))
        while not game.round_over:
            view = seat_view(game, game.turn)
            if game.turn == 1 and game.step == "draw" and len(game.history) > 10:
                hidden = without(game.hands[1], known_hands(view)[1])
                guesses = Deals(view, 20, rng).tables["hands"][:, 1].tolist()
                hits += sum((guess & naturals(hidden)).bit_count() for guess in guesses)
                by_chance += len(guesses) * len(hidden) ** 2 / len(unseen_cards(view))
            game = rummy.apply(game, game.turn, bots.choose(view, "medium", 0))
    assert hits > 1.1 * by_chance


def test_a_move_that_ends_the_round_is_worth_its_score():
    view = view_of(
        *("Starts: 2", "Hand 1: KC KD", "Hand 2: 2C 2D", "Pile: 2H AS 9D", "Stock: KH 5C"),
        *("2 take 2H", "2 meld 2C 2D 2H", "2 discard 9D", "1 draw"),
    )
    moves = [parse_move("meld KC KD KH"), parse_move("discard KC")]
    out, thrown = weigh(view, moves, rollouts=50, seed=0)
    assert out == (30 - (15 - 15), 0, 0, 0)
    assert thrown.behind == pytest.approx(out.mean - thrown.mean)
    assert thrown.behind > 2 * thrown.behind_error > 0


def test_any_legal_move_can_be_weighed_and_the_seed_repeats_it():
    for seed in range(8):
        for game in list(random_positions(seed))[:-1:11]:
            for seat in range(1, game.seats + 1):
                view = seat_view(game, seat)
                if moves := legal_moves(view)[:3]:
                    estimates = weigh(view, moves, 2, seed)
                    assert estimates == weigh(view, moves, 2, seed)
                    assert min(estimate.behind for estimate in estimates) == 0


def test_more_rollouts_give_a_smaller_error():
    view = view_of("Hand 1: 2C 9D KS 4H", "Hand 2: 3C 8H JD", "Stock: 4C 5C 6D 7S QH 10S")
    few, many = (weigh(view, [rummy.Draw()], rollouts, 0)[0] for rollouts in (50, 800))
    assert 0 < many.error < few.error / 2


def test_an_illegal_move_is_not_weighed():
    with pytest.raises(rummy.IllegalMove):
        weigh(view_of("Hand 1: 2C", "Hand 2: 3C", "Stock: 4C"), [rummy.End()], 10, 0)


def test_code_still_compiles_where_no_cache_can_be_written(monkeypatch):
    from numba.core import caching

    monkeypatch.setattr(caching.CacheImpl, "_locator_classes", [])
    assert compiled.entry(lambda number: number + 1)(1) == 2
