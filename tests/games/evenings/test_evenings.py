from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import moderation, personal_data
from accounts.models import Measure
from games.clubs import members, results
from games.common.errors import ActionError
from games.evenings import services as evenings
from games.evenings.rendering import EveningPage
from games.models import Evening, Member, Outcome, SeatStatus, Status, Table
from games.scoresheet.services import fingerprint, strike_round, write_round
from games.sockets.notifications import render_notifications, users_with_notifications
from tests import clubs
from tests.factories import client_of, fresh, open_connection, tick
from tests.pages import notices

pytestmark = pytest.mark.django_db


@pytest.fixture
def seven(anna):
    return clubs.club_of(anna, *clubs.guests(6))


def post(member, evening, path, /, **fields):
    return client_of(member.user).post(f"{evening.get_absolute_url()}{path}/", fields, follow=True)


def change(organiser, game, action, **fields):
    url = f"/c/{game.club.code}/games/{game.pk}/{action}/"
    response = client_of(organiser.user).post(url, fields, follow=True)
    game.refresh_from_db()
    return response


def tables(evening, number=1):
    return list(evening.games.filter(round=number).order_by("number"))


def points(evening, game=None):
    rows = EveningPage(Evening.objects.get(pk=evening.pk)).standings
    found = {row.member: row.score.points for row in rows}
    return [found[score.member] for score in game.seating] if game else found


def arrive(game, count=4):
    for score in game.seating[:count]:
        open_connection(score.member.user_id, game.table_id)
    return tick(game.table)


def test_an_organiser_opens_one_evening_however_often_the_form_is_sent(seven):
    fields = {"name": "Julcupen", "rounds": 2, "deals": 4, "real_cards": "True"}
    for _ in range(2):
        response = client_of(seven[0].user).post(f"/c/{seven[0].club.code}/evenings/new/", fields)
    evening = Evening.objects.get()
    assert response.url == evening.get_absolute_url()
    assert (evening.rounds, evening.deals, evening.real_cards, evening.clock) == (2, 4, True, 60)


def test_players_check_in_by_the_link_or_are_ticked_in_and_four_are_needed(seven):
    anna, bo, cilla, *_ = seven
    evening = clubs.evening_of(anna, [], seated=False)
    stranger = Client()
    assert "Join and check in" in stranger.get(evening.get_absolute_url()).text
    stranger.post(f"{evening.get_absolute_url()}join/", {"name": "Ny"})
    for _ in range(2):
        post(bo, evening, "check-in")
    assert "Only an organiser" in notices(post(bo, evening, "check-in", ticked="", member=anna.pk))
    post(anna, evening, "check-in", ticked="", member=[bo.pk, cilla.pk])
    assert sorted(map(str, evening.entrants.all())) == ["Bo", "Cilla", "Ny"]
    assert "at least 4" in notices(post(anna, evening, "rounds/1"))


def test_the_sixty_fifth_is_refused(anna):
    everyone = clubs.club_of(anna, *(f"Spelare {n}" for n in range(64)))
    evening = clubs.evening_of(everyone[0], everyone[1:])
    with pytest.raises(ActionError, match="room for 64"):
        evenings.check_in(everyone[0], evening.pk, [everyone[0].pk])
    assert (evening.entrants.count(), evening.games.count()) == (64, 16)


def test_seating_twice_seats_one_round_and_calls_each_player_to_their_table(seven):
    evening = clubs.evening_of(seven[0], seven, seated=False)
    for _ in range(2):
        assert notices(post(seven[0], evening, "rounds/1")) == "Round 1 has begun."
    assert [len(game.seating) for game in evening.games.order_by("number")] == [4, 3]
    for game in tables(evening):
        for seat, score in zip(game.table.seating, game.seating, strict=True):
            user = score.member.user
            assert seat.user == user
            assert users_with_notifications({user.pk})
            assert game.table.get_absolute_url() in render_notifications(user)
            assert 'id="called"' not in client_of(user).get(game.table.get_absolute_url()).text
            assert "called" not in render_notifications(user)


