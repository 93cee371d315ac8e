from django.urls import include, path

from . import community, daily, health, pages, replay, seating, setup, sheet, table
from .actions import ACTIONS

at_a_table = [
    path("", table.page, name="table"),
    path("record.txt", table.record),
    path("replay/", replay.of_table),
    path("qr.svg", seating.qr_code),
    path("settings/", setup.change_table),
    path("seat/<slug:key>/", seating.continue_here),
    path("join/", seating.join),
    path("leave/", seating.leave),
    path("rematch/", seating.rematch),
    path("claim/", seating.claim),
    *(path(f"{action}/", table.act, {"action": action}) for action in ACTIONS),
]

urlpatterns = [
    path("", setup.home, name="home"),
    path("play/", setup.play, name="play"),
    path("tables/", setup.new_table, name="new-table"),
    path("challenge/", setup.challenge, name="challenge"),
    path("my-tables/", setup.my_tables, name="my-tables"),
    path("learn/", setup.learn, name="learn"),
    path("forget-rules/", setup.forget_rules, name="forget-rules"),
    path("daily/", daily.page, name="daily"),
    path("study/", replay.study, name="new-study"),
    path("study/<slug:code>/", replay.of_study, name="study"),
    path("lobby/", community.lobby, name="lobby"),
    path("lobby/quick/", community.quick_game, name="quick-game"),
    path("friends/", community.friends, name="friends"),
    path("dismiss/", community.dismiss, name="dismiss"),
    path("top/", community.top, name="top"),
    path("me/", community.profile, name="me"),
    path("players/<str:name>/", community.profile, name="profile"),
    path("feedback/", community.feedback, name="feedback"),
    path("rules/", pages.rules, name="rules"),
    path("fair/", pages.plain("fair.html"), name="fair"),
    path("score-sheet/", sheet.start, name="score-sheet"),
    path("score-sheet/blank/", sheet.blank, name="blank-sheet"),
    path("score-sheet/<slug:code>/", sheet.page),
    path("privacy/", pages.plain("privacy.html"), name="privacy"),
    path("manifest.webmanifest", pages.manifest, name="manifest"),
    path("healthz", health.healthz, name="healthz"),
    path("t/<slug:code>/", include(at_a_table)),
]
