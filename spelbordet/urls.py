from django.contrib import admin
from django.urls import include, path

from accounts.forms import AdminLoginForm

admin.site.login_form = AdminLoginForm
admin.site.site_header = admin.site.site_title = "Spelbordet"

urlpatterns = [
    path("", include("games.views.urls")),
    path("accounts/", include("accounts.urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
]
handler404 = "games.views.errors.not_found"
handler500 = "games.views.errors.server_error"
