"""A network between a browser and a server on loopback, which can be slow, cut or filtered."""

import asyncio
from contextlib import suppress
from threading import Thread


class Network:
    """Set `round_trip` (seconds) and `refuses_sockets` at any time."""

    def __init__(self, server):
        self.upstream, self.round_trip, self.refuses_sockets = server.port, 0, False
        self.is_cut, self.flowing, self.writers = False, asyncio.Event(), set()
        self.flowing.set()
        self.loop = asyncio.new_event_loop()
        self.thread = Thread(target=self.loop.run_forever)

    def __enter__(self):
        self.thread.start()
        self.listener = self._call(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *error):
        self._call(self._close())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()

    def cut(self):
        """Breaks every connection, and refuses new ones."""
        self.is_cut = True
        self.loop.call_soon_threadsafe(self._abort_all)

    def stall(self):
        """Holds all data back, to deliver it late."""
        self.loop.call_soon_threadsafe(self.flowing.clear)

    def mend(self):
        self.is_cut = False
        self.loop.call_soon_threadsafe(self.flowing.set)

    def _call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    def _abort_all(self):
        for writer in self.writers:
            writer.transport.abort()

    async def _close(self):
        self.listener.close()
        self._abort_all()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _connect(self, reader, writer):
        self.writers.add(writer)
        with suppress(OSError, asyncio.CancelledError):
            first = await reader.read(65536)
            if self.refuses_sockets and b"upgrade: websocket" in first.lower():
                writer.write(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
            elif not self.is_cut:
                answers, upstream = await asyncio.open_connection("127.0.0.1", self.upstream)
                self.writers.add(upstream)
                await asyncio.gather(
                    self._carry(reader, upstream, first), self._carry(answers, writer)
                )
        writer.close()

    async def _carry(self, reader, writer, data=None):
        queue = asyncio.Queue()

        async def deliver():
            while True:
                due, chunk = await queue.get()
                await asyncio.sleep(due - self.loop.time())
                await self.flowing.wait()
                if not chunk or writer.is_closing():
                    return writer.close()
                writer.write(chunk)

        delivery = asyncio.create_task(deliver())
        while data != b"":
            if data:
                queue.put_nowait((self.loop.time() + self.round_trip / 2, data))
            try:
                data = await reader.read(65536)
            except OSError:
                data = b""
        queue.put_nowait((self.loop.time(), b""))
        await delivery
