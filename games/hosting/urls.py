from django.urls import path

from . import views

urlpatterns = [
    path("first-admin/<str:token>/", views.make_first_admin, name="first-admin"),
    path("admin/trial-mail/", views.send_trial_mail, name="trial-mail"),
]
