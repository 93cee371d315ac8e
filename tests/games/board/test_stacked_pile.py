"""Under `gamble`, nothing that a viewer is sent tells what lies under the top card."""

import re

import pytest
from django.utils.html import strip_tags

from games import coach, rummy
from games.board.rendering import render_table, render_update
from games.board.sentences import describe_reasons
from games.common.errors import ActionError
from games.models import Table
from games.rummy.cards import parse_cards
from games.tables import moves
from games.tables.access import get_viewer
from games.tables.state import build_state
from tests.factories import Companion, client_of, fresh, make, table_at
from tests.pages import named_cards, notices, page, post

# Only the first pair of buried cards would win Anna a gamble.
BURIED = ("6C", "JD"), ("2H", "8S")
VOLATILE = (
    r'data-now="\d+"|name="(csrfmiddlewaretoken|form_key)" value="[^"]*"|data:image[^"]*'
    r"|hx-headers=\S+ \S+"
)


def stacked(people, buried, *more, rules="chansa"):
    first, second = buried
    return table_at(
        people,
        *(f"Hand 1: 6S 6H 9D {second}", "Hand 2: 3C 4D KS QH", "Hand 3: 5H 7D 10C AS"),
        *(f"Pile: {first}", "Stock: 9C 10S 2D 3S 4S 5D"),
        *("1 draw", f"1 discard {second}", "2 draw", "2 discard KS", "3 draw", "3 discard AS"),
        *more,
        rules=rules,
    )


def all_that_is_sent(table, user):
    """The page, a poll, a broadcast, and the answers to questions about the pile."""
    client, state, url = client_of(user), build_state(fresh(table)), table.get_absolute_url()
    viewer = get_viewer(state, user, "")
    sent = [client.get(url).text, client.get(f"{url}?pick=4").text, client.get(f"{url}poll/").text]
    sent += [*render_update(state, viewer, after_move=True), *render_table(state, viewer)]
    sent += [client.get(f"{url}{path}").text for path in ("record.txt", "replay/")]
    for text in ("take 6C", "take 2H 4", "take JD", "take 8S", "discard 6C"):
        for action in ("look", "move"):
            fields = {"move": text, "explain": "yes", "version": state.game.version}
            sent.append(notices(post(client, table, action, **fields)))
    text = re.sub(VOLATILE, "", "\n".join(sent).replace(table.code, "CODE"))
    return re.sub(r'data-revision="\d+"|data-commitment="\w+"', "", text).splitlines()


@pytest.mark.slow  # `make test-postgres` runs it
@pytest.mark.parametrize("rules", ["chansa", "classic, gamble=100, top_card_free=on"])
@pytest.mark.parametrize("more", [(), ("1 draw", "1 discard 9C")], ids=["on turn", "later"])
def test_games_that_differ_only_in_buried_cards_look_the_same(anna, bo, maja, rules, more):
    tables = [stacked([anna, bo, maja], buried, *more, rules=rules) for buried in BURIED]
    for user in (anna, bo, maja, None):
        first, second = (all_that_is_sent(table, user) for table in tables)
        assert first == second
    assert "6C" not in {str(card) for card in named_cards(page(anna, tables[0]))}


def test_the_others_do_not_see_the_cards_that_a_gamble_took(anna, bo, maja):
    buried = ("2H", "8S"), ("2C", "JD")
    tables = [stacked([anna, bo, maja], each, "1 take all") for each in buried]
    for user in (bo, maja, None):
        assert all_that_is_sent(tables[0], user) == all_that_is_sent(tables[1], user)
    assert "Anna lost a gamble on 4 cards." in strip_tags(page(bo, tables[0]))


