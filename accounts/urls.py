from django.urls import path

from . import views

urlpatterns = [
    path("", views.overview, name="account"),
    path("name/", views.name, name="guest-name"),
    path("looks/", views.looks, name="looks"),
    path("language/", views.language, name="language"),
]
