"""Many tables at once."""

import asyncio
import random
import time
from statistics import quantiles

from games import rummy
from games.models import MoveRow
from games.rummy.cards import DECK
from tests.server import workers_of

from .rig import Figure, close_all, cpu, gathered, megabytes, until_idle

EVERY, MAX_DELAY = 5.0, 100


async def keep_playing(party, every, is_over, delays):
    """A move at each beat. A browser pings only after 15 seconds without one."""
    due = time.monotonic() + random.uniform(0, every)
    while await party.come_to_a_move():
        await asyncio.wait([is_over], timeout=due - time.monotonic())
        if is_over.done():
            return
        delays.append(1000 * await party.move())
        due += every


async def delays_during(event, parties, every=EVERY):
    """In milliseconds, of the moves that are made while `event` is awaited."""
    delays, is_over = [], asyncio.ensure_future(event)
    await asyncio.gather(
        is_over, *(keep_playing(party, every, is_over, delays) for party in parties)
    )
    return delays


def slow(delays):
    """The 95th percentile."""
    return quantiles(delays, n=20, method="inclusive")[-1]


async def slow_delay(parties, every, seconds):
    delays = await delays_during(asyncio.sleep(seconds), parties, every)
    return slow(delays), len(delays)


async def crowd(servers, scale, label, has_targets):
    def figure(name, value, most, unit=""):
        return Figure(f"{label}: {name}", value, most if has_targets else None, unit)

    parties, seconds = await gathered(servers, scale(250)), scale(20)
    every = min(EVERY, seconds)
    await until_idle(servers[0])
    stored, spent = MoveRow.objects.count(), sum(cpu(server.process) for server in servers)
    delay, made = await slow_delay(parties, every, seconds)
    spent = sum(cpu(server.process) for server in servers) - spent
    yield figure(
        f"95% of moves at {len(parties)} tables are on all screens in", delay, MAX_DELAY, " ms"
    )
    yield figure("moves lost or doubled", abs(MoveRow.objects.count() - stored - made), 0)
    yield figure("server CPU a move, with the ticker", 1000 * spent / made, None, " ms")
    yield figure("memory", sum(megabytes(server.process.pid) for server in servers), 400, " MB")
    if has_targets:
        async for with_experts in _with_experts(servers, parties, scale, seconds, delay):
            yield with_experts
    await close_all(parties)


async def _with_experts(servers, parties, scale, seconds, calm_delay):
    against = await gathered(servers, scale(10), people=1, experts=1)
    await delays_during(asyncio.sleep(1), against[:1], 0.1)  # until the search is loaded
    (delay, _), _ = await asyncio.gather(
        slow_delay(parties, min(EVERY, seconds), seconds),
        delays_during(asyncio.sleep(seconds), against, 0.5),
    )
    yield Figure("95% of moves beside the experts are on all screens in", delay, unit=" ms")
    yield Figure(
        f"the same delay while {len(against)} tables play against experts",
        delay / calm_delay,
        2,
        "×",
    )
    yield Figure(
        "memory of the worker processes",
        sum(map(megabytes, workers_of(servers[0]))),
        unit=" MB",
    )
    await close_all(against)


async def memory_after_games(server, scale):
    """Two-seat games of one short round: both start past the target, with a stock of two."""

    async def play(count):
        for _ in range(count):
            cards = tuple(random.sample(DECK, 16))
            deal = rummy.Deal(1, (cards[:7], cards[7:14]), stock=cards[14:])
            [party] = await gathered([server], 1, people=2, rules="swedish", score=900, deal=deal)
            while await party.come_to_a_move():
                await party.move()
            await party.close()

    async def after(games):
        await asyncio.gather(*(play(max(1, games // 4)) for _ in range(4)))
        return megabytes(server.process.pid)

    filled = await after(scale(300))  # the caches are then full
    growth = await after(scale(1000)) - filled
    yield Figure(f"growth of memory over {scale(1000)} more games", growth, 5, " MB")


async def thirty_against_the_expert(server, scale):
    """They move half a second after their turn comes, so the expert is never idle."""
    parties = await gathered([server], scale(30), people=1, experts=1)
    already, started = len(server.log.read_text()), time.perf_counter()
    await delays_during(asyncio.sleep(max(5, scale(30))), parties, 0.5)
    seconds = time.perf_counter() - started
    made = MoveRow.objects.filter(table__in=[party.table for party in parties], seat=2).count()
    assert made
    cheaper = server.log.read_text()[already:].count("a cheaper level moves")
    yield Figure(f"moves by a cheaper level when {len(parties)} play the expert", cheaper, 0)
    yield Figure("seconds for each of the expert's moves then", seconds * len(parties) / made)
    await close_all(parties)