def test_an_online_table_deals_when_all_have_come_and_ends_after_its_deals(seven):
    evening = clubs.evening_of(seven[0], seven, deals=2)
    game = tables(evening)[0]
    assert arrive(game, 3).status == Status.WAITING
    table = arrive(game)
    assert (table.status, table.clock) == (Status.PLAYING, 60)
    assert clubs.play_last_turn(table).status == Status.BETWEEN_ROUNDS
    assert clubs.play_last_turn(table).outcome == Outcome.PLAYED_OUT
    assert points(evening, game) == [12, 8, 4, 0]


def test_after_two_minutes_a_computer_plays_for_one_who_never_comes_and_earns_them_nothing(seven):
    evening = clubs.evening_of(seven[0], seven)
    game = tables(evening)[1]
    for score in game.seating[::2]:
        open_connection(score.member.user_id, game.table_id)
    late = timezone.now() - timedelta(minutes=2)
    Table.objects.update(moved_at=late, due_at=late)
    assert tick(game.table).seating[1].state == SeatStatus.ABSENT
    clubs.play_last_turn(game.table)
    assert points(evening, game) == [12, 0, 6]


def test_a_table_where_someone_has_no_phone_gets_a_sheet_that_anyone_there_can_keep(family):
    evening = clubs.evening_of(family[0], family, rounds=1)
    (game,) = tables(evening)
    client, url = client_of(family[1].user), game.sheet.get_absolute_url()
    client.post(f"{url}keep/")
    client.post(url, {"round": 1, "score1": 5, "score2": 50, "score3": 50, "score4": "−20"})
    assert points(evening, game) == [4, 10, 10, 0]
    assert f"{game.seating[1].member} and {game.seating[2].member} won!" in client.get(url).text
    assert Evening.objects.get().finished_at


def test_later_rounds_seat_by_standing_with_a_latecomer_and_without_a_drop_out(anna):
    everyone = clubs.club_of(anna, *clubs.guests(16))
    organiser, leaver, late = everyone[0], everyone[1], everyone[-1]
    evening = clubs.evening_of(organiser, everyone[:-1], real_cards=True)
    post(late, evening, "check-in")
    assert "still playing" in notices(post(organiser, evening, "rounds/2"))
    for game in tables(evening):
        clubs.write_down(game)
    post(leaver, evening, "drop-out")
    before = points(evening)
    post(organiser, evening, "rounds/2")
    seated = [score.member for game in tables(evening, 2) for score in game.seating]
    assert set(seated) == set(everyone) - {leaver}
    assert all(before[score.member] >= 8 for score in tables(evening, 2)[0].seating)
    assert (before[late], points(evening)[leaver]) == (0, before[leaver])


@pytest.mark.parametrize("how", ["drops out", "is removed", "is banned", "is erased"])
def test_a_computer_finishes_the_game_of_one_who_goes(seven, how):
    evening = clubs.evening_of(seven[0], seven)
    game = tables(evening)[0]
    arrive(game)
    score = next(score for score in game.seating[1:] if score.member != seven[0])
    {
        "drops out": lambda: post(score.member, evening, "drop-out"),
        "is removed": lambda: members.remove(seven[0], score.member_id),
        "is banned": lambda: moderation.sanction(score.member.user, Measure.BAN, "Rude", None),
        "is erased": lambda: personal_data.erase(score.member.user),
    }[how]()
    seat = fresh(game.table).seating[score.seat - 1]
    assert seat.stand_in or seat.level
    clubs.play_last_turn(game.table)
    assert points(evening, game) == [12, 8, 4, 0]
    evenings.seat_round(seven[0], evening.pk, 2, stops_games=True)
    assert [len(game.seating) for game in tables(evening, 2)] == [3, 3]


def test_the_organiser_moves_on_and_the_finished_deals_count(seven):
    evening = clubs.evening_of(seven[0], seven, deals=3)
    begun, stalled = tables(evening)
    clubs.play_last_turn(arrive(begun))
    arrive(stalled, 2)
    post(seven[0], evening, "rounds/2", stop="")
    assert (points(evening, begun), points(evening, stalled)) == ([12, 8, 4, 0], [6, 6, 0])
    assert fresh(begun.table).outcome == Outcome.STOPPED
    assert len(tables(evening, 2)) == 2


