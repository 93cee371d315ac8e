from contextlib import suppress

import pytest
from django.test import Client

from accounts import guests, limits, moderation, personal_data
from accounts.models import Measure, Site
from games.clubs import league, members, playing, services
from games.common.errors import ActionError
from games.models import Club, Member
from tests import clubs
from tests.factories import account, client_of, fresh, guest
from tests.pages import notices

pytestmark = pytest.mark.django_db


def post(member, path, **fields):
    return client_of(member.user).post(f"/c/{member.club.code}/{path}/", fields, follow=True)


def names(club):
    return sorted(club.members.active().values_list("name", flat=True))


def place_link(member):
    return f"/clubs/place/{Member.objects.get(pk=member.pk).key}/"


def test_a_guest_starts_a_club_and_another_joins_by_the_public_routes():
    founder, cousin = Client(), Client()
    fields = {"club": " Familjen\u00a0 Berg ", "preset": "classic", "target": "300", "name": "Eva"}
    response = founder.post("/clubs/", fields)
    club = Club.objects.get()
    assert response.url == f"/c/{club.code}/"
    assert (club.name, club.rules.preset, club.rules.target) == ("Familjen Berg", "classic", 300)
    assert cousin.post(f"/c/{club.code}/join/", {"name": "Nils"}).url == response.url
    assert list(club.members.order_by("pk").values_list("name", "is_organiser")) == [
        ("Eva", True),
        ("Nils", False),
    ]


def test_the_form_sent_twice_starts_one_club(anna):
    client = client_of(anna)
    for _ in range(2):
        client.post("/clubs/", {"club": "Lunch", "form_key": "k"})
    assert Club.objects.count() == 1


@pytest.mark.parametrize(
    "fields", [{"club": " \u200b", "name": "Eva"}, {"club": "x" * 61, "name": "Eva"}, {"club": "A"}]
)
def test_a_club_needs_a_name_and_so_does_its_founder(fields):
    response = Client().post("/clubs/", fields)
    assert (response.status_code, Club.objects.count()) == (400, 0)
    assert "errorlist" in response.text


def test_joining_twice_gives_one_place(club):
    cousin = Client()
    for name in ("Nils", "Nils", "Nisse"):
        cousin.post(f"/c/{club.code}/join/", {"name": name})
    assert names(club) == ["Anna", "Bo", "Farmor", "Maja", "Nils"]


def test_a_guest_with_a_members_name_is_told_how_to_get_the_place_back(club):
    response = Client().post(f"/c/{club.code}/join/", {"name": " bo"})
    assert response.status_code == 400
    assert "ask an organiser for your place back" in notices(response)
    assert names(club) == ["Anna", "Bo", "Farmor", "Maja"]


def test_an_account_with_a_members_name_gets_a_number(club):
    assert members.join(club.pk, account("Farmor")).name == "Farmor 2"


def test_the_link_invites_guests_while_the_site_lets_in_invited_ones(club):
    Site(guests=False, invited_guests=True).save()
    Client().post(f"/c/{club.code}/join/", {"name": "Nils"})
    assert "Nils" in names(club)
    assert "/accounts/login/" in Client().post("/clubs/", {"club": "A", "name": "Eva"}).url


def test_a_lost_place_comes_back_with_its_results_and_its_seat(family, club):
    anna, bo, *_ = family
    clubs.on_paper({bo: 500, anna: 100})
    table, lost, phone = playing.play_now(bo), client_of(bo.user), Client()
    link = place_link(bo)
    assert link in client_of(anna.user).get(f"/c/{club.code}/members/{bo.pk}/").text
    assert "I am Bo" in phone.get(link).text
    assert Member.objects.get(pk=bo.pk).user == bo.user
    for _ in range(2):
        assert phone.post(link, {"form_key": "k"}).url == club.get_absolute_url()
    bo.refresh_from_db()
    assert (bo.user.pk, bo.user.name) == (phone.session["guest"], "Bo")
    assert fresh(table).seat_of(bo.user_id)
    assert league.current_league(club).leaders[0].member == bo
    assert lost.get(f"/c/{club.code}/league/").status_code == 403
    assert Client().post(link).status_code == 404


def test_a_place_made_meanwhile_is_merged_into_the_old_one(family, club):
    anna, bo, *_ = family
    again = members.join(club.pk, guest("Bosse"))
    for winner in (bo, again):
        clubs.on_paper({winner: 500, anna: 100})
    client_of(again.user).post(place_link(bo), {"same": again.user_id})
    assert names(club) == ["Anna", "Bo", "Farmor", "Maja"]
    assert league.current_league(club).leaders[0].tally[:3] == (bo.pk, 2, 2)


def test_an_accounts_place_cannot_be_given_away_nor_one_taken_by_an_organiser(family):
    anna, bo, maja, _ = family
    assert Client().post(place_link(maja)).status_code == 404
    assert "on their own phone" in client_of(anna.user).post(place_link(bo)).text
    assert Member.objects.get(pk=bo.pk).user == bo.user


def test_links_to_places_stop_working_when_an_organiser_loses_the_role(family):
    anna, bo, maja, _ = family
    members.set_organiser(anna, maja.pk, True)
    seen = place_link(bo)
    members.set_organiser(anna, maja.pk, False)
    assert Client().post(seen).status_code == 404


