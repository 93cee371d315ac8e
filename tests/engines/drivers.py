"""Starts Debian's WebKit and Firefox, and sends them WebDriver commands. Playwright drives only its
own builds of the two."""

import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import Request

from tests.server import fetch
from tests.services import free_port, is_listening, wait_until

TIMEOUT = 60

FIREFOX_PREFERENCES = {
    "marionette.port": 0,
    # Firefox's own traffic, beyond what Marionette turns off.
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.provider.mozilla.updateURL": "",
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    # Whatever is left goes to a proxy that refuses it. Loopback never uses a proxy.
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
}


@contextmanager
def running(command, folder, **env):
    """A program with its home and its log in `folder`. It ends with all that it has started."""
    with (folder / "log").open("a") as log:
        process = subprocess.Popen(
            command,
            env={"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", **env},
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    try:
        yield process
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def wait_for_start(process, folder, is_up):
    def has_started():
        assert process.poll() is None, (folder / "log").read_text()
        return is_up()

    wait_until(has_started)


@contextmanager
def refusing_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


class WebKit:
    name, pointer = "webkit", "mouse"  # WebKitGTK's driver has no touch
    PATHS = {
        "Navigate": "url",
        "ExecuteScript": "execute/sync",
        "PerformActions": "actions",
        "SetWindowRect": "window/rect",
        "AddCookie": "cookie",
        "TakeScreenshot": "screenshot",
    }

    def __init__(self, port):
        self.url = f"http://127.0.0.1:{port}/session"
        self.url += "/" + self._request(self.url, {"capabilities": {}})["sessionId"]

    def send(self, command, **arguments):
        return self._request(f"{self.url}/{self.PATHS[command]}", arguments)

    def _request(self, url, arguments):
        body = json.dumps(arguments).encode() if arguments else None
        try:
            with fetch(Request(url, body), timeout=TIMEOUT) as response:
                return json.load(response)["value"]
        except HTTPError as error:
            raise AssertionError(error.read().decode()) from None


class Firefox:
    """Speaks Marionette, since Debian has no geckodriver."""

    name, pointer = "firefox", "touch"

    def __init__(self, stream):
        self.stream = stream
        self._receive()
        self.send("NewSession")

    def send(self, command, **arguments):
        if command == "TakeScreenshot":
            arguments["full"] = False
        message = json.dumps([0, 0, f"WebDriver:{command}", arguments]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        *_, error, result = self._receive()
        assert error is None, error
        return result.get("value")

    def _receive(self):
        length = b""
        while (byte := self.stream.read(1)) != b":":
            assert byte, "Firefox has gone"
            length += byte
        return json.loads(self.stream.read(int(length)))


@contextmanager
def webkit(folder):
    port = free_port()
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    with refusing_port() as refusing:
        proxy = f"http://127.0.0.1:{refusing}"
        env = {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": "127.0.0.1"}
        with running(command, folder, TMPDIR=str(folder), **env) as process:
            wait_for_start(process, folder, lambda: is_listening(port))
            yield WebKit(port)


@contextmanager
def firefox(folder):
    command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", folder]
    port_file = folder / "MarionetteActivePort"
    with refusing_port() as refusing:
        proxy = {"network.proxy.http_port": refusing, "network.proxy.ssl_port": refusing}
        (folder / "user.js").write_text(
            "".join(
                f'user_pref("{name}", {json.dumps(value)});\n'
                for name, value in (FIREFOX_PREFERENCES | proxy).items()
            )
        )
        # A release build heeds `services.settings.server` only with this variable.
        with running(command, folder, MOZ_REMOTE_SETTINGS_DEVTOOLS="1") as process:
            wait_for_start(process, folder, lambda: port_file.exists() and port_file.read_text())
            address = ("127.0.0.1", int(port_file.read_text()))
            with socket.create_connection(address, TIMEOUT) as link, link.makefile("rwb") as stream:
                yield Firefox(stream)
