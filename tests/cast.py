"""People and tables for tests."""

from django.test import Client

from accounts.models import User
from games import rummy
from games.models import Level, Table
from games.rummy.record import read_record
from games.services import dealing, lobby, play
from games.services.changes import changing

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


def table_at(players, *lines, rules="swedish", scores=None):
    """A game at a position. `players` are users, or levels for computers; moves may follow."""
    head = [f"Rules: {rules}", *([f"Scores: {scores}"] if scores else []), "Round 1"]
    record = read_record("\n".join([*head, *lines]))
    with changing(lobby.set_table(players[0], record.rules, len(players)).pk) as table:
        for seat, player, name in zip(table.seating, players, "ABCDEFGH", strict=False):
            if player in Level.values:
                seat.level, seat.name = player, f"Robot {name}"
            else:
                seat.user, seat.name = player, player.name
            seat.save()
        table.hold(rummy.Game(record.rules, record.scores))
        dealing.open_round(table, record.rounds[0].deal)
    for seat, move, _ in record.rounds[0].moves:
        make(table, f"{seat} {move}")
    return fresh(table)


def fresh(table):
    return Table.objects.get(pk=table.pk)


def make(table, *lines):
    """Makes moves through the service, and returns the table as it then stands."""
    for line in lines:
        seat, move = line.split(" ", 1)
        play.play(table.pk, int(seat), rummy.parse_move(move), fresh(table).version)
    return fresh(table)