def test_a_removed_member_stays_out_until_let_back_and_keeps_their_results(family, club):
    anna, bo, *_ = family
    clubs.on_paper({bo: 500, anna: 100})
    table = playing.play_now(bo)
    playing.play_now(anna)
    post(anna, f"members/{bo.pk}/remove")
    assert not fresh(table).seat_of(bo.user_id)
    assert "removed you" in post(bo, "join", name="Bo").text
    assert names(club) == ["Anna", "Farmor", "Maja"]
    assert league.current_league(club).leaders[0].member == bo
    post(anna, f"members/{bo.pk}/let-back")
    assert "Bo" in names(club)


def test_one_who_left_comes_back_to_the_same_place(family, club):
    anna, bo, *_ = family
    clubs.on_paper({bo: 500, anna: 100})
    post(bo, "leave")
    assert "Bo" not in names(club)
    assert members.join(club.pk, bo.user) == bo


def test_the_last_organiser_cannot_go_until_the_role_is_shared(family, club):
    anna, bo, *_ = family
    for path in ("leave", f"members/{anna.pk}/role"):
        assert "someone else an organiser" in notices(post(anna, path))
    post(anna, f"members/{bo.pk}/role", organiser="on")
    post(anna, "leave")
    assert club.members.get(is_organiser=True) == bo


def test_a_renewed_link_lets_nobody_in_and_still_leads_members_home(family, club):
    anna, bo, *_ = family
    for _ in range(2):
        post(anna, "renew")
    assert club.old_codes.count() == 1
    new = Club.objects.get().code
    assert client_of(bo.user).get(f"/c/{club.code}/league/").url == f"/c/{new}/league/"
    for response in (Client().get(f"/c/{club.code}/"), Client().post(f"/c/{club.code}/join/")):
        assert response.status_code == 404
        assert "Ask a member for the new one" in response.text
        assert new not in response.text


def test_an_organiser_adds_and_renames_one_who_never_goes_online(family, club):
    anna, *_, farmor = family
    post(anna, "members/add", name="  Farfar ")
    assert "already called" in notices(post(anna, "members/add", name="farfar"))
    assert notices(post(anna, "members/add", name=""))
    post(anna, f"members/{farmor.pk}/rename", name="Astrid")
    assert names(club) == ["Anna", "Astrid", "Bo", "Farfar", "Maja"]


def test_a_place_follows_its_guest_to_a_new_name_and_into_an_account(family, club):
    anna, bo, *_ = family
    clubs.on_paper({bo: 500, anna: 100})
    guests.rename(bo.user, "Bosse")
    assert "Bosse" in names(club)
    guests.merge_guest(bo.user, heir := account("Bo Berg"))
    assert (club.members.get(user=heir), club.members.get(user=heir).name) == (bo, "Bo Berg")


def test_two_who_have_met_stay_two_in_the_results_when_they_turn_out_to_be_one(family, club):
    _, bo, maja, _ = family
    game = clubs.on_paper({bo: 500, maja: 100})
    guests.merge_guest(bo.user, maja.user)
    assert names(club) == ["Anna", "Farmor", "Maja"]
    assert set(game.scores.values_list("member", flat=True)) == {bo.pk, maja.pk}


def test_erasure_leaves_the_results_without_a_name_and_the_club_with_an_organiser(family, club):
    anna, bo, *_ = family
    game = clubs.on_paper({anna: 500, bo: 100})
    personal_data.erase(anna.user)
    assert club.members.get(is_organiser=True) == bo
    pages = [f"/c/{club.code}/{page}" for page in ("", "league/", "history/", "results.csv")]
    for url in [*pages, game.sheet.get_absolute_url()]:
        text = client_of(bo.user).get(url).text
        assert ("Anna" in text, "Former player" in text) == (False, True), url


def test_a_banned_organisers_club_gets_another(family, club):
    anna, bo, *_ = family
    moderation.sanction(anna.user, Measure.BAN, "Rude", None)
    assert Member.objects.get(pk=bo.pk).is_organiser


def test_sizes_have_limits(family, club, monkeypatch):
    monkeypatch.setattr(members, "MAX_MEMBERS", 4)
    monkeypatch.setattr(members, "MAX_CLUBS", 1)
    with pytest.raises(ActionError, match="room for 4 members"):
        members.join(club.pk, guest("Nils"))
    with pytest.raises(ActionError, match="1 clubs at most"):
        services.create_club(family[1].user, "Another", club.rules)


def test_clubs_actions_and_downloads_have_rate_limits(family, club):
    anna = family[0].user
    for limit, method, url in (
        (limits.CLUBS, "post", "/clubs/"),
        (limits.CLUB_EXPORTS, "get", f"/c/{club.code}/results.csv"),
        (limits.CLUB_ACTIONS, "post", f"/c/{club.code}/play/"),
    ):
        with suppress(limits.RateLimited):
            for _ in range(1000):
                limit.hit(anna.pk)
        assert getattr(client_of(anna), method)(url, {"club": "A"}).status_code == 429, url


def test_a_removed_member_who_never_goes_online_can_be_let_back(family, club):
    anna, *_, farmor = family
    clubs.on_paper({anna: 500, farmor: 100})
    assert f"members/{farmor.pk}/let-back/" in post(anna, f"members/{farmor.pk}/remove").text


def test_a_browser_that_loses_an_organisers_place_cannot_use_the_links_it_saw(family):
    anna, bo, _, farmor = family
    members.set_organiser(anna, bo.pk, True)
    seen = place_link(farmor)
    Client().post(place_link(bo))
    assert Client().post(seen).status_code == 404


def test_a_guest_plays_no_more_in_a_club_when_the_site_admits_no_guests(family, club):
    Site(guests=False, invited_guests=False).save()
    assert "/accounts/login/" in client_of(family[1].user).post(f"/c/{club.code}/play/").url
    assert not club.tables.exists()
