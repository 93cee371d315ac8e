"""The sockets."""

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from .base import NoSocket
from .table import TableSocket

sockets = CookieMiddleware(
    URLRouter(
        [
            path("ws/t/<slug:code>/", TableSocket.as_asgi()),
            re_path("", NoSocket.as_asgi()),
        ]
    )
)