def test_the_discards_since_ones_last_turn_are_shown_until_one_has_moved(anna, bo, maja):
    def discards_seen(user):
        return sorted(map(str, named_cards(page(user, table)) & set(parse_cards("JD KS AS"))))

    table = stacked([anna, bo, maja], BURIED[0])
    assert [*map(discards_seen, (anna, bo, None))] == [["AS", "KS"], ["AS"], ["AS"]]
    make(table, "1 draw")
    assert discards_seen(anna) == ["AS"]


def test_a_cover_shows_those_round_the_device_no_covered_discard(anna, maja):
    table = stacked([anna, Companion("Ulla"), maja], BURIED[0])
    assert [*map(str, named_cards(page(anna, table)))] == ["AS"]


def test_all_is_named_once_the_round_is_over(anna, bo):
    lines = ("Hand 1: 6S 6H", "Hand 2: 2D 9H", "Pile: 6C KH", "Stock: 4D", "1 take all")
    table = table_at([anna, bo], *lines, "1 meld 6C 6S 6H", "1 discard KH", rules="chansa")
    assert "won a gamble on 6♣ K♥" in strip_tags(page(bo, table))


@pytest.mark.usefixtures("compiled_expert")
@pytest.mark.parametrize("more", [(), ("1 draw",)], ids=["drawing", "discarding"])
def test_a_hint_goes_only_by_what_lies_open(anna, bo, maja, more):
    games = (stacked([anna, bo, maja], buried, *more).game for buried in BURIED)
    first, second = (coach.advise(rummy.seat_view(game, 1), seed=0) for game in games)
    assert first == second
    assert not isinstance(first.move, rummy.Take)


def test_a_hint_gambles_when_the_top_card_is_enough(anna, bo):
    lines = ("Hand 1: KS KD 3C", "Hand 2: 2D", "Pile: 6C KH", "Stock: 4D")
    view = build_state(table_at([anna, bo], *lines, rules="chansa")).game.view(1)
    move, reasons = coach.advise(view, seed=0)
    assert str(move) == "take all"
    assert "lay out the K♥ on top" in strip_tags(describe_reasons(reasons, ()))


@pytest.mark.parametrize("buried", BURIED)
def test_a_gamble_is_asked_for_with_its_price_and_cannot_be_undone(anna, bo, maja, buried):
    table = stacked([anna, bo, maja], buried)
    asked = post(client_of(anna), table, "move", pick=1, version=table.version)
    assert "Take all 4 cards? If none of them can be laid out, you pay 50 points." in asked.text
    table = make(table, "1 take all")
    with pytest.raises(ActionError, match="stays taken"):
        moves.undo(table.pk, 1, table.version)


def test_the_admin_does_not_list_the_moves_while_the_pile_is_a_secret(admin_client, anna, bo, maja):
    url = f"/admin/games/table/{stacked([anna, bo, maja], BURIED[0]).pk}/change/"
    assert "discard JD" not in admin_client.get(url).text
    Table.objects.update(status="finished")
    assert "discard JD" in admin_client.get(url).text


@pytest.mark.usefixtures("compiled_expert")
def test_the_coach_says_why_a_gamble_was_lost():
    text = """Rules: chansa
        Round 1
        Hand 1: 4S 9H 2C 5D
        Hand 2: 2D 3D 8S JC
        Pile: 6C KH QS
        Stock: 4D 8C 7H 10D
        1 take all"""
    [verdict] = coach.review(rummy.record.read_record(text), 1, 0)
    assert (str(verdict.better), verdict.reasons[0].in_english(())) == (
        "draw",
        "No card in the discard pile could be laid out, so a gamble was bound to be lost.",
    )


def test_a_lone_card_that_cannot_be_laid_out_is_not_called_a_gamble(anna, bo):
    lines = ("Hand 1: KS 3C", "Hand 2: 2D", "Pile: 6C", "Stock: 4D")
    table = table_at([anna, bo], *lines, rules="chansa")
    asked = post(client_of(anna), table, "move", pick=1, version=table.version)
    assert "You cannot lay out the 6♣. Take it anyway" in strip_tags(asked.text)
