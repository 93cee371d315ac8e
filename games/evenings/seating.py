"""Who sits with whom at an evening. A pure function of the standings and the earlier tables.

The tables are filled from the top of the standings. Players with equal points are a score group,
and may take each other's seats. If no such seating is free of repeated meetings, a player may
also move one table up or down.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, permutations
from random import Random

SEARCH_STEPS, SWAP_TRIES = 100_000, 1500
REPEAT_COST = 100  # against 1 for sitting outside one's score group

Seating = list[list[int]]


def table_sizes(players: int) -> list[int]:
    """As many fours as possible, and threes for the rest. Only two or five need a table of two."""
    if players <= 5:
        return [3, 2] if players == 5 else [players]
    threes = -players % 4
    return [4] * ((players - 3 * threes) // 4) + [3] * threes


def seat(points: Mapping[int, int], earlier: Iterable[Sequence[int]]) -> Seating:
    """`points` has each player's, with equals in the order of their standing."""
    players = sorted(points, key=lambda player: -points[player])
    rank_of = {player: rank for rank, player in enumerate(players)}
    meetings = [[0] * len(players) for _ in players]
    for table in earlier:
        for a, b in permutations([rank_of[player] for player in table if player in rank_of], 2):
            meetings[a][b] += 1
    groups = [points[player] for player in players]
    table_of = [n for n, size in enumerate(table_sizes(len(players))) for _ in range(size)]
    tables = (
        _without_repeats(groups, table_of, meetings) or _Swaps(groups, table_of, meetings).run()
    )
    return [[players[rank] for rank in sorted(table)] for table in tables]


def _without_repeats(groups: list[int], table_of: list[int], meetings: list[list[int]]) -> Seating:
    """Tries the seatings within the score groups, seat by seat. Empty if it finds none."""
    equals = [[rank for rank, other in enumerate(groups) if other == group] for group in groups]
    tables: Seating = [[] for _ in range(table_of[-1] + 1)]
    dead_ends: set[frozenset[int]] = set()
    steps = 0

    def fill(seated: frozenset[int]) -> bool:
        nonlocal steps
        if len(seated) == len(groups):
            return True
        table = tables[table_of[len(seated)]]
        if steps > SEARCH_STEPS or (not table and seated in dead_ends):
            return False
        last = max(table, default=-1)  # the order around a table makes no difference
        for rank in equals[len(seated)]:
            steps += 1
            if rank > last and rank not in seated and not any(meetings[rank][n] for n in table):
                table.append(rank)
                if fill(seated | {rank}):
                    return True
                table.pop()
        if not table:
            dead_ends.add(seated)
        return False

    return tables if fill(frozenset()) else []


class _Swaps:
    """Lets pairs of players change seats, for as few repeated meetings as it can find."""

    def __init__(self, groups: list[int], table_of: list[int], meetings: list[list[int]]) -> None:
        self.table_of, self.meetings, self.ranks = list(table_of), meetings, range(len(groups))
        numbers = range(table_of[-1] + 1)
        self.tables = [[rank for rank in self.ranks if table_of[rank] == n] for n in numbers]
        homes = [{table_of[rank] for rank in self.ranks if groups[rank] == g} for g in groups]
        self.distance = [[min(abs(n - own) for own in home) for n in numbers] for home in homes]

    def run(self) -> Seating:
        chance = Random(0)
        for _ in range(SWAP_TRIES):  # swaps that gain nothing may open the way for one that does
            repeating = [a for a in self.ranks if self._repeats(a, self.table_of[a])]
            if not repeating:
                break
            a = chance.choice(repeating)
            loss, _tie, b = min((self._loss(a, b), chance.random(), b) for b in self.ranks)
            if loss < REPEAT_COST / 2:
                self._swap(a, b)
        while pair := next((p for p in combinations(self.ranks, 2) if self._loss(*p) < 0), None):
            self._swap(*pair)
        return self.tables

    def _repeats(self, rank: int, number: int) -> int:
        return sum(self.meetings[rank][other] for other in self.tables[number])

    def _loss(self, a: int, b: int) -> float:
        here, there = self.table_of[a], self.table_of[b]
        if here == there or self.distance[a][there] > 1 or self.distance[b][here] > 1:
            return float("inf")
        before = self._cost(a, here) + self._cost(b, there)
        after = self._cost(a, there) + self._cost(b, here) - 2 * REPEAT_COST * self.meetings[a][b]
        return after - before

    def _cost(self, rank: int, number: int) -> int:
        return REPEAT_COST * self._repeats(rank, number) + self.distance[rank][number]

    def _swap(self, a: int, b: int) -> None:
        here, there = self.table_of[a], self.table_of[b]
        self.tables[here][self.tables[here].index(a)] = b
        self.tables[there][self.tables[there].index(b)] = a
        self.table_of[a], self.table_of[b] = there, here
