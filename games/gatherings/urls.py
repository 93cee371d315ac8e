from django.urls import path

from . import views

urlpatterns = [
    path("c/<slug:code>/next/", views.arrange, name="gathering-arrange"),
    path("c/<slug:code>/next/answer/", views.answer, name="gathering-answer"),
    path("c/<slug:code>/next/call-off/", views.call_off, name="gathering-call-off"),
    path("c/<slug:code>/next.ics", views.calendar, name="gathering-calendar"),
    path("clubs/next/<int:gathering_id>/", views.to_club, name="gathering"),
]
