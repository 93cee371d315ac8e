from games.sockets.layer import OneProcessLayer
from tests.sockets import run_async


def test_a_group_message_reaches_each_member_uncopied_and_leaves_nothing_behind():
    async def check():
        layer, message = OneProcessLayer(), {"type": "x"}
        channels = [await layer.new_channel() for _ in range(2)]
        for channel in channels:
            await layer.group_add("table", channel)
        await layer.group_send("table", message)
        assert await layer.receive(channels[0]) is message
        for channel in channels:  # the second closes without having read it
            await layer.group_discard("table", channel)
        assert (layer.queues, layer.groups) == ({}, {})

    run_async(check())


def test_a_socket_that_lags_behind_loses_no_message():
    async def check():
        layer = OneProcessLayer()
        for number in range(500):
            await layer.send("slow", {"number": number})
        assert [(await layer.receive("slow"))["number"] for _ in range(500)] == [*range(500)]

    run_async(check())
