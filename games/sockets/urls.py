from django.urls import path

from . import views

urlpatterns = [
    path("banner/", views.banner, name="banner"),
    path("dismiss/", views.dismiss, name="dismiss"),
]
