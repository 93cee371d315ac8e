from django.urls import path

from games.puzzles.playing import routes

from . import habit_views, mistake_views, study_views, views

MISTAKE = "mistakes/<int:seat>/<int:number>/"
HABIT = "habits/<int:seat>/<slug:habit>/<int:number>/"

urlpatterns = [
    path("t/<slug:code>/replay/", views.table_replay, name="table-replay"),
    path("t/<slug:code>/record.txt", views.record, name="table-record"),
    path("study/", study_views.new_study, name="new-study"),
    path("study/<slug:code>/", views.study_replay, name="study"),
    *routes(f"t/<slug:code>/{MISTAKE}", mistake_views.table_mistake, "mistake"),
    *routes(f"study/<slug:code>/{MISTAKE}", mistake_views.study_mistake, "study-mistake"),
    path("habits/", habit_views.habits, name="habits"),
    *routes(f"t/<slug:code>/{HABIT}", habit_views.table_habit, "habit"),
    *routes(f"study/<slug:code>/{HABIT}", habit_views.study_habit, "study-habit"),
]
