import asyncio
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import AsyncMock

import pytest
from channels.generic.websocket import AsyncWebsocketConsumer

from games.internals.channels import DirectDispatchConsumer, OneProcessLayer


def run(coroutine):
    with ThreadPoolExecutor(1) as thread:  # a browser test may have left a loop in this one
        return thread.submit(asyncio.run, coroutine).result()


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
        assert (layer.channels, layer.groups) == ({}, {})

    run(check())


def test_a_full_channel_loses_its_oldest_message():
    async def check():
        layer = OneProcessLayer(capacity=2)
        for number in range(3):
            await layer.send("slow", {"number": number})
        assert [(await layer.receive("slow"))["number"] for _ in range(2)] == [1, 2]

    run(check())


@pytest.mark.parametrize(
    ("base", "closes"), [(DirectDispatchConsumer, 0), (AsyncWebsocketConsumer, 1)]
)
def test_a_message_is_dispatched_without_closing_connections(monkeypatch, base, closes):
    monkeypatch.setattr("channels.consumer.aclose_old_connections", close := AsyncMock())
    consumer = base()
    consumer.table_changed = AsyncMock()
    run(consumer.dispatch({"type": "table.changed"}))
    assert (consumer.table_changed.await_count, close.await_count) == (1, closes)


def test_a_consumer_gets_messages_from_both_sides_until_one_fails(monkeypatch):
    layer, seen = OneProcessLayer(), []
    monkeypatch.setattr("games.internals.channels.get_channel_layer", lambda: layer)

    class Consumer(DirectDispatchConsumer):
        async def connect(self):
            await layer.send(self.channel_name, {"type": "table.changed"})

        async def table_changed(self, message):
            seen.append(message["type"])
            self.has_news.set()

    async def check():
        consumer, messages = Consumer(), [{"type": "websocket.connect"}]
        consumer.has_news = asyncio.Event()

        async def receive():
            if messages:
                return messages.pop()
            await consumer.has_news.wait()
            raise ConnectionResetError

        with pytest.raises(ConnectionResetError):
            await consumer({}, receive, None)
        assert (seen, len(asyncio.all_tasks())) == (["table.changed"], 1)
        assert (layer.channels, layer.inboxes) == ({}, {})

    run(check())
