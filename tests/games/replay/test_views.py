import pickle

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games import coach, rummy
from games.models import Award, Table
from games.replay import reviews
from games.tables import moves
from tests.factories import fresh, make, rebuilt, table_at
from tests.games.rummy.test_records import AS_SAVED, SAMPLE
from tests.pages import named_cards, state

pytestmark = pytest.mark.django_db

ROUND = (
    *("Hand 1: 8H 9H 2C", "Hand 2: KS QD 5C", "Pile: 7H", "Stock: 9C 3D 4S"),
    *("1 draw", "1 discard 9C", "2 draw", "2 discard 3D", "1 draw", "1 discard 4S", "2 end"),
)


@pytest.fixture
def table(anna, bo):
    """One round is over, and the next is running."""
    table = table_at([anna, bo], *ROUND[:-1])
    for seat in (1, 2):
        moves.mark_ready(table.pk, seat)
    return fresh(table)


def shown(client, table, query):
    return {str(card) for card in named_cards(client.get(f"/t/{table.code}/replay/?{query}").text)}


def test_a_replay_shows_every_hand_or_what_one_seat_saw(client, table):
    assert shown(client, table, "at=0") == {"8H", "9H", "2C", "KS", "QD", "5C", "7H"}
    assert shown(client, table, "at=1&as=2") == {"KS", "QD", "5C", "7H"}


def test_nothing_of_a_running_round_can_be_reached(client, table, anna, bo):
    assert table.game.round_number == 2
    assert shown(client, table, "round=2&at=0") == shown(client, table, "round=1&at=0")
    client.post(f"/t/{table.code}/replay/?round=2&as=2")
    assert Table.objects.latest("pk").game.hands[1] == rummy.cards.parse_cards("KS QD 5C")
    assert (
        'data-card="KS'
        not in client.get(f"/t/{table_at([anna, bo], *ROUND[:5]).code}/replay/").text
    )


def test_try_again_plays_on_from_a_position_for_no_points(client, table):
    page = client.post(f"/t/{table.code}/replay/?at=3&as=2", {"level": "easy"}, follow=True)
    assert state(page.text).items() >= {"seat": "2", "turn": "2", "step": "play"}.items()
    again = make(Table.objects.latest("pk"), "2 discard KS", "1 draw", "1 discard 4S")
    assert (again.status, again.seating[0].level, Award.objects.count()) == ("finished", 2, 0)
    assert rebuilt(again) == again.game
    copied = again.moves.filter(by="record", made_at__range=(again.created_at, again.finished_at))
    assert [*copied.order_by("number").values_list("number", flat=True)] == [2, 3, 4]


@pytest.mark.parametrize("form", ["utf-16", "cp1252", "symbols"])
def test_a_record_can_be_uploaded_as_it_was_saved(client, form):
    page = client.post(
        "/study/", {"file": SimpleUploadedFile("spel.txt", AS_SAVED[form])}, follow=True
    )
    assert ("Åsa" in page.text, page.context["last"]) == (True, 5)


@pytest.mark.parametrize(
    ("added", "answer"),
    [("1 discard 1X", "Line 21: “1X” is not a card"), ("2 draw", "Line 21: It is not your turn")],
)
def test_a_faulty_record_gets_its_line_and_the_cause_and_is_kept_in_the_form(client, added, answer):
    page = client.post("/study/", {"record": f"\n{SAMPLE}{added}"})
    assert (answer in page.text, "Bo digs for" in page.text) == (True, True)


def test_a_review_is_stored_as_it_goes_and_carries_on_after_a_restart(client, table):
    client.post(f"/t/{table.code}/replay/?as=1", {"review": ""})
    review, record = reviews.claim()
    assert reviews.claim() is None
    decisions = coach.decisions(pickle.loads(record), 1)
    verdict = coach.Verdict(decisions[0].line, decisions[0].move)
    assert reviews.add_verdicts(review, [verdict], len(decisions))
    assert f'value="1" max="{len(decisions)}"' in client.get(f"/t/{table.code}/replay/?as=1").text
    reviews.release_leases()
    assert [verdict["move"] for verdict in reviews.claim()[0].verdicts] == ["draw"]


def test_a_long_review_takes_turns_with_the_others(table):
    for seat in (1, 2):
        reviews.request_review(table, seat)
    reviews.put_last(reviews.claim()[0])
    assert [reviews.claim()[0].seat for _ in range(2)] == [2, 1]
