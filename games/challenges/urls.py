from django.urls import path

from . import views

urlpatterns = [
    path("challenges/", views.challenge_list, name="challenges"),
    path("challenges/<slug:code>/", views.page, name="challenge"),
    path("challenges/<slug:code>/<int:try_id>/", views.comparison, name="challenge-try"),
    path("t/<slug:code>/challenge/", views.of_table, name="challenge-of-table"),
    path("t/<slug:code>/challenge/new/", views.new, name="new-challenge"),
]
