"""Promises that hold in every position of seeded random games under random options."""

import json
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, islice, product

import pytest

from games import rummy
from games.rummy import JOKER, Add, Call, Card, Discard, Draw, End, Lay, Take, seat_view
from games.rummy.cards import DECK, SUITS, parse_cards
from games.rummy.judge import can_pay, depth_of, refusal
from games.rummy.lays import Hand
from games.rummy.legal import lays
from games.rummy.melds import new_meld
from games.rummy.record import MoveLine, Record, RecordedRound, read_record, replay, write_record
from games.rummy.rules import OPTIONS, resolve
from games.rummy.scoring import hand_points
from games.rummy.shuffle import next_deal
from games.rummy.snapshot import dump_game, load_game

from .positions import laid_by, random_game, random_move, random_positions, random_proof, redealt

LONGEST_ROUND = 3000


@pytest.mark.parametrize("seed", range(60))
def test_cards_are_kept_a_move_is_always_there_and_the_round_ends(seed):
    for game in islice(random_positions(seed), LONGEST_ROUND):
        laid = [card.held for meld in game.melds for card in meld.cards]
        held = [card for hand in game.hands for card in hand]
        assert Counter([*laid, *held, *game.pile, *game.stock]) == Counter(
            game.rules.deck(game.seats)
        )
        own = rummy.legal_moves(seat_view(game, game.turn))
        assert game.round_over or any(not isinstance(move, Call) for move in own)
    assert game.round_over


KITCHEN = {"gamble": "50", "open_first": "on", "partners": "on"}
MIXES = [dict(some) for size in (1, 2, 3) for some in combinations(KITCHEN.items(), size)]


