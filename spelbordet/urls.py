from django.conf.urls.i18n import i18n_patterns
from django.contrib import admin
from django.urls import include, path

from games.pages.public import NAMESPACE
from games.urls import public_patterns

urlpatterns = [
    path("", include("games.urls")),
    path("accounts/", include("accounts.urls")),
    path("accounts/", include("allauth.account.urls")),
    path("admin/", admin.site.urls),
    *i18n_patterns(path("", include((public_patterns, NAMESPACE)))),
]
handler404 = "games.pages.errors.not_found"
handler500 = "games.pages.errors.server_error"
