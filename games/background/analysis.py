"""Slow work at the lowest priority: reviews, and the expert's try at the deal of the day."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any, TypeVar

from games.common.database import in_background_thread
from games.daily import services as daily
from games.replay import reviews
from games.workers import pools, tasks

logger = logging.getLogger(__name__)
T = TypeVar("T")

BATCH_SIZE = 6
POLL_INTERVAL = 1.0


async def run() -> None:
    is_starting = True
    while True:
        try:
            if is_starting:
                await in_background_thread(reviews.release_leases)
                is_starting = False
            await _score_daily_deal()
            await _review()
        except Exception as error:  # its lease runs out, and it is tried again
            logger.error("Work for the coach was put off: %s", type(error).__name__)
        await asyncio.sleep(POLL_INTERVAL)


async def _score_daily_deal() -> None:
    if day := await in_background_thread(daily.claim_unscored):
        score = await _in_worker(
            tasks.play_expert_round, daily.SETUP.rules, daily.build_deal(day), day.bot_seed
        )
        await in_background_thread(daily.save_expert_score, day.day, score)


async def _review() -> None:
    if claimed := await in_background_thread(reviews.claim):
        review, decisions = claimed
        for start in range(0, len(decisions) or 1, BATCH_SIZE):
            verdicts = await _in_worker(tasks.judge_all, decisions[start : start + BATCH_SIZE])
            if not await in_background_thread(reviews.add_verdicts, review, verdicts):
                return


async def _in_worker(task: Callable[..., T], *args: Any) -> T:
    return await asyncio.wrap_future(pools.analysis.submit(task, *args))
