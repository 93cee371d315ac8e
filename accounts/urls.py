from django.urls import path

from . import guest_views, views

urlpatterns = [
    path("", views.overview, name="account"),
    path("name/", views.name, name="guest-name"),
    path("guests/<int:guest_id>/switch/", guest_views.switch, name="switch-guest"),
    path("guests/<int:guest_id>/merge/", guest_views.merge, name="merge-guest"),
    path("looks/", views.preferences, name="preferences"),
    path("language/", views.language, name="language"),
    path("relation/", views.relation, name="relation"),
    # In the place of allauth's `account_email_verification_sent`.
    path("confirm-email/", views.confirm_address, name="confirm-address"),
    path("turn-mail/", views.turn_mail, name="turn-mail"),
    path("stop-mail/<str:token>/", views.stop_mail, name="stop-mail"),
    path("export/", views.export, name="export"),
    path("erase/", views.erase, name="erase"),
]
