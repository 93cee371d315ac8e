import asyncio

import pytest

from games.pages.queues import OTHERS_AT_A_TIME, QueueMiddleware
from tests.sockets import run_async

CROWD = ["/rules/", "/accounts/login/", "/t/abc/hint/", "/t/abc/replay/", "/accounts/export/"]


@pytest.mark.parametrize("path", ["/t/abc/", "/t/abc/move/", "/t/abc/poll/", "/healthz"])
def test_a_crowd_of_other_requests_waits_its_turn_and_holds_up_no_play(path):
    async def check():
        started, has_played = [], asyncio.Event()

        async def app(scope, receive, send):
            started.append(scope["path"])
            if scope["path"] == path:
                assert len(started) == 1 + OTHERS_AT_A_TIME
                has_played.set()
            await has_played.wait()

        queues, paths = QueueMiddleware(app), [*CROWD * 20, path]
        await asyncio.wait_for(
            asyncio.gather(*(queues({"path": p}, None, None) for p in paths)), 30
        )
        assert len(started) == len(paths)

    run_async(check())
