from django.urls import include, path

from games import features
from games.pages.public import PUBLIC_PAGES

urlpatterns = [path("", include(urls)) for urls in features.import_all("urls")]

public_patterns = [
    route
    for feature in urlpatterns
    for route in feature.url_patterns
    if getattr(route, "name", None) in PUBLIC_PAGES
]
