from django.urls import path

from . import views

urlpatterns = [
    path("notices/", views.notice_settings, name="notices"),
    path("notices/on/", views.subscribe, name="subscribe"),
    path("notices/off/", views.unsubscribe, name="unsubscribe"),
    path("notices/try/", views.try_out, name="try-notice"),
    path("notices/home-screen/", views.home_screen, name="home-screen"),
    path("notices/table/<int:table_id>/", views.open_table, name="notice-table"),
    path("service-worker.js", views.service_worker, name="service-worker"),
]
