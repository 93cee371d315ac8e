import pytest
from django.utils.html import strip_tags

from games.coach.habits import Habit, HabitTally, Slip
from games.models import Outcome, Review, Table
from games.replay import habits
from games.rummy import parse_move
from tests.factories import client_of, make, table_at
from tests.games.replay.test_mistakes import BLUNDER, review_seat

pytestmark = pytest.mark.django_db

UNCALLED = (
    *("Starts: 3", "Hand 1: 9C 2D KS", "Hand 2: 4H 4D", "Hand 3: 3S 5D", "Laid 2: 6C 7C 8C"),
    *("Stock: JH 5H 4S", "3 draw", "3 discard JH", "1 draw", "1 discard 9C"),
)


def finished(players):
    table = table_at(players, *BLUNDER)
    Table.objects.filter(pk=table.pk).update(outcome=Outcome.PLAYED_OUT)
    return table


def test_a_rummy_missed_out_of_turn_is_named_and_can_be_tried_again(anna, bo, maja):
    table = table_at([anna, bo, maja], *UNCALLED, rules="rummy_call=on")
    Table.objects.update(calls_until=None)
    review_seat(make(table, "2 draw", "2 meld 4H 4D 4S"), 3)
    client = client_of(maja)
    [habit] = client.get(f"/t/{table.code}/replay/").context["habits"]
    assert "you did not call Rummy" in habit.sentence
    url = habit.games[0].url
    assert 'value="rummy"' in client.get(url).text
    answer = client.post(f"{url}move/", {"verb": "rummy"}, follow=True).context["answer"]
    assert answer.is_right
    assert strip_tags(answer.explanation) == (
        "The 9♣ had just been discarded, and it fitted 6♣ 7♣ 8♣. You were right to call Rummy."
    )
    assert client.get(url.replace("/1/", "/2/")).url == f"/t/{table.code}/replay/?as=3#side"
    assert client.get(url.replace("no-calls", "other")).status_code == 404
    Table.objects.update(spectators=False)
    assert client_of(None).get(url).status_code == 403


def test_the_last_games_are_reviewed_once_however_often_it_is_asked(anna, bo, monkeypatch):
    monkeypatch.setattr(habits, "GAMES", 2)
    _old, *last = (finished([bo, anna]) for _ in range(3))
    for _ in range(2):
        page = client_of(anna).post("/habits/", follow=True)
    assert {(review.table, review.seat) for review in Review.objects.all()} == {
        (table, 2) for table in last
    }
    assert "going through 2 more games" in page.text


def test_a_habit_shows_over_several_games_with_the_positions_of_each(anna, bo, compiled_expert):
    tables = [finished([anna, bo]) for _ in range(2)]
    client = client_of(anna)
    for table in tables:
        assert client.get("/habits/").context["habits"] == []
        review = review_seat(table, 1)
        slips = (Slip(review.verdicts[0]["line"], parse_move("take AC")),)
        assert review.habits[Habit.NO_TAKES] == HabitTally(1, 1, slips).dump()
        review.habits[Habit.NO_TAKES] = HabitTally(3, 3, slips).dump()
        review.save()
    [habit] = client.get("/habits/").context["habits"]
    assert [game.subject for game in habit.games] == tables[::-1]
    assert client_of(bo).get("/habits/").context["habits"] == []
    url = habit.games[0].url
    tries = (client.post(f"{url}move/", {"move": m}, follow=True) for m in ("draw", "take AC"))
    assert [page.context["answer"].is_right for page in tries] == [False, True]


def test_a_newcomer_is_told_to_play_first(client):
    assert "Play a game to its end" in client.post("/habits/", follow=True).text
