"""An organiser's button says what it will do and what it did, and a club's pages are true."""

from datetime import timedelta
from html.parser import HTMLParser

import pytest
from django.db import transaction
from django.urls import resolve, reverse
from django.utils import timezone

from games.clubs import members, places, playing, results, scoring
from games.clubs.records import records_of
from games.evenings import tables
from games.models import ClubSeason, Message
from games.past import seasons
from games.tables import hosting
from tests import clubs
from tests.factories import client_of, guest, open_connection
from tests.pages import notices, page
from tests.past import bring_in
from tests.routes import club_routes

pytestmark = pytest.mark.django_db

# What these change is the member's own affair, or a preview.
OWN = {"club-play", "club-sheet", "club-leave", "language", "dismiss", "past-games"}
OWN |= {"gathering-answer", "club-post"}


class Buttons(HTMLParser):
    """A page's submit buttons, each as its route, its address, its fields and its description."""

    def __init__(self, markup):
        super().__init__()
        self.found, self.ids, self.action = [], set(), None
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.ids.add(attrs.get("id"))
        if tag == "form":
            self.action = attrs.get("action")
        elif tag == "button" and attrs.get("type") != "button":
            url = (attrs.get("formaction") or self.action).partition("#")[0]
            is_own = attrs.get("id") in ("check-in", "drop-out") or attrs.get("form") == "dismiss"
            if not is_own and resolve(url).url_name not in OWN:
                fields = {attrs["name"]: attrs.get("value", "")} if "name" in attrs else {}
                self.found.append(
                    (resolve(url).url_name, url, fields, attrs.get("aria-describedby"))
                )


@pytest.fixture
def pages(anna):
    """Pages that between them have every organiser's button, and a member who can be ticked."""
    club = clubs.busy_club(anna)
    own, bo, cilla, _ = club.members.order_by("pk")
    members.add_offline(own, "Farmor")
    farmor = club.members.get(name="Farmor")
    members.remove(own, members.join(club.pk, guest("Nils")).pk)
    places.take_place(bo.key, guest())
    playing.start_sheet(own, [own.pk, cilla.pk])
    home = club.get_absolute_url()
    paths = ["", "history/", "settings/", "members/", *(f"members/{m.pk}/" for m in (bo, farmor))]
    bring_in(own, "2023-12-24 Anna 510, Farmor 20")
    seasons.set_champion(own, 1998, "Farmor")
    paths += ["next/", f"messages/{Message.objects.get().pk}/"]
    paths += ["past/", "past/champions/", f"past/seasons/{club.seasons.get().pk}/"]
    evening = club.evenings.get().get_absolute_url()
    return [*(home + path for path in paths), evening, f"{evening}settings/"], farmor


def test_each_button_of_an_organisers_says_what_it_will_do_and_what_it_did(anna, pages):
    (urls, farmor), client, buttons = pages, client_of(anna), {}
    for url in urls:
        parsed = Buttons(client.get(url).text)
        for route, action, fields, description in parsed.found:
            assert description in parsed.ids - {None}, route
            buttons[route] = action, fields
    posting = {name for name, url in club_routes(farmor.club) if client.get(url).status_code == 405}
    joining = {"club-join", "evening-join", "club-play-from-table", "keep-sheet"}
    assert posting - OWN - joining <= buttons.keys()
    typed = {"name": "Ny", "season": "Våren", "club": "Nya", "member": farmor.pk}
    typed |= {"rounds": 3, "deals": 2, "clock": 60, "year": 1999, "first": "2024-01-01"}
    typed |= {"day": timezone.localdate() + timedelta(days=2), "time": "15:00"}
    for route, (action, fields) in buttons.items():
        with transaction.atomic():
            said = client.post(action, typed | fields, follow=True).context["messages"]
            assert [message.level_tag for message in said] == ["success"], (route, [*said])
            transaction.set_rollback(True)


