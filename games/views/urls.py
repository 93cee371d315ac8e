from django.urls import path

from . import health, pages, setup, table
from .actions import ACTIONS

urlpatterns = [
    path("", setup.home, name="home"),
    path("play/", setup.play, name="play"),
    path("tables/", setup.new_table, name="new-table"),
    path("my-tables/", setup.my_tables, name="my-tables"),
    path("learn/", setup.learn, name="learn"),
    path("rules/", pages.rules, name="rules"),
    path("top/", pages.top, name="top"),
    path("manifest.webmanifest", pages.manifest, name="manifest"),
    path("healthz", health.healthz, name="healthz"),
    path("t/<slug:code>/", table.page, name="table"),
    path("t/<slug:code>/join/", table.join),
    path("t/<slug:code>/record.txt", table.record),
    *(path(f"t/<slug:code>/{action}/", table.act, {"action": action}) for action in ACTIONS),
]
