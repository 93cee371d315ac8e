"""Partners at a table, on a score sheet and in a club."""

from dataclasses import replace

import pytest
from django.utils.html import strip_tags

from games import rummy
from games.clubs import playing, services
from games.models import ClubGame, Sheet, Status, Table
from games.tables import create, hosting, joining, rematch, seats, terms
from games.tables.create import TableSetup
from tests import clubs
from tests.factories import account, client_of, fresh, guest, table_at, tick, waiting
from tests.pages import page, post

pytestmark = pytest.mark.django_db
PARTNERS = rummy.Rules(partners=True)
HANDS = ("Hand 1: 5H 5D", "Hand 2: KS", "Hand 3: 2C", "Hand 4: 9D", "Stock: 5C 3H")
WON = (*HANDS, "1 draw", "1 meld 5C 5D 5H")


def sides(table):
    names = [seat.name if not seat.level else "computer" for seat in fresh(table).seating]
    half = len(names) // 2
    return sorted(map(sorted, zip(names[:half], names[half:], strict=True)))


def seated(host, *others, count=4):
    table = create.create_table(host, TableSetup(PARTNERS, count))
    for other in others:
        joining.join(table.pk, other, other.name)
    return fresh(table)


def test_a_partner_is_chosen_in_the_waiting_room_and_twice_is_once(anna, bo, maja):
    table = seated(anna, bo, maja, guest("Sven"))
    assert sides(table) == [["Anna", "Maja"], ["Bo", "Sven"]]
    for _ in range(2):
        post(client_of(bo), table, "partner", seat=1, occupant1=anna.pk)
        assert sides(table) == [["Anna", "Bo"], ["Maja", "Sven"]]
    hosting.change_setup(table.pk, anna, TableSetup(replace(PARTNERS, target=300), 4))
    assert sides(table) == [["Anna", "Bo"], ["Maja", "Sven"]]
    assert "Bowith Anna" in strip_tags(page(maja, table))


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ("together", [["Anna", "Bo"], ["computer", "computer"]]),
        ("apart", [["Anna", "computer"], ["Bo", "computer"]]),
    ],
)
def test_two_people_get_two_computers_in_one_tap(anna, bo, choice, expected):
    table = seated(anna, bo)
    post(client_of(anna), table, "team-up", sides=choice)
    assert (sides(table), fresh(table).status) == (expected, Status.PLAYING)


def test_teaming_up_at_a_table_for_two_waits_until_the_other_has_seen_the_new_rule(anna, bo):
    table = waiting(anna, bo)
    post(client_of(anna), table, "team-up", sides="together")
    assert tick(table).status == Status.WAITING
    post(client_of(bo), table, "terms", terms=terms.fingerprint(fresh(table).terms), accept="yes")
    assert tick(table).is_running


def test_a_computer_partner_is_one_tap_and_for_that_game_only(client):
    client.post("/play/", {"with-partner": "", "partners": "on", "opponents": 1})
    assert (Table.objects.get().game.rules, Table.objects.get().game.seats) == (PARTNERS, 4)
    assert "partners" not in client.get("/").context["next_game"]["fields"]


@pytest.mark.parametrize(("url", "fields"), [("/play/", {"opponents": 2}), ("/tables/", {})])
def test_a_number_that_makes_no_sides_is_refused(client, url, fields):
    response = client.post(url, {"partners": "on", **fields})
    assert "Partners need four, six or eight players." in response.text
    assert not Table.objects.exists()


def test_both_partners_win_and_a_rematch_keeps_the_sides(anna, bo, maja):
    people = [anna, bo, maja, sven := guest("Sven")]
    table = table_at(people, *WON, rules="partners=on", scores="490 0 490 0")
    assert [seat.placing.place for seat in table.seating] == [1, 2, 1, 2]
    assert "You won!" in page(maja, table)
    assert "Anna and Maja won this time" in page(bo, table)
    for person in (sven, maja, anna, bo):
        new = rematch.join_rematch(table.pk, person)
    assert (new.status, sides(new)) == (Status.PLAYING, sides(table))


def test_a_rated_game_goes_on_until_one_side_has_nobody_left(anna, maja):
    people = [anna, maja, cilla := account("Cilla"), account("David")]
    table = table_at(people, *HANDS, rules="partners=on", rated=True)
    assert seats.leave(table.pk, anna).is_running
    assert not seats.leave(table.pk, cilla).is_running
    assert [seat.placing.place for seat in fresh(table).seating] == [3, 1, 2, 1]


def test_a_sheet_adds_partners_scores_together(client):
    names = {f"name{n}": name for n, name in enumerate(("Åsa", "Bo", "Cia", "Dan"), start=1)}
    url = client.post("/score-sheet/", {"partners": "on", "target": 300, **names}).url
    scores = {"score1": 200, "score2": 40, "score3": 110, "score4": -15}
    shown = strip_tags(client.post(url, {"round": 1, **scores}, follow=True).text)
    assert Sheet.objects.get().running_totals == [[310, 25, 310, 25]]
    assert "Åsa &amp; Cia" in shown
    assert "Åsa and Cia won!" in shown


@pytest.fixture
def in_pairs(anna):
    family = clubs.club_of(anna, *clubs.guests(3))
    services.change_club(family[0], "Söndagsbordet", PARTNERS)
    for member in family:
        member.refresh_from_db()
    return family


def test_in_a_club_partners_tie_with_each_other(in_pairs):
    a, b, c, d = in_pairs
    client, url = client_of(a.user), f"/c/{a.club.code}/sheet/"
    chosen = {"partners": "", "side1-1": a.pk, "side1-2": b.pk, "side2-1": c.pk, "side2-2": d.pk}
    assert "two players on each" in client.post(url, chosen | {"side2-2": a.pk}).text
    scores = {"score1": 300, "score2": 0, "score3": 250, "score4": 10}
    client.post(client.post(url, chosen).url, {"round": 1, **scores})
    results = {s.member: (s.total, s.place) for s in ClubGame.objects.get().seating}
    assert results == {a: (550, 1), b: (550, 1), c: (10, 3), d: (10, 3)}


def test_a_clubs_table_keeps_a_chosen_pair_and_fills_up_with_computers(in_pairs):
    a, b, c, _ = in_pairs
    for member in (a, b, c):
        table = playing.play_now(member)
    post(client_of(b.user), table, "partner", seat=1)
    hosting.start_game(table.pk, a.user)
    assert sides(table) == sorted([sorted([a.name, b.name]), [c.name, "computer"]])


def test_an_evening_has_no_partners(in_pairs):
    evening = clubs.evening_of(in_pairs[0], in_pairs)
    [game] = evening.games.all()
    assert not (game.sheet.rules if game.sheet else game.table.game.rules).partners
