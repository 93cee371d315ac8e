from django.urls import path

from . import views

urlpatterns = [
    path("dismiss/", views.dismiss, name="dismiss"),
]
