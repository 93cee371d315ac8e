"""DaphneServer around a tiny application, which prints what happens to it."""

import asyncio
import sys

from games.internals.daphne import DaphneServer

stopping = asyncio.Event()


async def application(scope, receive, send):
    if scope["type"] == "websocket":
        await send({"type": "websocket.accept"})
        while (await receive())["type"] != "websocket.disconnect":
            pass
        await send({"type": "websocket.send", "text": "too late"})
        print("sent to a closed socket")
        return
    print("request")
    await stopping.wait()
    await asyncio.sleep(0)
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body", "body": b"finished"})
    print("answered")


class EchoServer(DaphneServer):
    def on_start(self, host, port):
        print(port)
        print("pings wait for traffic:", self.ws_factory.autoPingRestartOnAnyTraffic)

    async def on_stopping(self):
        print("stopping")
        stopping.set()

    async def on_stopped(self):
        print("stopped")


if __name__ == "__main__":
    sys.exit(not EchoServer(application, "127.0.0.1", int(sys.argv[1])).serve())
