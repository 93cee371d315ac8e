"""A real SMTP server on loopback."""

import asyncio
import ssl
import subprocess
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

ACCEPT, NOT_NOW, NEVER, HANG = "250 OK", "451 Try again later", "550 No such user", None


class Mailbox(list):
    """The messages received. Set `at_rcpt` or `at_data` to have the server answer otherwise."""

    at_rcpt = at_data = ACCEPT

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return await _answer(self.at_rcpt)

    async def handle_DATA(self, server, session, envelope):
        if self.at_data == ACCEPT:
            message = message_from_bytes(envelope.content, policy=policy.default)
            message.recipients, message.came_over_tls = envelope.rcpt_tos, _is_tls(server)
            self.append(message)
        return await _answer(self.at_data)


@contextmanager
def smtp_server(port, **options):
    """Yields its Mailbox. The options are aiosmtpd's."""
    mailbox = Mailbox()
    controller = Controller(mailbox, hostname="127.0.0.1", port=port, **options)
    controller.start()
    try:
        yield mailbox
    finally:
        controller.stop()


def self_signed(folder):
    """A server's TLS context for 127.0.0.1, and the certificate for a client to trust."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    command = ["openssl", *request.split(), *names, "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)
    return context, certificate


async def _answer(reply):
    if reply is HANG:
        await asyncio.Event().wait()
    return reply


def _is_tls(server):
    return server.transport.get_extra_info("ssl_object") is not None
