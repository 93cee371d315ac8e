from django.urls import include, path

from games.pages.public import PUBLIC_PAGES

FEATURES = (
    *("pages", "lobby", "play", "replay", "daily", "puzzles"),
    *("scoresheet", "leaderboards", "social", "clubs", "sockets"),
)

urlpatterns = [path("", include(f"games.{feature}.urls")) for feature in FEATURES]

public_patterns = [
    route
    for feature in urlpatterns
    for route in feature.url_patterns
    if getattr(route, "name", None) in PUBLIC_PAGES
]
