"""A place carries its seats, its link joins nobody unasked, and an organiser can undo it."""

import pytest
from django.test import Client

from accounts.models import Relation
from games.clubs import league, members, playing, services
from games.evenings import services as evenings
from games.evenings.access import screen_key
from games.evenings.rendering import EveningPage
from games.models import Club, Handover, Member, Message
from games.tables import create, hosting
from games.tables.locking import locked_table
from tests import clubs, pages
from tests.factories import client_of, fresh, guest, open_connection

pytestmark = pytest.mark.django_db


def link_to(member):
    return f"/clubs/place/{Member.objects.get(pk=member.pk).key}/"


def play(*players, to_the_end=True):
    """The first one wins."""
    for member in players:
        table = playing.play_now(member)
        open_connection(member.user_id, table.pk)
    hosting.start_game(table.pk, players[0].user)
    return clubs.win_at_once(table) if to_the_end else fresh(table)


def tallies(club):
    return {row.member.name: row.tally[1:3] for row in league.current_league(club).rows}


def undo(organiser, place):
    url = f"/c/{place.club.code}/members/{place.pk}/"
    client = client_of(organiser.user)
    assert 'id="undo-handover"' in client.get(url).text
    client.post(f"{url}undo/", {"handover": place.handovers.latest("pk").pk})


def opens(client, table):
    """What a browser gets of a table: its seat, its chat and its replay."""
    page = client.get(table.get_absolute_url()).text
    has_replay = client.get(f"{table.get_absolute_url()}replay/").status_code == 200
    pages.post(client, table, "say", text=(line := f"line {Message.objects.count()}"))
    return pages.state(page)["seat"], Message.objects.filter(text=line).exists(), has_replay


@pytest.fixture
def orjan(family, club):
    orjan = members.join(club.pk, guest("Örjan"))
    clubs.on_paper({orjan: 500, family[0]: 100})
    return orjan


def test_another_member_who_opens_the_link_changes_nothing(family, club, orjan):
    bo, phone = family[1], client_of(orjan.user)
    page = phone.post(link_to(bo))
    assert "for <b>Bo</b>, and this browser plays as <b>Örjan</b>" in page.text
    assert "merged into it, with 1 result." in page.text
    assert (Member.objects.get(pk=bo.pk).user, tallies(club)["Örjan"]) == (bo.user, (1, 1))


def test_two_members_who_have_met_are_never_joined(family, club, orjan):
    bo = family[1]
    clubs.on_paper({bo: 500, orjan: 0})
    page = client_of(orjan.user).post(link_to(bo), {"same": orjan.user_id})
    assert ("so they are two people" in page.text, Handover.objects.count()) == (True, 0)


def test_an_organiser_undoes_a_wrong_merge(family, club, orjan):
    anna, bo, *_ = family
    his, hers = play(orjan, anna), play(anna, bo)
    before, phone = tallies(club), client_of(orjan.user)
    phone.post(link_to(bo), {"same": orjan.user_id})
    assert tallies(club) == {"Anna": (3, 1), "Bo": (3, 2)}
    assert (opens(phone, hers)[0], bo.user.awards.count()) == ("2", 0)
    undo(anna, bo)
    assert tallies(club) == before
    assert [seat.name for seat in fresh(his).seating] == ["Örjan", "Anna"]
    assert (opens(phone, his)[0], opens(phone, hers)[0]) == ("1", "")
    assert (opens(client_of(bo.user), hers)[0], bo.user.awards.count()) == ("2", 1)
    assert phone.get("/accounts/").context["player"].name == "Örjan"


def test_an_organiser_takes_the_place_back_from_a_stranger_in_the_middle_of_a_game(family, club):
    anna, bo, *_ = family
    table, stranger = play(anna, bo, to_the_end=False), Client()
    stranger.post(link_to(bo))
    undo(anna, bo)
    assert stranger.get(f"/c/{club.code}/league/").status_code == 403
    assert (opens(stranger, table)[:2], opens(client_of(bo.user), table)[:2]) == (
        ("", False),
        ("2", True),
    )


def test_two_members_can_share_one_browser(family, club, orjan):
    farmor, tablet = family[3], client_of(orjan.user)
    tablet.post(link_to(farmor), {"share": ""})
    assert tablet.get(f"/c/{club.code}/").context["member"] == farmor
    tablet.post(f"/accounts/guests/{orjan.user_id}/switch/")
    assert tablet.get(f"/c/{club.code}/").context["member"] == orjan


