"""Slow work at the lowest priority: reviews, and the expert's try at the deal of the day."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from games.common.database import in_background_thread
from games.daily import services as daily
from games.replay import reviews
from games.workers import pools, tasks

logger = logging.getLogger(__name__)
T = TypeVar("T")

BATCH_SIZE = 6
BATCHES_AT_A_TIME = 30  # enough for an ordinary game; a longer one takes turns with others
POLL_INTERVAL = 1.0


async def run() -> None:
    is_starting = True
    while True:
        try:
            if is_starting:
                await in_background_thread(reviews.release_leases)
                is_starting = False
            await _score_daily_deal()
            if await _review():
                continue
        except Exception as error:  # its lease runs out, and it is tried again
            logger.error("Work for the coach was put off: %s", type(error).__name__)
        await asyncio.sleep(POLL_INTERVAL)


async def _in_worker(task: Callable[..., T], *args: Any) -> T:
    """Run a task. If its worker dies, a new one takes it over at once."""
    for _ in range(pools.TRIES - 1):
        try:
            return await pools.analysis.run(task, *args)
        except BrokenProcessPool:
            logger.warning("The coach's worker died, and its work is done again")
    return await pools.analysis.run(task, *args)


async def _score_daily_deal() -> None:
    if day := await in_background_thread(daily.claim_unscored):
        score = await _in_worker(
            tasks.play_expert_round, daily.SETUP.rules, daily.build_deal(day), day.bot_seed
        )
        await in_background_thread(daily.save_expert_score, day.day, score)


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
            verdicts = await _in_worker(tasks.conclude, record, review.seat, review.verdicts)
            await in_background_thread(reviews.finish, review, verdicts)
            return True
    await in_background_thread(reviews.put_last, review)
    return True
