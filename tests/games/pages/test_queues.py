import asyncio

from games.pages.queues import AT_A_TIME, QueueMiddleware
from tests.games.internals.test_channels import run


def test_a_crowd_in_one_queue_waits_its_turn_and_holds_up_no_move():
    crowds = {
        "pages": ("GET", "/rules/"),
        "forms": ("POST", "/accounts/login/"),
        "hints": ("POST", "/t/abc/hint/"),
        "replays": ("GET", "/t/abc/replay/"),
        "exports": ("GET", "/accounts/export/"),
    }

    async def check():
        started, has_moved = [], asyncio.Event()

        async def app(scope, receive, send):
            started.append(scope["path"])
            if scope["path"] == "/t/abc/move/":
                assert len(started) == 1 + sum(AT_A_TIME[name] for name in crowds)
                has_moved.set()
            await has_moved.wait()

        queues, requests = QueueMiddleware(app), [*crowds.values()] * 20
        requests.append(("POST", "/t/abc/move/"))
        served = (queues({"method": m, "path": path}, None, None) for m, path in requests)
        await asyncio.wait_for(asyncio.gather(*served), 30)
        assert len(started) == len(requests)

    run(check())
