"""The site's name and ports, and whether it answers through the proxy."""

import errno
import re
import socket
import ssl
import time
from base64 import b64encode
from contextlib import closing, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from ipaddress import ip_address
from pathlib import Path
from secrets import token_bytes

from spelbordet.hosts import own_addresses

from .system import InstallError

# Caddy signs for a name such as rummy.localhost by itself.
INTERNAL_ROOT = Path("/var/lib/caddy/.local/share/caddy/pki/authorities/local/root.crt")
TIMEOUT = 10


def clean_name(typed: str) -> str:
    """Take a name also as a browser shows it: `https://Räksmörgås.se/`."""
    name = re.sub(r"^https?://|\.?/?$", "", typed.strip().lower())
    with suppress(UnicodeError):
        name = name.encode("idna").decode()
    label = r"[a-z0-9]([a-z0-9-]*[a-z0-9])?"
    if not re.fullmatch(rf"({label}\.)+(?=[a-z]){label}|localhost", name):
        raise InstallError(f"“{typed}” is not a site's name. It looks like rummy.example.org.")
    return name


def require_name_here(name: str, *, is_forwarded: bool) -> None:
    try:
        found = {str(each[4][0]) for each in socket.getaddrinfo(name, 443, type=socket.SOCK_STREAM)}
    except socket.gaierror:
        raise InstallError(
            f"{name} does not point to any machine. Give it an A record with this machine's "
            "address, and try again when that has spread, which can take an hour."
        ) from None
    own = [address for address in own_addresses() if not ip_address(address).is_loopback]
    others = sorted(a for a in found if a not in own and not ip_address(a).is_loopback)
    if others and not is_forwarded:
        mine = [address for address in own if not ip_address(address).is_link_local]
        raise InstallError(
            f"{name} points to {', '.join(others)}, and not to this machine "
            f"({', '.join(mine) or 'which has no address'}). Change its A and AAAA records. "
            "If a router or your provider passes ports 80 and 443 on to here, add --forwarded."
        )


def require_free(port: int, host: str, advice: str) -> None:
    try:
        socket.create_server((host, port)).close()
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise InstallError(
            f"Port {port} is taken by another program, which `ss -ltnp` names. {advice}"
        ) from None


def is_healthy(port: int) -> bool:
    """Ask the site itself, and not through the proxy."""
    try:
        return _status(HTTPConnection("127.0.0.1", port, TIMEOUT), "/healthz", {}) == HTTPStatus.OK
    except (OSError, HTTPException):
        return False


def check_through_proxy(
    name: str, seconds: float, port: int = 443, root: Path = INTERNAL_ROOT
) -> None:
    """Fetch a page and open a socket as a browser does. The certificate may take a while."""
    deadline = time.monotonic() + seconds
    while fault := _fault_through_proxy(name, port, root):
        if time.monotonic() > deadline:
            raise InstallError(fault)
        time.sleep(0.5)


def _fault_through_proxy(name: str, port: int, root: Path) -> str:
    upgrade = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": b64encode(token_bytes(16)).decode(),
        "Origin": f"https://{name}",
    }
    try:
        if (status := _status(_to_proxy(name, port, root), "/rules/", {})) != HTTPStatus.OK:
            return f"The proxy answers for {name} with {status}. See `journalctl -u spelbordet`."
        status = _status(_to_proxy(name, port, root), "/ws/lobby/", upgrade)
    except ssl.SSLCertVerificationError as error:
        return f"Browsers will not trust the certificate for {name}: {error.verify_message}."
    except ssl.SSLError:
        return (
            f"There is no certificate for {name} yet. Ports 80 and 443 must be open to the "
            "internet, in every firewall on the way."
        )
    except (OSError, HTTPException):
        return f"No proxy answers for {name} on port {port}."
    if status != HTTPStatus.SWITCHING_PROTOCOLS:
        return f"Pages work at {name}, but a table's socket gets {status}."
    return ""


def _to_proxy(name: str, port: int, root: Path) -> HTTPConnection:
    """Connect on loopback, since many routers do not lead a machine back to itself."""
    tls = ssl.create_default_context()
    if root.exists():
        tls.load_verify_locations(root)
    connection = HTTPSConnection(name)
    plain = socket.create_connection(("127.0.0.1", port), TIMEOUT)
    connection.sock = tls.wrap_socket(plain, server_hostname=name)
    return connection


def _status(connection: HTTPConnection, path: str, headers: dict[str, str]) -> int:
    with closing(connection):
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status
