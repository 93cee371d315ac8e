from django.urls import path, re_path

from . import guest_views, views

urlpatterns = [
    path("", views.overview, name="account"),
    path("name/", views.name, name="guest-name"),
    path("guests/<int:guest_id>/switch/", guest_views.switch, name="switch-guest"),
    path("guests/<int:guest_id>/merge/", guest_views.merge, name="merge-guest"),
    path("looks/", views.preferences, name="preferences"),
    path("language/", views.language, name="language"),
    path("relation/", views.relation, name="relation"),
    # In the place of allauth's `account_email_verification_sent`, and of its next one.
    path("confirm-email/", views.confirm_address, name="confirm-address"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        views.ConfirmEmailView.as_view(),
        name="confirm-link",
    ),
    path("barred/", views.still_barred, name="still-barred"),
    path("turn-mail/", views.turn_mail, name="turn-mail"),
    path("stop-mail/<str:token>/", views.stop_mail, name="stop-mail"),
    path("export/", views.export, name="export"),
    path("erase/", views.erase, name="erase"),
]
