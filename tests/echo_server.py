"""DaphneServer around a tiny application, which prints what happens to it."""

import asyncio
import gc
import json
import sys
import weakref

from spelbordet import daphne_server as daphne

stopping = asyncio.Event()


async def application(scope, receive, send):
    if scope["type"] == "websocket":
        await send({"type": "websocket.accept"})
        while (message := await receive())["type"] != "websocket.disconnect":
            for reply in json.loads(message.get("text", "[]")):
                text = reply["text"] * reply.get("times", 1)
                await send({"type": "websocket.send", **reply, "text": text})
        await send({"type": "websocket.send", "text": "too late"})
        print("sent to a closed socket")
        return
    print("request")
    await stopping.wait()
    await asyncio.sleep(0)
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body", "body": b"finished"})
    print("answered")


class EchoServer(daphne.DaphneServer):
    def on_start(self, host, port):
        print(port)

    def protocol_connected(self, protocol):
        super().protocol_connected(protocol)
        if isinstance(protocol, daphne.WebSocketProtocol):
            weakref.finalize(protocol, print, "freed a socket").atexit = False

    async def on_stopping(self):
        print("stopping")
        stopping.set()

    async def on_stopped(self):
        print("stopped")


if __name__ == "__main__":
    gc.disable()
    daphne.PING_INTERVAL = 1
    sys.exit(not EchoServer(application, "127.0.0.1", int(sys.argv[1]), ping_timeout=3).serve())
