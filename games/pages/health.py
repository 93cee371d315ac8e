import asyncio
import logging
from collections.abc import Callable

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from games.background import disk, periodic
from games.background.ticker import ticker
from games.models import Table

logger = logging.getLogger(__name__)

LAYER_TIMEOUT = 2

_spare_channels: list[str] = []  # on Redis a channel stays subscribed, so each is used again


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    if disk.is_full():  # which stops all the rest
        logger.error("The disk is full")
        return _answer(["the disk is full"])
    checks: dict[str, Callable[[], None]] = {
        "database": _database,
        "channel layer": async_to_sync(_layer),
        "ticker": _ticker,
    }
    failing = []
    for name, check in checks.items():
        try:
            check()
        except Exception as error:
            logger.error("The %s is not well: %s", name, type(error).__name__)
            failing.append(name)
    if "database" not in failing:
        failing += [f"{name} job" for name in periodic.stopped_jobs()]
    return _answer(failing)


def _answer(failing: list[str]) -> HttpResponse:
    text = f"failing: {', '.join(failing)}\n" if failing else "ok\n"
    return HttpResponse(text, content_type="text/plain", status=503 if failing else 200)


def _database() -> None:
    Table.objects.exists()


async def _layer() -> None:
    layer = get_channel_layer()
    async with asyncio.timeout(LAYER_TIMEOUT):
        channel = _spare_channels.pop() if _spare_channels else await layer.new_channel()
        await layer.send(channel, {"type": "health"})
        await layer.receive(channel)
    _spare_channels.append(channel)


def _ticker() -> None:
    if not ticker.is_alive:
        raise TimeoutError
