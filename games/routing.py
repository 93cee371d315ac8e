"""The sockets."""

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from .base import NoSocket
from .site import LobbySocket, SheetSocket, SiteSocket
from .table import TableSocket

sockets = CookieMiddleware(
    URLRouter(
        [
            path("ws/t/<slug:code>/", TableSocket.as_asgi()),
            path("ws/site/", SiteSocket.as_asgi()),
            path("ws/lobby/", LobbySocket.as_asgi()),
            path("ws/score-sheet/<slug:code>/", SheetSocket.as_asgi()),
            re_path("", NoSocket.as_asgi()),
        ]
    )
)
