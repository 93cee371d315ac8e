from django.urls import include, path

urlpatterns = [
    path("", include("games.pages.urls")),
    path("", include("games.lobby.urls")),
    path("", include("games.play.urls")),
    path("", include("games.replay.urls")),
    path("", include("games.daily.urls")),
    path("", include("games.scoresheet.urls")),
    path("", include("games.leaderboards.urls")),
    path("", include("games.social.urls")),
    path("", include("games.sockets.urls")),
]
