import pytest
from django.utils.html import strip_tags

from games import coach
from games.models import Review, Table
from games.replay import reviews
from games.rummy import Draw, parse_move
from games.workers import tasks
from tests.factories import client_of, table_at
from tests.pages import named_cards

pytestmark = pytest.mark.django_db

# Anna could take the ace and go out. She draws, and Bo goes out instead.
BLUNDER = (
    *("Hand 1: AH AD QS KS JS 10S", "Hand 2: 4C 5C", "Laid 2: 7D 8D 9D", "Pile: 2D AC"),
    *("Stock: 3H 6C 8S 2S 9H", "1 draw", "1 discard 3H", "2 draw", "2 meld 4C 5C 6C"),
)


def review_seat(table, seat):
    reviews.request_review(table, seat)
    review, record = reviews.claim()
    assert reviews.add_verdicts(review, *tasks.judge_some(record, seat, len(review.verdicts), 99))
    reviews.finish(review, *tasks.conclude(record, seat, review.verdicts))
    return Review.objects.get(pk=review.pk)


@pytest.fixture
def table(anna, bo):
    return table_at([anna, bo], *BLUNDER)


def test_a_mistake_is_tried_before_its_answer_is_shown(table, anna):
    review_seat(table, 1)
    client, url = client_of(anna), f"/t/{table.code}/mistakes/1/1/"
    assert url in client.get(f"/t/{table.code}/replay/").text
    page = client.get(url).text
    assert "would have been better" not in page
    assert {str(card) for card in named_cards(page)}.isdisjoint({"4C", "5C", "3H"})
    wrong, right = (
        client.post(f"{url}move/", {"move": m}, follow=True) for m in ("draw", "take AC 1")
    )
    assert (wrong.context["answer"].is_right, right.context["answer"].is_right) == (False, True)
    assert "The move in the game cost about" in right.text
    assert right.context["answer"].next_url.startswith(f"/t/{table.code}/replay/")


def test_a_move_that_is_as_good_is_accepted(table, anna):
    review = review_seat(table, 1)
    line = review.verdicts[-1]["line"]
    good, as_good, bad = (parse_move(f"discard {card}") for card in ("AH", "AD", "3H"))
    why = (coach.Remark(coach.Because.NO_CHOICE),)
    verdict = coach.Verdict(line, bad, good, 20, reasons=why, as_good=(as_good,))
    reviews.request_review(table, 1)
    reviews.finish(review, [coach.Verdict(line - 1, Draw()), verdict], {})
    page = client_of(anna).get(f"/t/{table.code}/mistakes/1/1/answer/?made=discard+AD")
    assert "Your move is as good as the coach" in page.text


def test_a_mistake_that_is_not_there_leads_to_the_replay(table, client):
    replay = f"/t/{table.code}/replay/?as=1#side"
    assert client.get(f"/t/{table.code}/mistakes/1/1/").url == replay
    review_seat(table, 1)
    assert [client.get(f"/t/{table.code}/mistakes/1/{n}/").url for n in (0, 4)] == [replay] * 2


def test_only_those_who_may_watch_see_the_mistakes(table, client, bo):
    review_seat(table, 1)
    Table.objects.update(spectators=False)
    url = f"/t/{table.code}/mistakes/1/1/"
    assert [each.get(url).status_code for each in (client, client_of(bo))] == [403, 200]


def test_the_loss_is_in_the_review_and_in_its_players_profile_only(table, anna, bo):
    review = review_seat(table, 1)
    loss = sum(verdict.get("points", 0) for verdict in review.verdicts) / 2
    assert review.loss == loss > 0
    assert f"<b>{loss:.1f}</b>" in client_of(anna).get(f"/t/{table.code}/replay/").text
    profiles = [
        client_of(user).get("/me/", follow=True).context["last_loss"] for user in (anna, bo)
    ]
    assert profiles == [loss, None]


def test_a_review_that_is_judged_but_not_explained_is_carried_on(table):
    reviews.request_review(table, 1)
    review, record = reviews.claim()
    reviews.add_verdicts(review, *tasks.judge_some(record, 1, 0, 99))
    assert not Review.objects.get().is_done
    reviews.release_leases()
    assert review_seat(table, 1).is_done


def test_a_review_whose_last_step_keeps_failing_can_be_asked_for_again(table, client):
    reviews.request_review(table, 1)
    review, record = reviews.claim()
    reviews.add_verdicts(review, *tasks.judge_some(record, 1, 0, 99))
    for _ in range(reviews.MAX_TRIES + 1):
        reviews.release_leases()
        reviews.claim()
    page = client.get(f"/t/{table.code}/replay/").text
    assert ("Review the game" in page, "no clear mistake" in page) == (True, False)
    assert review_seat(table, 1).is_done


def test_a_third_move_is_explained_against_the_better_one(anna, bo, compiled_expert):
    table = table_at(
        [anna, bo],
        *("Hand 1: 10D 2S KH", "Hand 2: 4C", "Laid 2: 7D 8D 9D", "Pile: QC", "Stock: 3H 6D 8S 2C"),
        *("1 draw", "1 discard KH", "2 draw", "2 add 6D to 1", "2 discard 4C"),
    )
    review = review_seat(table, 1)
    line = review.verdicts[-1]["line"]
    better, played = parse_move("add 10D to 1"), parse_move("discard KH")
    verdict = coach.Verdict(
        line, played, better, 20, reasons=(coach.Remark(coach.Because.NO_CHOICE),)
    )
    reviews.request_review(table, 1)
    reviews.finish(review, [verdict], {})
    page = client_of(anna).get(f"/t/{table.code}/mistakes/1/1/answer/?made=discard+10D")
    said = strip_tags(page.context["answer"].explanation)
    assert said.startswith("The 10♦ fitted 7♦ 8♦ 9♦ on the table, where anyone")
    assert ("On average, that is about" in said, "no real choice" in said, "Reload" in said) == (
        True,
        False,
        False,
    )
    assert page.context["exercise"].task in page.text


def test_a_reader_who_is_not_the_player_is_told_to_whom_the_coach_speaks(table, anna, bo):
    review_seat(table, 1)
    own, others = (
        strip_tags(client_of(user).get(f"/t/{table.code}/replay/?as=1").context["notes"][0].reason)
        for user in (anna, bo)
    )
    assert own.startswith("You had A♦ A♥, and the A♣ lay on top of the discard pile.")
    assert others == f"To Anna: “{own}”"


def test_the_loss_is_likened_to_an_opponent_only_after_enough_decisions(table, anna):
    review, url = review_seat(table, 1), f"/t/{table.code}/replay/"
    assert "That is about how" not in client_of(anna).get(url).text
    assert client_of(anna).get("/me/", follow=True).context["plays_like"] is None
    Review.objects.update(loss=0.2, wanted=30, verdicts=review.verdicts * 15)
    assert "how Vera plays, the opponent at level 8 of 8." in client_of(anna).get(url).text
    assert client_of(anna).get("/me/", follow=True).context["plays_like"].name == "Vera"
