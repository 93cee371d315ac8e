"""Whole games between computer players, on duplicate deals, through the real engine."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from statistics import NormalDist, fmean, variance
from typing import NamedTuple

from games import rummy
from games.rummy import Game, Move, Rules, SeatView
from games.rummy.legal import calls
from games.rummy.shuffle import deal_from

from .levels import choose

Chooser = Callable[[SeatView, str, int], Move | None]

Z_95 = NormalDist().inv_cdf(0.975)


class GameScore(NamedTuple):
    """One game. Players count from 0 in the order that they were entered, wherever they sat."""

    winners: tuple[int, ...]  # two, if they are partners
    totals: tuple[int, ...]
    rounds: int


class MatchSummary(NamedTuple):
    wins: int
    games: int
    low: float  # the 95% interval of the share of games won
    high: float
    points_a_round: float


def play_round(game: Game, levels: Sequence[str], rng: Random, ask: Chooser = choose) -> Game:
    while not game.round_over:
        for seat in _seats_to_ask(game):
            move = ask(rummy.seat_view(game, seat), levels[seat - 1], rng.getrandbits(32))
            if move:
                game = rummy.apply(game, seat, move)
                break
    return game


def play_game(
    rules: Rules,
    levels: Sequence[str],
    seed: str,
    ask: Chooser = choose,
    head_starts: Sequence[int] = (),
) -> Game:
    """The seed alone decides each round's deal, whoever sits where."""
    dealer, rng = Random(f"deals {seed}"), Random(f"moves {seed}")
    game = Game(rules, tuple(head_starts or [0] * len(levels)))
    while not game.winner:
        deck = list(rules.deck(game.seats))
        dealer.shuffle(deck)
        deal = deal_from(game, tuple(deck), game.after(game.starter))
        game = play_round(rummy.open_round(game, deal), levels, rng, ask)
    return game


def rotations(levels: Sequence[str]) -> int:
    """Count the seatings that differ, such as two for `6 5 6 5`. Equals try every seat."""
    seatings = {(*levels[shift:], *levels[:shift]) for shift in range(len(levels))}
    return len(seatings) if len(seatings) > 1 else len(levels)


def play_duplicate(
    rules: Rules, levels: Sequence[str], seed: str, ask: Chooser = choose
) -> list[GameScore]:
    """The same deals once for each rotation of the players round the table."""
    seats, outcomes = len(levels), []
    for shift in range(rotations(levels)):
        game = play_game(rules, [*levels[shift:], *levels[:shift]], seed, ask)
        assert game.winner
        totals = tuple(game.totals[player - shift] for player in range(seats))
        winners = tuple((seat - 1 + shift) % seats for seat in rules.side_of(game.winner, seats))
        outcomes.append(GameScore(winners, totals, len(game.results)))
    return outcomes


def standing(duplicates: Sequence[Sequence[GameScore]], player: int) -> MatchSummary:
    games = [outcome for duplicate in duplicates for outcome in duplicate]
    shares = [fmean(player in game.winners for game in duplicate) for duplicate in duplicates]
    wins = sum(player in game.winners for game in games)
    points = sum(game.totals[player] for game in games) / sum(game.rounds for game in games)
    return MatchSummary(wins, len(games), *interval(shares, len(games)), points)


def interval(shares: Sequence[float], games: int) -> tuple[float, float]:
    """Wilson's interval. Games on the same deals count as fewer if they tend to end alike."""
    share, spread = fmean(shares), variance(shares) if len(shares) > 1 else 0
    trials = min(games, share * (1 - share) * len(shares) / spread) if spread else games
    pull = Z_95**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    reach = (pull * (share * (1 - share) + pull / 4)) ** 0.5 / (1 + pull)
    return max(0.0, centre - reach), min(1.0, centre + reach)


def _seats_to_ask(game: Game) -> Iterator[int]:
    """Those who might call the last discard, clockwise from its thrower; then the seat on turn."""
    if game.rules.rummy_call and game.thrower:
        seat = game.turn
        while seat != game.thrower:
            if calls(rummy.seat_view(game, seat)):
                yield seat
            seat = game.after(seat)
    yield game.turn
