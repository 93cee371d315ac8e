from django.urls import path

from . import views

urlpatterns = [
    path("play/", views.computer_game, name="play"),
    path("tables/", views.new_table, name="new-table"),
    path("t/<slug:code>/settings/", views.change_table, name="table-settings"),
    path("t/<slug:code>/put-away/", views.put_away, name="table-put-away"),
    path("challenge/", views.challenge, name="invite-friend"),
    path("forget-rules/", views.forget_rules, name="forget-rules"),
    path("my-tables/", views.my_tables, name="my-tables"),
    path("lobby/", views.lobby, name="lobby"),
    path("lobby/quick/", views.quick_game, name="quick-game"),
]
