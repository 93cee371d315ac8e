"""Replays of the largest record that is allowed."""

from functools import cache
from statistics import median
from urllib.parse import urlsplit

from games.replay.services import MAX_ROUND_MOVES, MAX_ROUNDS
from games.rummy.record import write_record
from games.tables import history
from tests.long_records import long_record

from .copies import ordinary_game
from .rig import Figure, cpu_a_page

SWAP = {"HX-Request": "true"}


@cache
def largest_record(scale):
    """The most rounds, the last as long as a round may be, and 10,000 moves in all."""
    return long_record(*[90] * (scale(MAX_ROUNDS) - 1), MAX_ROUND_MOVES)


def upload(server, record):
    return urlsplit(server.post("/study/", "", record=record).url).path


async def step_against_ordinary(server, scale):
    """The last steps of each, in which the most has gone before."""
    ordinary = history.build_record(ordinary_game())
    ends = [
        (upload(server, largest_record(scale)), scale(MAX_ROUNDS), MAX_ROUND_MOVES),
        (
            upload(server, write_record(ordinary)),
            len(ordinary.rounds),
            len(ordinary.rounds[-1].moves),
        ),
    ]

    def cpu_a_step(path, round_number, last, back):
        step = f"{path}?round={round_number}&at={last - back}&as=0"
        return cpu_a_page(server.process, server.port, step, "", scale(5), headers=SWAP)

    pairs = [[cpu_a_step(*end, back) for end in ends] for back in range(1, 1 + scale(20))]
    ratio = median(largest / usual for largest, usual in pairs)
    yield Figure("a replay step at the limits against one in an ordinary game", ratio, 2, "×")
