"""People and tables for tests."""

from datetime import timedelta
from typing import NamedTuple

from django.contrib.auth.models import Group
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games import bots, rummy
from games.background import due
from games.common.forms import level_called
from games.models import Table
from games.rummy.record import read_record, replay
from games.tables import create, dealing, history, joining, moves, presence
from games.tables.create import TableSetup
from games.tables.locking import locked_table
from tests.positions import LAST_TURN

SOON = timedelta(seconds=3)
PASSWORD = "hjärter-dam-500"


def account(name, **more):
    return User.objects.create_user(
        name, f"{len(name)}{name.encode().hex()}@example.org", PASSWORD, **more
    )


def guest(name=""):
    return User.objects.create_guest(name)


def client_of(user):
    client = Client()
    if user and user.is_guest:
        session = client.session
        session["guest"] = user.pk
        session.save()
    elif user:
        client.force_login(user)
    return client


def session_key(user):
    return client_of(user).cookies["sessionid"].value


class Companion(NamedTuple):
    """Plays on the device of a table's first player."""

    name: str


def table_at(players, *lines, rules="swedish", scores=None, **setup):
    """A game at a position. `players` are users, or levels' names; moves may follow."""
    head = [f"Rules: {rules}", *([f"Scores: {scores}"] if scores else []), "Round 1"]
    record = read_record("\n".join([*head, *lines]))
    with locked_table(
        create.create_table(players[0], TableSetup(record.rules, len(players), **setup)).pk
    ) as table:
        for seat, player, name in zip(table.seating, players, "ABCDEFGH", strict=False):
            if isinstance(player, str | int):
                seat.give_to_computer(f"Robot {name}", level_called(str(player)))
            elif isinstance(player, Companion):
                joining.seat_companion(table, table.seating[0], player.name)
            else:
                seat.give_to(player)
                seat.name, seat.requested_at = player.name, None
            seat.save()
        table.hold(rummy.Game(record.rules, record.scores))
        dealing.open_round(table, record.rounds[0].deal)
    for seat, move, _ in record.rounds[0].moves:
        make(table, f"{seat} {move}")
    return fresh(table)


def waiting(host, *others, seats=2, **setup):
    table = create.create_table(host, TableSetup(rummy.Rules(), seats, **setup))
    for other in others:
        joining.join(table.pk, other, other.name)
    return fresh(table)


def fresh(table):
    return Table.objects.get(pk=table.pk)


def make(table, *lines):
    """Makes moves through the service, and returns the table as it then stands."""
    for line in lines:
        seat, move = line.split(" ", 1)
        moves.make_move(table.pk, int(seat), rummy.parse_move(move), fresh(table).version)
    return fresh(table)


def tick(table):
    """Does what the ticker would do if it were time, until nothing more is due at once."""
    for _ in range(200):
        if not Table.objects.filter(pk=table.pk, due_at__lte=timezone.now() + SOON).update(
            due_at=timezone.now()
        ):
            return fresh(table)
        if job := due.claim(table.pk):
            think_and_move(job)
    raise AssertionError("the table never comes to rest")


def think_and_move(job):
    (view, level, seed), by = job.requests[0]
    due.play_move(job, view.seat, bots.choose(view, str(level), seed), by)


def run_out_the_clock(table):
    assert Table.objects.filter(pk=table.pk, deadline__isnull=False).update(
        deadline=timezone.now(), due_at=timezone.now()
    )


def moderator(name="Moa"):
    user = account(name, is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    return user


def won_against(player, opponents, **more):
    hands = [f"Hand {seat}: {seat}S" for seat in range(2, len(opponents) + 2)]
    return table_at(
        [player, *opponents], *hands, *LAST_TURN, scores="990" + " 0" * len(opponents), **more
    )


def rebuilt(table):
    """The game as its whole log gives it."""
    return replay(history.build_record(table, running_round=True)).game


def open_connection(user_id, table_id):
    return presence.connect_all([(user_id, table_id)])[0]
