"""A new kind of table needs nothing but its own class."""

import pytest

from games import bots, rummy
from games.models import Award, Level, Outcome, Table
from games.tables import create, events, moves
from games.tables.kinds import KINDS, Link, TableKind, register
from tests import factories
from tests.factories import client_of, fresh, make, tick
from tests.pages import notices, post


class Sprint(TableKind):
    name = label = list_label = "sprint"
    deals = 2
    offers_undo = offers_hints = gives_awards = False

    def back_link(self, code):
        return Link("All sprints", "/sprints/")


@pytest.fixture
def sprint(anna):
    register(Sprint)
    setup = create.TableSetup(rummy.Rules(target=1000), 2)
    yield create.create_computer_game(anna, setup, Level.EASY, kind=Sprint.name)
    KINDS.pop(Sprint.name, None)


def play_to_the_end(table):
    while (table := tick(table)).is_running:
        if table.game.round_over:
            moves.mark_ready(table.pk, 1)
        else:
            make(table, f"1 {bots.choose(rummy.seat_view(table.game, 1), 'medium', 0)}")
    return table


def test_what_a_kind_does_not_offer_is_neither_shown_nor_done(sprint, anna):
    client = client_of(anna)
    page = client.get(tick(sprint).get_absolute_url()).text
    assert ('id="discard"' in page, "Undo" in page, 'id="hint"' in page) == (True, False, False)
    refusal = notices(post(client, sprint, "undo", version=fresh(sprint).version))
    assert refusal == "Moves cannot be undone at this table."
    assert notices(post(client, sprint, "hint")) == "There are no hints at this table."
    assert "Continue the game · sprint" in client.get("/").text


def test_it_ends_as_it_says_and_its_rematch_is_of_the_same_kind(
    sprint, anna, django_capture_on_commit_callbacks
):
    ended = []

    def listen(table, **kwargs):
        ended.append(table.pk)

    events.game_ended.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        table = play_to_the_end(sprint)
    assert (table.outcome, len(table.game.results), ended) == (Outcome.PLAYED_OUT, 2, [table.pk])
    assert not Award.objects.exists()
    client = client_of(anna)
    page = client.get(table.get_absolute_url()).text
    assert 'href="/sprints/"' in page[page.index('id="onwards"') : page.index('id="last-melds"')]
    post(client, table, "rematch")
    again = Table.objects.exclude(pk=table.pk).get()
    assert (again.kind, again.deals, again.gives_awards) == ("sprint", 2, False)


@pytest.mark.parametrize("name", ["lesson", "x" * 17])
def test_a_name_that_is_taken_or_cannot_be_stored_is_refused(name):
    with pytest.raises(ValueError, match="name"):
        register(type("Another", (TableKind,), {"name": name}))


def test_the_admin_lists_a_table_whose_kind_has_been_removed(sprint):
    del KINDS[Sprint.name]
    assert sprint.code in client_of(factories.moderator()).get("/admin/games/table/").text
