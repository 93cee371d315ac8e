"""The totals over a game, as the coordinates of a line for each player."""

from operator import sub
from typing import Any

from games.rummy import Game, SeatView

from .players import Players, as_sides

LEFT, RIGHT, TOP, BOTTOM = 34, 246, 10, 140
LABEL_HEIGHT = 11


def running_totals(game: Game | SeatView) -> list[tuple[int, ...]]:
    """Before the first round, and after each."""
    totals = [game.totals]
    for scores in reversed(game.results):
        totals.append(tuple(map(sub, totals[-1], scores)))
    return totals[::-1]


def build_graph(game: Game | SeatView, players: Players) -> dict[str, Any]:
    totals = running_totals(game)
    low, high = min(0, *map(min, totals)), max(game.rules.target, *map(max, totals))

    def x(rounds: int) -> int:
        return LEFT + (RIGHT - LEFT) * rounds // max(len(game.results), 1)

    def y(points: int) -> int:
        return BOTTOM - (BOTTOM - TOP) * (points - low) // (high - low)

    lines, label_y = [], TOP - LABEL_HEIGHT
    for player in sorted(as_sides(players), key=lambda player: -totals[-1][player.number - 1]):
        own = [row[player.number - 1] for row in totals]
        label_y = max(y(own[-1]), label_y + LABEL_HEIGHT)  # so that no label covers another
        lines.append(
            (player, " ".join(f"{x(n)},{y(points)}" for n, points in enumerate(own)), label_y)
        )
    return {
        "lines": lines,
        "levels": [(points, y(points)) for points in (0, game.rules.target)],
        "height": max(BOTTOM, label_y) + LABEL_HEIGHT,
    }
