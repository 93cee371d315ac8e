from django.urls import path

from . import views

urlpatterns = [
    path("friends/", views.friends, name="friends"),
    path("me/", views.profile, name="me"),
    path("players/<str:name>/", views.profile, name="profile"),
    path("feedback/", views.feedback, name="feedback"),
]
