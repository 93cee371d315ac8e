"""Slow work for the least urgent worker: reviews, and the expert's try at the deal of the day."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any, TypeVar

from . import worker
from .database import in_background
from .services import daily, reviews, thinking

logger = logging.getLogger(__name__)
T = TypeVar("T")

AT_A_TIME = 6
IDLE = 1.0


async def run() -> None:
    is_new = True
    while True:
        try:
            if is_new:
                await in_background(reviews.release)
                is_new = False
            await _score_the_day()
            await _review()
        except Exception as error:  # its lease runs out, and it is tried again
            logger.error("Work for the coach was put off: %s", type(error).__name__)
        await asyncio.sleep(IDLE)


async def _score_the_day() -> None:
    if day := await in_background(daily.claim_unscored):
        score = await _in_worker(
            worker.expert_round, daily.SETUP.rules, daily.deal_of(day), day.bot_seed
        )
        await in_background(daily.note_expert_score, day.day, score)


async def _review() -> None:
    if claimed := await in_background(reviews.claim):
        review, decisions = claimed
        for start in range(0, len(decisions) or 1, AT_A_TIME):
            verdicts = await _in_worker(worker.judge_all, decisions[start : start + AT_A_TIME])
            if not await in_background(reviews.add, review, verdicts):
                return


async def _in_worker(task: Callable[..., T], *args: Any) -> T:
    return await asyncio.wrap_future(thinking.unhurried.submit(task, *args))
