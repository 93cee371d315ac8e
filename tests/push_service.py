"""A stand-in for a push service, over HTTPS on loopback. It checks and decrypts each push.

It is written from RFC 8291 and 8292, and shares no code with the library that sends.
"""

import json
import re
import secrets
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from .mail_server import self_signed

HANG = 0


def encode(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def decode(text):
    return urlsafe_b64decode(f"{text}==")


def point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


class Device(list):
    """One subscription, and the notices that it has got. `answers` are for its next pushes."""

    def __init__(self, origin):
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.public = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.endpoint = f"{origin}/push/{secrets.token_urlsafe(24)}"
        self.keys = {"p256dh": encode(self.public), "auth": encode(self.secret)}
        self.answers, self.asked = [], 0

    @property
    def titles(self):
        return [notice["title"] for notice in self]

    def decrypt(self, body):
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self.key.exchange(ec.ECDH(), point(sender))
        info = b"WebPush: info\0" + self.public + sender
        material = HKDF(SHA256(), 32, self.secret, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        padded = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return json.loads(padded[:-1])


def check_signature(authorization, origin):
    """Returns the key that signed it."""
    token, key = re.fullmatch(r"vapid t=([\w.-]+), ?k=([\w-]+)", authorization).groups()
    signed, _, signature = token.rpartition(".")
    head, claims = (json.loads(decode(part)) for part in signed.split("."))
    halves = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
    point(decode(key)).verify(encode_dss_signature(*halves), signed.encode(), ec.ECDSA(SHA256()))
    assert (head["alg"], claims["aud"]) == ("ES256", origin)
    assert 0 < claims["exp"] - time.time() <= 86400
    assert re.match("mailto:.+@.|https://.", claims["sub"])
    return key


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        device = service.devices[service.origin + self.path]
        device.asked += 1
        status, headers = device.answers.pop(0) if device.answers else (201, {})
        if status == HANG:
            service.released.wait()
            status = 201
        if status == 201:
            assert self.headers["Content-Encoding"] == "aes128gcm"
            assert re.fullmatch(r"[\w-]{1,32}", self.headers["Topic"])
            assert len(body) <= 4096
            key = check_signature(self.headers["Authorization"], service.origin)
            more = {name.lower(): self.headers[name] for name in ("TTL", "Topic", "Authorization")}
            device.append({**device.decrypt(body), **more, "key": key})
        self.send_response(status)
        for name, value in {**headers, "Content-Length": "0"}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *details):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        context, certificate = self_signed(folder)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.host, self.devices, self.released = f"127.0.0.1:{self.server_port}", {}, Event()
        self.origin = f"https://{self.host}"
        self.env = {
            "SPELBORDET_PUSH_HOSTS": self.host,
            "REQUESTS_CA_BUNDLE": str(certificate),
            "no_proxy": "127.0.0.1",
        }

    def new_device(self):
        device = Device(self.origin)
        return self.devices.setdefault(device.endpoint, device)


@contextmanager
def running_push_service(folder):
    with PushService(folder) as service:
        Thread(target=service.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield service
        finally:
            service.released.set()
            service.shutdown()
