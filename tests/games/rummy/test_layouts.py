from dataclasses import replace

import pytest

from games import rummy
from games.rummy import Take
from games.rummy.layouts import TooManyLayoutsError, layouts, view_after

from .positions import every_end_of_turn, laid_by, position, random_positions


def test_the_search_finds_all_that_playing_every_legal_move_finds():
    checked = 0
    for seed in range(30):
        for game in list(random_positions(seed))[:-1]:
            view = rummy.seat_view(game, game.turn)
            if view.step is rummy.Step.PLAY and len(view.hand) <= 8 and not view.rules.jokers:
                ends = every_end_of_turn(game)
                played = {
                    (
                        laid_by(end, view.seat) - laid_by(game, view.seat),
                        len(end.hands[view.seat - 1]),
                    )
                    for end in ends
                }
                assert {(way.points, len(way.left)) for way in layouts(view)} == played
                checked += len(played) > 2
    assert checked > 30


def test_the_view_after_a_take_is_the_engines():
    checked = 0
    for seed in range(10):
        for game in list(random_positions(seed))[:-1]:
            view = rummy.seat_view(game, game.turn)
            for take in (move for move in rummy.legal_moves(view) if isinstance(move, Take)):
                real = rummy.seat_view(rummy.apply(game, game.turn, take), game.turn)
                unimportant = {"fresh": (), "idle_turns": 0}
                assert replace(view_after(view, take), **unimportant) == replace(
                    real, **unimportant
                )
                checked += 1
    assert checked > 100


def test_too_many_ways_are_refused():
    game = position("Hand 1: 2C 3C 4C 5C 6C 7C 8C", "Hand 2: KS", "Stock: 9C 4D", "1 draw")
    with pytest.raises(TooManyLayoutsError):
        layouts(rummy.seat_view(game, 1), most=20)
