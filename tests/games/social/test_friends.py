import pytest

from accounts.models import Bond, Relation
from accounts.relations import set_relation
from games.models import Report
from tests.factories import client_of, table_at
from tests.pages import notices, post
from tests.positions import MID_GAME

pytestmark = pytest.mark.django_db
LABELS = ("Add as a friend", "Remove as a friend", ">Block<", "Unblock")


@pytest.mark.parametrize(
    ("bond", "offered"),
    [
        (None, ["Add as a friend", ">Block<"]),
        (Bond.FRIEND, ["Remove as a friend", ">Block<"]),
        (Bond.BLOCK, ["Unblock"]),
    ],
)
def test_a_profile_offers_what_can_be_done_about_its_owner(anna, maja, bond, offered):
    if bond:
        set_relation(anna, maja.pk, bond, wanted=True)
    page = client_of(anna).get("/players/Maja/").text
    assert [label for label in LABELS if label in page] == offered


def test_one_who_is_added_is_told_once_and_can_add_back(anna, maja):
    added = client_of(anna).post(
        "/accounts/relation/", {"kind": "friend", "name": "maja"}, follow=True
    )
    assert notices(added) == "Maja is on your list of friends."
    client, told = client_of(maja), "Anna has added you as a friend."
    assert told in client.get("/rules/").text
    assert (
        told
        not in client.post("/dismiss/", {"add-back": Relation.objects.get().pk}, follow=True).text
    )
    assert maja.relations.get().other == anna
    client_of(anna).post("/accounts/relation/", {"kind": "friend", "name": "maja"})
    assert told not in client.get("/rules/").text


def test_nobody_hears_of_being_added_by_one_whom_they_block(anna, maja):
    set_relation(maja, anna.pk, Bond.BLOCK, wanted=True)
    set_relation(anna, maja.pk, Bond.FRIEND, wanted=True)
    assert "has added you" not in client_of(maja).get("/rules/").text


def test_enter_in_a_report_sends_it_about_the_player_whose_field_it_is(anna, bo, maja):
    table = table_at([anna, maja, bo], "Hand 3: 3C", *MID_GAME)
    assert "Press Report" in notices(post(client_of(anna), table, "report"))
    post(client_of(anna), table, "report", **{f"whyu{bo.pk}": "Rude", f"whyu{maja.pk}": ""})
    assert Report.objects.values_list("accused", "text").get() == (bo.pk, "Rude")


def test_one_who_is_blocked_sees_the_same_friend_in_their_list_and_on_the_profile(anna, maja):
    set_relation(maja, anna.pk, Bond.BLOCK, wanted=True)
    set_relation(anna, maja.pk, Bond.FRIEND, wanted=True)
    client = client_of(anna)
    assert client.get("/friends/").context["known_players"] == [(maja, False)]
    assert "Remove as a friend" in client.get("/players/Maja/").text
