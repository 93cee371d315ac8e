from django.urls import path

from . import views

urlpatterns = [
    path("c/<slug:code>/records/", views.records, name="club-records"),
    path("c/<slug:code>/members/<int:member_id>/", views.member_page, name="club-member"),
    path("c/<slug:code>/league/luck/", views.luck_page, name="club-luck"),
    path("c/<slug:code>/year/<int:year>/", views.year_page, name="club-year"),
]
