from django.urls import path

from . import views

urlpatterns = [
    path("score-sheet/", views.start, name="score-sheet"),
    path("score-sheet/blank/", views.blank, name="blank-sheet"),
    path("score-sheet/<slug:code>/", views.page, name="sheet"),
    path("score-sheet/<slug:code>/keep/", views.keep, name="keep-sheet"),
    path("score-sheet/<slug:code>/offer/", views.offer, name="offer-sheet"),
]