def test_a_table_goes_over_to_real_cards_with_its_deals_and_back_only_without(seven):
    evening = clubs.evening_of(seven[0], seven, deals=2)
    begun, new = tables(evening)
    table = clubs.play_last_turn(arrive(begun))
    for game in (begun, begun, new):
        change(seven[0], game, "switch", to="cards")
    assert begun.sheet.rounds == [list(table.game.results[0])]
    assert fresh(table).outcome == Outcome.TO_CARDS
    assert Member.objects.filter(called_to=begun).count() == 4
    assert "no deal is written" in notices(change(seven[0], begun, "switch", to="online"))
    change(seven[0], new, "switch", to="online")
    assert (new.sheet, arrive(new).status) == (None, Status.PLAYING)
    to_evening = client_of(seven[0].user).get(f"{table.get_absolute_url()}evening/")
    assert to_evening.url == evening.get_absolute_url()


def test_a_corrected_or_struck_result_changes_even_the_final_standings(family):
    evening = clubs.evening_of(family[0], family, rounds=1)
    (game,) = tables(evening)
    clubs.write_down(game)
    game.sheet.refresh_from_db()
    write_round(game.sheet.code, 1, [0, 10, 20, 30], fingerprint(game.sheet, 1))
    assert points(evening, game) == [0, 4, 8, 12]
    results.set_struck(family[0], game.pk, True)
    assert points(evening, game) == [6, 6, 6, 6]
    assert [len(rows) for _, rows in EveningPage(evening).podium] == [4]


def test_an_evening_ends_early_or_is_called_off_and_old_buttons_do_nothing(seven):
    anna = seven[0]
    post(anna, clubs.evening_of(anna, seven, seated=False), "finish")
    assert not Evening.objects.exists()
    evening = clubs.evening_of(anna, seven)
    for _ in range(2):
        assert notices(post(anna, evening, "finish")) == "This tournament is over."
    assert not Table.objects.exclude(status=Status.FINISHED).exists()
    assert not Member.objects.exclude(called_to=None).exists()
    for path in ("rounds/2", "check-in", "drop-out"):
        assert "is over" in notices(post(anna, evening, path))


def test_the_number_of_rounds_changes_while_the_evening_runs(family):
    evening = clubs.evening_of(family[0], family, rounds=3)
    clubs.write_down(tables(evening)[0])
    post(family[0], evening, "settings", name="Kort kväll", rounds=1)
    assert Evening.objects.get(name="Kort kväll").finished_at


def test_a_banned_member_cannot_be_ticked_in(seven):
    anna, bo, *_ = seven
    moderation.sanction(bo.user, Measure.BAN, "Rude", None)
    evening = clubs.evening_of(anna, [], seated=False)
    assert "Bo cannot play" in notices(post(anna, evening, "check-in", ticked="", member=bo.pk))
    assert not evening.entrants.exists()


def test_one_who_never_came_earns_nothing_by_a_move_to_real_cards(seven):
    evening = clubs.evening_of(seven[0], seven, deals=2)
    game = tables(evening)[1]
    clubs.play_last_turn(arrive(game))
    game.table.seats.filter(number=2).update(saw_deal=False)
    change(seven[0], game, "switch", to="cards")
    change(seven[0], game, "stop")
    assert points(evening, game) == [12, 0, 6]


def test_finished_deals_count_when_a_whole_table_drops_out(seven):
    evening = clubs.evening_of(seven[0], seven, deals=2)
    game = tables(evening)[1]
    clubs.play_last_turn(arrive(game))
    for score in game.seating:
        post(score.member, evening, "drop-out")
    assert points(evening, game) == [12, 6, 0]


def test_the_other_deals_count_when_one_is_crossed_out_afterwards(family):
    evening = clubs.evening_of(family[0], family, rounds=1, deals=2)
    (game,) = tables(evening)
    clubs.write_down(game)
    game.sheet.refresh_from_db()
    strike_round(game.sheet.code, 2, fingerprint(game.sheet, 2))
    assert points(evening, game) == [12, 8, 4, 0]
