"""nginx on loopback, set up as docs/deploy.md says."""

import getpass
import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager

from tests.mail_server import self_signed
from tests.server import ROOT
from tests.services import free_port, is_listening, wait_until

NGINX = shutil.which("nginx", path=f"{os.defpath}:/usr/sbin:{os.environ['PATH']}")
DEPLOY = (ROOT / "docs/deploy.md").read_text()


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


@contextmanager
def documented_nginx(folder, upstream):
    """With only its addresses and files changed, and as few open files as systemd allows it."""
    port, plain_port, (_, certificate) = free_port(), free_port(), self_signed(folder)
    site = re.search(r"```nginx\n(.*?)```", DEPLOY, re.DOTALL)[1]
    for documented, here in [
        ("listen 443", f"listen 127.0.0.1:{port}"),
        ("listen 80;", f"listen 127.0.0.1:{plain_port};"),
        (r"listen \[::\]:443", f"listen [::1]:{port}" if has_ipv6() else "#"),
        (r"listen \[::\]:80;", f"listen [::1]:{plain_port};" if has_ipv6() else "#"),
        (r"\S+fullchain.pem", certificate),
        (r"\S+privkey.pem", folder / "key.pem"),
        ("127.0.0.1:8000", f"127.0.0.1:{upstream}"),
    ]:
        site = re.sub(documented, str(here), site)
    files = re.search(r"worker_rlimit_nofile \d+;", DEPLOY)[0]
    connections = re.search(r"worker_connections \d+;", DEPLOY)[0]
    temporary = "".join(
        f"{kind}_temp_path {folder};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; user {getpass.getuser()}; pid {folder}/pid; error_log {folder}/nginx.log; "
        f"{files} events {{ {connections} }} http {{ {temporary} {site} }}"
    )
    command = [NGINX, "-e", folder / "nginx.log", "-c", folder / "nginx.conf"]
    with subprocess.Popen(["prlimit", "--nofile=1024:", *command]) as nginx:
        try:
            wait_until(lambda: is_listening(port) or nginx.poll() is not None)
            yield port, ssl.create_default_context(cafile=certificate)
        finally:
            nginx.terminate()