def test_old_seats_go_from_the_lost_phone_to_the_new(family):
    anna, bo, *_ = family
    table, lost, new = play(bo, anna), client_of(bo.user), Client()
    new.post(link_to(bo))
    assert (opens(lost, table), opens(new, table)) == (("", False, False), ("1", True, True))
    assert table.code in new.get("/me/").text


@pytest.mark.parametrize("is_over", [False, True])
def test_a_removed_member_loses_the_tables_their_chat_and_their_replays(family, is_over):
    anna, bo, maja, _ = family
    table, phone = play(anna, bo, maja, to_the_end=is_over), client_of(bo.user)
    assert opens(phone, table)[:2] == ("2", True)
    members.remove(anna, bo.pk)
    assert opens(phone, table) == ("", False, False)
    assert "line 0" not in phone.get(f"{table.get_absolute_url()}poll/").text
    assert table.code not in phone.get("/my-tables/").text
    assert is_over or fresh(table).seating[1].stand_in


def test_a_guest_who_left_comes_back_on_a_new_phone(family, club):
    anna, bo, *_ = family
    clubs.on_paper({bo: 500, anna: 100})
    members.leave(bo)
    organiser, url, phone = client_of(anna.user), f"/c/{club.code}/members/", Client()
    assert f"{url}{bo.pk}/" in organiser.get(url).text
    assert link_to(bo) in organiser.get(f"{url}{bo.pk}/").text
    phone.post(link_to(bo))
    assert phone.get(f"/c/{club.code}/").context["member"] == bo


@pytest.mark.parametrize("between", [1, 4])  # so that the two sit at one table, or at two
@pytest.mark.parametrize("is_dealt", [False, True])
def test_one_who_was_seated_twice_plays_as_himself(anna, between, is_dealt, monkeypatch):
    monkeypatch.setattr(evenings.SystemRandom, "sample", lambda self, ids, count: sorted(ids))
    everyone = clubs.club_of(anna, guest("Dan"), *clubs.guests(between), guest("Dan ny"))
    organiser, dan, *_, new = everyone
    evening = clubs.evening_of(organiser, everyone, rounds=1)
    game = evening.games.get(scores__member=new)
    number = game.scores.get(member=new).seat
    for one in evening.games.all():
        for seat in one.table.people:
            if seat.user != dan.user:
                open_connection(seat.user_id, one.table_id)
        if is_dealt:
            with locked_table(one.table_id) as table:
                create.fill_and_deal(table)
    phone = client_of(new.user)
    assert phone.post(link_to(dan), {"same": new.user_id}).status_code == 302

    seat = fresh(game.table).seating[number - 1]
    assert (seat.name, seat.user, seat.stand_in) == ("Dan", new.user, False)
    assert new.user.seats.count() == 1
    assert game.scores.get(seat=number).member == dan
    for one in evening.games.all():
        if not is_dealt:
            with locked_table(one.table_id) as table:
                create.fill_and_deal(table)
        clubs.play_last_turn(one.table)
    rows = {row.member.name: row for row in EveningPage(evening).standings}
    assert (rows["Dan ny"].score.points, rows["Dan ny"].has_dropped_out) == (0, True)
    assert rows["Dan"].score.points == (4 if between == 1 else 0)  # third of four, or of three
    assert (tallies(evening.club)["Dan"][0], "Dan ny" in tallies(evening.club)) == (1, False)


def test_a_block_does_not_split_the_open_table(family):
    anna, bo, *_ = family
    Relation.objects.create(user=anna.user, other=bo.user, kind="block")
    assert playing.play_now(anna) == playing.play_now(bo)


def test_renewing_the_clubs_link_spares_place_links_and_a_members_projector(anna):
    club = clubs.busy_club(anna)
    organiser, bo = club.members.order_by("pk")[:2]
    evening = club.evenings.get()
    place_link, screen = link_to(bo), f"/screen/{evening.pk}/{screen_key(evening)}/"
    assert "gets a new address" in client_of(anna).get(f"/c/{club.code}/settings/").text
    services.renew_link(organiser, club.code)
    assert Client().get(place_link).status_code == 200
    evening = Club.objects.get().evenings.get()
    assert client_of(bo.user).get(screen).url == f"/screen/{evening.pk}/{screen_key(evening)}/"
    assert "on the tournament" in Client().get(screen).text


def test_an_organiser_replaces_one_places_link(family, club):
    anna, bo, *_ = family
    old = link_to(bo)
    client_of(anna.user).post(f"/c/{club.code}/members/{bo.pk}/renew/", {"key": bo.key})
    assert (Client().get(old).status_code, Client().get(link_to(bo)).status_code) == (404, 200)
