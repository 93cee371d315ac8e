from django.urls import include, path

from . import views

evening_patterns = [
    path("", views.page, name="evening"),
    path("join/", views.join, name="evening-join"),
    path("settings/", views.settings, name="evening-settings"),
    path("check-in/", views.check_in, name="evening-check-in"),
    path("drop-out/", views.drop_out, name="evening-drop-out"),
    path("rounds/<int:number>/", views.seat_round, name="evening-seat-round"),
    path("finish/", views.finish, name="evening-finish"),
]

urlpatterns = [
    path("c/<slug:code>/evenings/new/", views.settings, name="new-evening"),
    path("c/<slug:code>/evenings/<int:evening_id>/", include(evening_patterns)),
    path("c/<slug:code>/games/<int:game_id>/switch/", views.switch, name="club-switch"),
    path("screen/<int:evening_id>/<slug:key>/", views.screen, name="evening-screen"),
    path("t/<slug:code>/evening/", views.evening_of_table, name="evening-of-table"),
]
