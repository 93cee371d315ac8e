from django.urls import include, path

from . import views

past_patterns = [
    path("", views.old_games, name="past-games"),
    path("preview/", views.preview, name="past-preview"),
    path("take-back/", views.take_back, name="past-take-back"),
    path("seasons/", views.season_page, name="past-seasons"),
    path("seasons/<int:season_id>/", views.season_page, name="past-season"),
    path("seasons/<int:season_id>/remove/", views.remove_season, name="past-remove-season"),
    path("champions/", views.champions, name="past-champions"),
    path("champions/remove/", views.remove_champion, name="past-remove-champion"),
]

urlpatterns = [path("c/<slug:code>/past/", include(past_patterns))]
