from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

# Admins sign in where players do, behind the same limits on failed attempts.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "Spelbordet"

urlpatterns = [
    path("", include("games.views.urls")),
    path("accounts/", include("accounts.urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
]
handler404 = "games.views.errors.not_found"
handler500 = "games.views.errors.server_error"
