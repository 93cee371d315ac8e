"""Positions written as text, and random games, for tests."""

import random
from dataclasses import replace

from games import rummy
from games.rummy.record import read_record, replay
from games.rummy.rules import OPTIONS, PRESETS, resolve
from games.rummy.scoring import laid_points
from games.rummy.shuffle import Proof, next_deal


def position(*lines, rules="swedish"):
    played = replay(read_record("\n".join([f"Rules: {rules}", "Round 1", *lines])))
    assert played.refused is None, played.refused.illegal
    return played.game


def play(game, line):
    seat, move = line.split(" ", 1)
    return rummy.apply(game, int(seat), rummy.parse_move(move))


def refusal(game, line):
    try:
        play(game, line)
    except rummy.IllegalMove as illegal:
        return illegal.reason
    return None


def random_game(rng):
    """An undealt game under random options."""
    while True:
        chosen = rng.sample(sorted(OPTIONS), rng.randrange(len(OPTIONS)))
        options = {name: rng.choice(list(OPTIONS[name])) for name in chosen}
        rules, seats = resolve(rng.choice(list(PRESETS)), options), rng.randint(2, 8)
        if rules.can_deal(seats) and rules.can_seat(seats):
            return rummy.new_game(rules, seats)


def random_proof(game, rng):
    return Proof.of(rng.randbytes(32).hex(), ("",) * game.seats)


def random_move(game, rng):
    """A seat and its move. The kind is drawn first, so that rare kinds get their turn."""
    kinds = {}
    for seat in range(1, game.seats + 1):
        for move in rummy.legal_moves(rummy.seat_view(game, seat)):
            kinds.setdefault(type(move), []).append((seat, move))
    return rng.choice(rng.choice(list(kinds.values())))


def random_positions(seed):
    """Every position of one round of random play under random options, the last included."""
    rng = random.Random(seed)
    game = random_game(rng)
    game = rummy.open_round(game, next_deal(game, random_proof(game, rng)))
    yield game
    while not game.round_over:
        game = rummy.apply(game, *random_move(game, rng))
        yield game


def redealt(game, seat, rng):
    """The same game to `seat`, with the cards that it has not seen dealt anew."""
    seen = [[] for _ in game.hands]
    for other, move, taken, _gamble in game.history:
        seen[other - 1] += taken
        gone = [move.card] if isinstance(move, rummy.Discard) else getattr(move, "cards", ())
        for card in gone:
            if card.held in seen[other - 1]:
                seen[other - 1].remove(card.held)
    seen[seat - 1] = list(game.hands[seat - 1])
    unseen = list(game.stock)
    for hand, known in zip(game.hands, seen, strict=True):
        unseen += rummy.cards.without(hand, known)
    rng.shuffle(unseen)
    hands = tuple(
        (*known, *(unseen.pop() for _ in range(len(hand) - len(known))))
        for hand, known in zip(game.hands, seen, strict=True)
    )
    fresh = game.fresh if game.turn == seat else hands[game.turn - 1][-1:]
    return replace(game, hands=hands, stock=tuple(unseen), fresh=fresh)


def laid_by(game, seat):
    return laid_points(game.rules, game.melds, game.seats)[seat - 1]


def every_end_of_turn(game):
    """Each position that laying out can lead to with nothing owed, by playing every legal move."""
    seat, queue, seen = game.turn, [game], set()
    for now in queue:
        moves = [] if now.round_over else rummy.legal_moves(rummy.seat_view(now, seat))
        for move in moves:
            if isinstance(move, rummy.Lay | rummy.Add):
                after = rummy.apply(now, seat, move)
                if (key := (frozenset(after.melds), after.owed)) not in seen:
                    seen.add(key)
                    queue.append(after)
    return [now for now in queue if not now.owed]
