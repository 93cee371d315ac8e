"""Many tables at once."""

import asyncio
import random
import time
from statistics import quantiles

from games.models import MoveRow

from .rig import Figure, Party, cpu, megabytes, workers_of

EVERY, HEARTBEAT, MAX_DELAY = 5.0, 15.0, 100


async def gathered(servers, count, **options):
    parties = [Party(**options) for _ in range(count)]
    for start in range(0, count, 10):
        await asyncio.gather(*(party.connect(servers) for party in parties[start : start + 10]))
    return parties


async def keep_playing(party, every, until, delays):
    """A move at each beat, and the pings that a browser sends."""
    due = time.monotonic() + random.uniform(0, every)
    ping_due = time.monotonic() + random.uniform(0, HEARTBEAT)
    while due < until and await party.come_to_a_move():
        if ping_due < due:
            await asyncio.sleep(ping_due - time.monotonic())
            await party.ping()
            ping_due += HEARTBEAT
        await asyncio.sleep(due - time.monotonic())
        delays.append(await party.move())
        due += every


async def slow_delay(parties, every, seconds):
    """The 95th percentile in milliseconds, and the number of moves."""
    delays, until = [], time.monotonic() + seconds
    await asyncio.gather(*(keep_playing(party, every, until, delays) for party in parties))
    return 1000 * quantiles(delays, n=20)[-1], len(delays)


async def crowd(servers, scale, label, has_targets):
    def figure(name, value, most, unit=""):
        return Figure(f"{label}: {name}", value, most if has_targets else None, unit)

    parties, seconds = await gathered(servers, scale(400)), max(EVERY, scale(20))
    stored, spent = MoveRow.objects.count(), sum(cpu(server.process) for server in servers)
    delay, made = await slow_delay(parties, EVERY, seconds)
    spent = sum(cpu(server.process) for server in servers) - spent
    yield figure(
        f"95% of moves at {len(parties)} tables are on all screens in", delay, MAX_DELAY, " ms"
    )
    yield figure("moves lost or doubled", abs(MoveRow.objects.count() - stored - made), 0)
    yield figure("server CPU a move, with pings and the ticker", 1000 * spent / made, None, " ms")
    yield figure("memory", sum(megabytes(server.process.pid) for server in servers), 400, " MB")
    if has_targets:
        async for with_experts in _with_experts(servers, parties, scale, seconds, delay):
            yield with_experts
    rate = held = len(parties) / EVERY
    for _ in range(scale(8) - 1):
        rate += 80
        if (await slow_delay(parties, len(parties) / rate, 6))[0] > MAX_DELAY:
            break
        held = rate
    yield figure("most moves a second that held 100 ms, in steps of 80", held, None)
    for party in parties:
        await party.close()


async def _with_experts(servers, parties, scale, seconds, calm_delay):
    against = await gathered(servers, scale(10), people=1, experts=1)
    await slow_delay(against[:1], 0.1, 1)  # the first answer waits for the search to be loaded
    (delay, _), _ = await asyncio.gather(
        slow_delay(parties, EVERY, seconds), slow_delay(against, 0.5, seconds)
    )
    yield Figure(
        f"the same delay while {len(against)} tables play against experts",
        delay / calm_delay,
        2,
        "×",
    )
    pid = servers[0].process.pid
    yield Figure("memory of the worker processes", sum(map(megabytes, workers_of(pid))), unit=" MB")
    for party in against:
        await party.close()


async def memory_after_games(server, scale):
    """Two-seat games that start near the target, and so last a round or two."""

    async def play(count):
        for _ in range(count):
            [party] = await gathered([server], 1, people=2, rules="swedish", score=499)
            while await party.come_to_a_move():
                await party.move()
            await party.close()

    async def after(games):
        await asyncio.gather(*(play(max(1, games // 4)) for _ in range(4)))
        return megabytes(server.process.pid)

    filled = await after(scale(400))  # until the caches of markup are full
    growth = await after(scale(1000)) - filled
    # The allocator hands memory back and forth by the megabyte.
    yield Figure(f"growth of memory over {scale(1000)} more games", growth, 1, " MB")
