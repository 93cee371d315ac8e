"""Each table action, in a position where it works for Anna, is refused to everyone else."""

from datetime import timedelta
from functools import partial
from typing import NamedTuple

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import Relation, User
from games import rummy
from games.clubs import playing
from games.models import Invitation, Message, MoveRow, Report, Round, Seat, Table
from games.play.actions import ACTIONS
from games.rummy.shuffle import digest
from games.tables import create, hosting, joining, seats, terms, votes
from games.tables.create import TableSetup
from games.tables.locking import locked_table
from tests import clubs, factories, pages
from tests.factories import client_of, fresh, table_at, won_against
from tests.positions import DIG, LAST_TURN
from tests.routes import table_routes
from tests.services import wait_until
from tests.sockets import socket_to


def waiting(people):
    table = create.create_table(people[0], TableSetup(rummy.Rules(), 4))
    for person in people[1:]:
        joining.join(table.pk, person, person.name)
    return table


def running(people, *moves):
    return table_at(people, *DIG, "Hand 3: QS", *moves)


def after_a_take(people):
    return running(people, "1 take 7H")


def against_the_computer(people):
    return table_at([people[0], "easy"], *DIG)


def between_rounds(people):
    return table_at(people, "Hand 2: KS", "Hand 3: QS", *LAST_TURN)


def finished(people):
    return won_against(people[0], people[1:])


def paused(people):
    table = running(people)
    for number in (1, 2, 3):
        votes.agree(table.pk, number, "pause")
    return table


def with_changed_terms(people):
    with locked_table(waiting(people).pk) as table:
        hosting.reseat(table, TableSetup(rummy.Rules(target=300), 4))
    return table


def anna_has_left(people):
    table = running(people, "1 draw", "1 discard 2C")  # so that her stand-in has no move to make
    table.seats.filter(number=1).update(state="left")
    return table


def bo_is_away(people):
    table = running(people)
    table.seats.filter(number=3).update(seen_at=timezone.now() - timedelta(minutes=3))
    return table


def bos_seat_is_claimed(people):
    seats.claim((table := running(people)).pk, factories.guest(), 3)
    return table


def with_partners(people):
    table = create.create_table(people[0], TableSetup(rummy.Rules(partners=True), 4))
    for person in people[1:]:
        joining.join(table.pk, person, person.name)
    return table


def on_one_device(people, *moves):
    lines = ("Hand 1: 7S 2C", "Hand 2: KS", "Hand 3: QS", "Laid 2: 4S 5S 6S", "Stock: 3H 4H")
    return table_at([*people[:2], factories.Companion("Ulla")], *lines, *moves, rules="classic")


def in_a_club(people):
    for member in clubs.club_of(*people):
        table = playing.play_now(member)
    return table


class Case(NamedTuple):
    position: object
    fields: dict = {}
    is_annas_alone: bool = False  # as the host, or as the player on turn


CASES = {
    "move": Case(running, {"move": "draw"}, is_annas_alone=True),
    "undo": Case(after_a_take, is_annas_alone=True),
    "hint": Case(against_the_computer, {"sure": "yes"}, is_annas_alone=True),
    "uncover": Case(on_one_device, is_annas_alone=True),
    "call": Case(lambda people: on_one_device(people, "1 draw", "1 discard 7S"), {"seat": 3}, True),
    "companion": Case(waiting, {"name": "Ulla"}),
    "partner": Case(with_partners, {"seat": 2}),
    "team-up": Case(lambda people: waiting(people[:2]), is_annas_alone=True),
    "ready": Case(between_rounds),
    "contribute": Case(waiting, {"randomness": "c0ffee00"}),
    "start": Case(waiting, is_annas_alone=True),
    "computer": Case(waiting, is_annas_alone=True),
    "game": Case(in_a_club, {"length": "3"}),
    "remove": Case(waiting, {"seat": 3}, is_annas_alone=True),
    "renew": Case(waiting, is_annas_alone=True),
    "settings": Case(waiting, {"seats": 5}, is_annas_alone=True),
    "invite": Case(waiting, {"name": "Moa"}),
    "terms": Case(with_changed_terms, {"accept": "yes"}),
    "back": Case(anna_has_left),
    "hand-over": Case(bo_is_away, {"seat": 3}),
    "approve": Case(bos_seat_is_claimed, {"seat": 3}),
    "refuse": Case(bos_seat_is_claimed, {"seat": 3}),
    "agree": Case(running, {"proposal": "end"}),
    "play-on": Case(paused),
    "say": Case(running, {"text": "hej"}),
    "relate": Case(running, {"relation": "block 3 on"}),
    "report": Case(running, {"seat": 3}),
    "put-away": Case(running),
    "leave": Case(running),
    "rematch": Case(finished),
}
OPEN_TO_ALL = {"table", "look", "poll", "recap", "join", "claim", "replay", "record", "qr-code"}
OPEN_TO_ALL |= {"wait"}  # who have no seat; tests/games/clubs/test_latecomers.py says which
# Opening a page or a socket changes these.
PRESENCE = {"revision", "due_at", "leased_until", "seen_at", "requested_at", "connected"}


def stored():
    models = (Table, Seat, Round, MoveRow, Message, Report, Invitation, Relation)
    rows = (row for model in models for row in model.objects.order_by("pk").values())
    return [{name: row[name] for name in row.keys() - PRESENCE} for row in rows]


@pytest.fixture
def attempt(request, action, anna, maja, bo):
    """The table, the fields to send, and those who must be refused."""
    case = CASES[action]
    if action == "hint":
        request.getfixturevalue("compiled_expert")
    table = fresh(case.position([anna, maja, bo]))
    fields = {"version": table.version, "commitment": digest(table.next_seed), **case.fields}
    fields["terms"] = terms.fingerprint(table.terms)
    outsiders = [None, factories.guest("Sven"), factories.moderator()]
    return table, fields, outsiders + [maja] * case.is_annas_alone


def is_answered(socket, action, fields):
    socket.send(action=action, id=1, **fields)
    return "thinking" not in socket.until(pages.reply)


def test_every_route_of_a_table_has_a_case(anna, maja, bo):
    names = {name.removeprefix("table-") for name, _url in table_routes(running([anna, maja, bo]))}
    assert names == {*CASES, *OPEN_TO_ALL}


@pytest.mark.parametrize("action", CASES)
def test_a_post_works_only_for_the_one_entitled(action, attempt, anna):
    table, fields, outsiders = attempt
    url, before = reverse(f"table-{action}", args=[table.code]), stored()
    for user in outsiders:
        client_of(user).post(url, fields)
        assert stored() == before, user
    User.objects.filter(pk=anna.pk).update(banned=True)
    client_of(anna).post(url, fields)
    assert stored() == before
    User.objects.filter(pk=anna.pk).update(banned=False)
    client_of(anna).post(url, fields)
    assert stored() != before


@pytest.mark.parametrize("action", ACTIONS)
def test_a_socket_message_works_only_for_the_one_entitled(server, action, attempt, anna):
    table, fields, outsiders = attempt
    for user in [*outsiders, anna]:
        with socket_to(server, table, user) as socket:
            socket.ping()
            before = stored()
            wait_until(partial(is_answered, socket, action, fields))
            assert (stored() != before) == (user == anna), user
