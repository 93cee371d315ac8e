"""Caddy on loopback, with the installer's Caddyfile and certificates that it signs itself."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from tests.services import free_port, is_listening, wait_until

CADDY = shutil.which("caddy")


@contextmanager
def running_caddy(folder, caddyfile, **env):
    """Yields its port and its root certificate. It logs to caddy.log in the folder."""
    port, root = free_port(), folder / "caddy/pki/authorities/local/root.crt"
    (config := folder / "Caddyfile").write_text(
        "{\nadmin off\nlocal_certs\nskip_install_trust\ndefault_bind 127.0.0.1\n"
        f"auto_https disable_redirects\nhttp_port {free_port()}\nhttps_port {port}\n}}\n"
        f"import {caddyfile}\n"
    )
    env |= dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
    with (
        (folder / "caddy.log").open("w") as log,
        subprocess.Popen(
            [CADDY, "run", "--config", config], env=os.environ | env, stderr=log
        ) as caddy,
    ):
        try:
            wait_until(lambda: caddy.poll() is not None or (is_listening(port) and root.exists()))
            assert caddy.poll() is None, (folder / "caddy.log").read_text()
            yield port, root
        finally:
            caddy.terminate()
