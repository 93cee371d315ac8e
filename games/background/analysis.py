"""Slow work at the lowest priority: luck, reviews, and the computers' deal of the day."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from games.common.database import in_background_thread
from games.daily import services as daily
from games.replay import luck, reviews
from games.workers import pools, tasks

logger = logging.getLogger(__name__)
T = TypeVar("T")

BATCH_SIZE = 6
BATCHES_AT_A_TIME = 30  # enough for an ordinary game; a longer one takes turns with others
POLL_INTERVAL = 1.0
IDLE_TIMEOUT = 20.0  # after which the worker ends, and gives its memory back


async def run() -> None:
    is_starting, busy_at = True, time.monotonic()
    while True:
        try:
            if is_starting:
                await in_background_thread(reviews.release_leases)
                is_starting = False
            if any([await _score_daily_deal(), await _measure_luck(), await _review()]):
                busy_at = time.monotonic()
                continue
        except Exception as error:  # its lease runs out, and it is tried again
            logger.error("Work for the coach was put off: %s", type(error).__name__)
        if time.monotonic() - busy_at > IDLE_TIMEOUT:
            pools.analysis.stop()
        await asyncio.sleep(POLL_INTERVAL)


async def _in_worker(task: Callable[..., T], *args: Any) -> T:
    """Run a task. If its worker dies, a new one takes it over at once."""
    for _ in range(pools.TRIES - 1):
        try:
            return await pools.analysis.run(task, *args)
        except BrokenProcessPool:
            logger.warning("The coach's worker died, and its work is done again")
    return await pools.analysis.run(task, *args)


async def _score_daily_deal() -> bool:
    """Play one level, so that other work gets its turn. False if no deal was waiting."""
    if claimed := await in_background_thread(daily.claim_unscored):
        day, level = claimed
        deal = daily.build_deal(day)
        score = await _in_worker(
            tasks.play_against_expert, daily.SETUP.rules, deal, day.bot_seed, level
        )
        await in_background_thread(daily.save_computer_score, day.day, level, score)
    return bool(claimed)


async def _measure_luck() -> bool:
    """False if no game was waiting."""
    if claimed := await in_background_thread(luck.claim):
        table_id, record = claimed
        rounds = await _in_worker(tasks.measure_luck, record)
        await in_background_thread(luck.store, table_id, rounds)
    return bool(claimed)


async def _review() -> bool:
    """False if there was none to work on."""
    if not (claimed := await in_background_thread(reviews.claim)):
        return False
    review, record = claimed
    for _ in range(BATCHES_AT_A_TIME):
        verdicts, wanted = await _in_worker(
            tasks.judge_some, record, review.seat, len(review.verdicts), BATCH_SIZE
        )
        if not await in_background_thread(reviews.add_verdicts, review, verdicts, wanted):
            return True
        if len(review.verdicts) >= wanted:
            concluded = await _in_worker(tasks.conclude, record, review.seat, review.verdicts)
            await in_background_thread(reviews.finish, review, *concluded)
            return True
    await in_background_thread(reviews.put_last, review)
    return True