def test_a_struck_game_says_so_on_its_sheet_and_at_its_table(anna, bo):
    own, other = clubs.club_of(anna, bo)
    on_paper = clubs.on_paper({own: 510, other: 200})
    for member in (own, other):
        table = playing.play_now(member)
        open_connection(member.user_id, table.pk)
    hosting.start_game(table.pk, anna)
    table = clubs.win_at_once(table)
    for game in (on_paper, table.club_game):
        assert "has struck" not in page(bo, game.sheet or table)
        results.set_struck(own, game.pk, True)
        assert "An organiser has struck this game" in page(bo, game.sheet or table)
    assert "Anna won!" not in page(bo, on_paper.sheet)


def test_a_season_with_the_running_ones_name_is_refused_but_a_second_tap_is_not(anna):
    [own], client = clubs.club_of(anna), client_of(anna)
    url = reverse("club-start-season", args=[own.club.code])
    for _ in range(2):
        assert "has begun" in notices(
            client.post(url, {"season": "Hösten", "seen": 0}, follow=True)
        )
    again = {"season": "Hösten", "seen": ClubSeason.objects.get().pk}
    assert "has that name" in notices(client.post(url, again, follow=True))


@pytest.mark.parametrize(("games", "won", "score"), [(5, 3, 56.3), (5, 2, 43.8), (13, 3, 28.1)])
def test_a_score_is_rounded_half_up(games, won, score):
    assert scoring.LeagueTally(1, games, won, 5 * games, 5 * won * scoring.WHOLE).score == score


def test_a_shared_record_names_all_who_hold_it(anna, bo):
    own, other = clubs.club_of(anna, bo)
    clubs.on_paper({own: 510, other: 200})
    clubs.on_paper({own: 100, other: 510})
    assert {tuple(h.member for h in record.holders) for record in records_of(own.club)} == {
        (own, other)
    }


def test_a_guest_keeps_their_name_in_one_club_when_they_type_another(anna, maja):
    orjan = guest("Örjan")
    _, place = clubs.club_of(anna, orjan)
    [second], client = clubs.club_of(maja), client_of(orjan)
    client.post(f"{second.club.get_absolute_url()}join/", {"name": "Örjan Svensson"})
    client.post("/clubs/", {"club": "Jobbet", "name": "Ö. Svensson"})
    table = client.post("/tables/", {"name": "Farbror"}, follow=True).context["table"]
    names = list(orjan.memberships.order_by("pk").values_list("name", flat=True))
    assert (names, table.seating[0].name) == (["Örjan", "Örjan Svensson", "Ö. Svensson"], "Farbror")
    client.post("/accounts/name/", {"name": "Örre"})
    place.refresh_from_db()
    assert place.name == "Örre"


def test_a_profile_counts_games_with_real_cards_and_lists_them_only_to_its_owner(anna, bo, maja):
    own, other = clubs.club_of(anna, bo)
    clubs.on_paper({own: 510, other: 200})
    results.set_struck(own, clubs.on_paper({own: 100, other: 505}).pk, True)
    clubs.on_paper({own: 120, other: 520})
    mine, theirs = (client_of(user).get("/players/Anna/").context for user in (anna, maja))
    assert [(seen["overall"]["games"], seen["overall"]["wins"]) for seen in (mine, theirs)] == [
        (2, 1)
    ] * 2
    assert (len(mine["club_games"]), len(theirs["club_games"])) == (2, 0)


def test_a_sheet_that_goes_online_leads_its_followers_to_the_table(anna, client):
    everyone = clubs.club_of(anna, *clubs.guests(3))
    game = clubs.evening_of(everyone[0], everyone, real_cards=True).games.get()
    old_url = game.sheet.get_absolute_url()
    tables.play_online(everyone[0], game.pk)
    game.refresh_from_db()
    followed = client_of(everyone[1].user).get(old_url, follow=True)
    assert followed.redirect_chain[-1][0] == game.table.get_absolute_url()
    assert client.get(old_url, follow=True).status_code == 404


def test_a_newcomer_in_the_last_round_is_offered_no_check_in(anna, client):
    everyone = clubs.club_of(anna, *clubs.guests(3))
    url = clubs.evening_of(everyone[0], everyone, rounds=1).get_absolute_url()
    assert "Join and check in" not in client.get(url).text
    assert notices(client.post(f"{url}join/", {"name": "Sen"}, follow=True)) == ""
    assert everyone[0].club.members.filter(name="Sen").exists()
