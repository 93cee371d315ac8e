from django.urls import URLPattern, URLResolver, include, path

from .views import clubs, games, members, message_board, results

member_patterns = [
    path("mute/", message_board.mute, name="club-mute"),
    path("rename/", members.rename_member, name="club-rename-member"),
    path("role/", members.set_role, name="club-set-role"),
    path("remove/", members.remove_member, name="club-remove-member"),
    path("renew/", members.renew_place_link, name="club-renew-place"),
    path("undo/", members.undo_handover, name="club-undo-handover"),
    path("let-back/", members.let_back, name="club-let-back"),
]

club_patterns: list[URLPattern | URLResolver] = [
    path("", clubs.club, name="club"),
    path("join/", members.join, name="club-join"),
    path("leave/", members.leave, name="club-leave"),
    path("play/", games.play, name="club-play"),
    path("sheet/", games.new_sheet, name="club-sheet"),
    path("league/", results.league_page, name="club-league"),
    path("history/", results.history_page, name="club-history"),
    path("results.csv", results.results_csv, name="club-results"),
    path("results.xlsx", results.results_xlsx, name="club-workbook"),
    path("settings/", clubs.settings, name="club-settings"),
    path("renew/", clubs.renew_link, name="club-renew"),
    path("close/", clubs.close, name="club-close"),
    path("seasons/", clubs.start_season, name="club-start-season"),
    path("seasons/<int:season_id>/end/", clubs.end_season, name="club-end-season"),
    path("members/", members.member_list, name="club-members"),
    path("members/add/", members.add_member, name="club-add-member"),
    path("members/<int:member_id>/", include(member_patterns)),
    path("messages/", message_board.post, name="club-post"),
    path("messages/<int:message_id>/", message_board.message_page, name="club-message"),
    path("messages/<int:message_id>/remove/", message_board.remove, name="club-remove-message"),
    path("messages/<int:message_id>/report/", message_board.report, name="club-report"),
    path("games/<int:game_id>/strike/", games.strike, name="club-strike"),
    path("games/<int:game_id>/stop/", games.stop, name="club-stop"),
]

urlpatterns = [
    path("clubs/", clubs.clubs, name="clubs"),
    path("clubs/games/<int:game_id>/", games.game, name="club-game"),
    path("clubs/place/<slug:key>/", members.take_place, name="club-place"),
    path("c/<slug:code>/", include(club_patterns)),
    path("t/<slug:code>/club/", games.club_of_table, name="club-of-table"),
    path("t/<slug:code>/club/play/", games.play_from_table, name="club-play-from-table"),
]
