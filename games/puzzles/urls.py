from django.urls import path

from . import playing, views

urlpatterns = [
    path("puzzles/", views.next_puzzle, name="puzzles"),
    path("puzzles/choose/", views.choose_puzzles, name="choose-puzzles"),
    *playing.routes("puzzles/<int:number>/", views.puzzle, "puzzle"),
]
