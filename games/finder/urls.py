from django.urls import path

from . import views

urlpatterns = [
    path("our-rules/", views.ask, name="find-rules"),
    path("our-rules/set/", views.rule_set, name="rule-set"),
]
