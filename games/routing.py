"""The sockets' routes. `{% socket_url %}` reverses them."""

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from .clubs.consumers import ClubConsumer
from .evenings.consumers import EveningConsumer, ScreenConsumer
from .lobby.consumers import LobbyConsumer
from .play.consumers import TableConsumer
from .scoresheet.consumers import SheetConsumer
from .sockets.consumers import RejectConsumer, SiteConsumer

urlpatterns = [
    path("ws/t/<slug:code>/", TableConsumer.as_asgi(), name="table"),
    path("ws/site/", SiteConsumer.as_asgi(), name="site"),
    path("ws/lobby/", LobbyConsumer.as_asgi(), name="lobby"),
    path("ws/score-sheet/<slug:code>/", SheetConsumer.as_asgi(), name="sheet"),
    path("ws/c/<slug:code>/", ClubConsumer.as_asgi(), name="club"),
    path("ws/c/<slug:code>/<int:evening_id>/", EveningConsumer.as_asgi(), name="evening"),
    path("ws/screen/<int:evening_id>/<slug:key>/", ScreenConsumer.as_asgi(), name="screen"),
]

websocket_application = CookieMiddleware(
    URLRouter([*urlpatterns, re_path("", RejectConsumer.as_asgi())])
)