@pytest.mark.parametrize("mix", MIXES, ids=" ".join)
def test_the_kitchen_options_go_with_every_value_of_every_other(mix):
    rng, gambles = random.Random(0), Counter()
    for name in sorted(OPTIONS.keys() - KITCHEN.keys()):
        for value in OPTIONS[name]:
            rules = resolve("swedish", {name: value, **mix})
            game = rummy.new_game(rules, 4 if rules.can_deal(4) else 6)
            game = rummy.open_round(game, next_deal(game, random_proof(game, rng)))
            while not game.round_over:
                assert len(game.history) < LONGEST_ROUND
                seat, move = random_move(game, rng)
                has_melded, game = seat_view(game, seat).has_melded, rummy.apply(game, seat, move)
                if rules.open_first and isinstance(move, Take):
                    assert has_melded or game.kept
            own = [
                laid_by(game, seat) - hand_points(rules, hand) + (0 if hand else rules.out_bonus)
                for seat, hand in enumerate(game.hands, start=1)
            ]
            for event in game.history:
                own[event.seat - 1] -= 50 * (event.gamble == "lost")
                gambles[event.gamble] += 1
            opposite = own[game.seats // 2 :] + own[: game.seats // 2]
            expected = [a + b * rules.partners for a, b in zip(own, opposite, strict=True)]
            assert list(game.results[0]) == expected
    assert bool(gambles["won"] and gambles["lost"]) == ("gamble" in mix)


def namings(cards):
    """Every way to name the jokers among `cards` that has a chance."""
    suits = {card.suit for card in cards} | {""} if len(set(cards)) > 1 else {"", *SUITS}
    names = [Card(rank, suit, True) for rank in range(1, 14) for suit in suits]
    return product(*(names if card == JOKER else [card] for card in cards))


def conceivable_moves(view):
    yield from (Draw(), End(), Take())
    yield from (Take(card, depth) for depth, card in enumerate(reversed(view.pile), start=1))
    yield from map(Discard, view.hand + view.pile)
    numbers = range(1, len(view.melds) + 1)
    for card in view.pile[-2:]:
        yield from (Call(named, n) for (named,) in namings([card]) for n in numbers)
    for size in range(1, 5):
        for cards in set(combinations(view.hand, size)):
            naturals = [card for card in cards if card != JOKER]
            alike = min(len({c.rank for c in naturals}), len({c.suit for c in naturals})) <= 1
            if alike and size - len(naturals) <= 1:
                for named in namings(cards):
                    yield Lay(named)
                    yield from (Add(named, number) for number in numbers)


def essence(view, move):
    if isinstance(move, Take):
        return depth_of(view.pile, move)
    if isinstance(move, Lay | Add):
        return tuple(sorted(move.cards)), getattr(move, "meld", None)
    return move


@pytest.mark.parametrize("seed", range(100, 140))
def test_the_list_of_legal_moves_agrees_with_what_the_engine_accepts(seed):
    for game in islice(random_positions(seed), 0, None, 7):
        for seat in {game.turn, game.after(game.turn)}:
            view = seat_view(game, seat)
            moves = rummy.legal_moves(view)
            listed = {essence(view, move) for move in moves}
            assert len(listed) == len(moves)
            for move in moves:
                rummy.apply(game, seat, rummy.parse_move(str(move)))
            accepted = (move for move in conceivable_moves(view) if not refusal(view, move))
            assert {essence(view, move) for move in accepted} <= listed


@pytest.mark.parametrize("seed", range(200, 230))
def test_the_quick_check_of_a_debt_agrees_with_listing_every_lay(seed):
    for game in islice(random_positions(seed), 0, None, 5):
        cards, rules = game.hands[game.turn - 1], game.rules
        hand = Hand(rules, cards)
        shapes = list(hand.new_melds())
        if not rules.take_needs_meld:
            shapes += [shape for meld in game.melds for shape in hand.additions(meld)]
        most = len(cards) - rules.must_discard
        layable = {card.held for shape in shapes if len(shape) <= most for card in shape}
        assert {card for card in cards if can_pay(rules, cards, {card}, game.melds)} == layable


@pytest.mark.parametrize("seed", range(300, 320))
def test_a_record_replays_to_the_same_state(seed):
    rng = random.Random(seed)
    game = random_game(rng)
    rounds = []
    while len(rounds) < 3 and not game.winner:
        proof = random_proof(game, rng)
        deal = next_deal(game, proof)
        game, moves = rummy.open_round(game, deal), []
        while not game.round_over:
            moves.append(MoveLine(*random_move(game, rng)))
            game = rummy.apply(game, moves[-1].seat, moves[-1].move)
        rounds.append(RecordedRound(deal, tuple(moves), proof, len(rounds) + 1))
    record = Record(game.rules, ("",) * game.seats, game.opening_scores, tuple(rounds))
    played = replay(read_record(write_record(record)))
    assert (played.game, played.refused, played.fair) == (game, None, True)


@pytest.mark.parametrize("seed", range(400, 415))
def test_a_snapshot_holds_the_whole_game(seed):
    for game in random_positions(seed):
        assert load_game(json.loads(json.dumps(dump_game(game)))) == game


@pytest.mark.parametrize("seed", range(500, 520))
def test_redealing_the_unseen_cards_leaves_a_view_unchanged(seed):
    rng, changed = random.Random(seed), 0
    for game in random_positions(seed):
        if not game.round_over:
            seat = rng.randint(1, game.seats)
            other = redealt(game, seat, rng)
            changed += other.stock != game.stock
            assert seat_view(other, seat) == seat_view(game, seat)
            assert seat_view(other, None) == seat_view(game, None)
    assert changed


@pytest.mark.parametrize("seed", range(600, 612))
def test_with_jokers_and_a_debt_the_listed_lays_are_those_that_the_engine_accepts(seed):
    rng = random.Random(seed)
    hand = (*rng.sample(DECK * 2, rng.choice([6, 14, 24])), *[JOKER] * rng.randint(1, 4))
    switches = (
        f"{rule}={rng.choice(['on', 'off'])}" for rule in ("must_discard", "take_needs_meld")
    )
    rules = rummy.parse_rules(", ".join(["american", *switches]))
    melds = (new_meld(rules, 2, parse_cards("5H 6H 7H")),)
    for owed in ({hand[0]}, {hand[1], hand[2]}, {JOKER}):
        state = {"hands": (hand,) * 5, "melds": melds, "owed": frozenset(owed)}
        game = rummy.Game(rules, (0,) * 5, turn=1, step=rummy.Step.PLAY, **state)
        view = seat_view(game, 1)
        every = lays(replace(view, owed=frozenset()))
        assert list(lays(view)) == [move for move in every if not refusal(view, move)]
