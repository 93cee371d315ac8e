from django.urls import path

from . import study_views, views

urlpatterns = [
    path("t/<slug:code>/replay/", views.table_replay, name="table-replay"),
    path("t/<slug:code>/record.txt", views.record, name="table-record"),
    path("study/", study_views.new_study, name="new-study"),
    path("study/<slug:code>/", views.study_replay, name="study"),
]
