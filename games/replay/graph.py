"""The totals over a game, as the coordinates of a line for each player."""

from typing import Any

from games.board.players import Players
from games.rummy import Game

LEFT, RIGHT, TOP, BOTTOM = 34, 246, 10, 140
LABEL_HEIGHT = 11


def build_graph(game: Game, players: Players) -> dict[str, Any]:
    totals = [game.opening_scores]
    for scores in game.results:
        totals.append(tuple(map(sum, zip(totals[-1], scores, strict=True))))
    low, high = min(0, *map(min, totals)), max(game.rules.target, *map(max, totals))

    def x(rounds: int) -> int:
        return LEFT + (RIGHT - LEFT) * rounds // max(len(game.results), 1)

    def y(points: int) -> int:
        return BOTTOM - (BOTTOM - TOP) * (points - low) // (high - low)

    lines, label_y = [], TOP - LABEL_HEIGHT
    for player in sorted(players, key=lambda player: -totals[-1][player.number - 1]):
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
