"""Large databases, made by copying rows within SQLite."""

from datetime import timedelta
from functools import cache

from django.db import connection, transaction
from django.db.models import Max
from django.utils import timezone

from accounts.models import User
from games import bots, rummy
from games.models import Award, Level, MoveRow, Placing, Round, Seat, Status, Table
from games.tables import create, moves
from games.tables.create import TableSetup
from tests.factories import fresh, guest

OFFSET = 10_000_000


def multiply(database, row, count, **changed):
    """Copies a row `count` times. `changed` gives columns as SQL of the copy's number `n`."""
    where = f"{row._meta.pk.column} = {row.pk}"
    _copy(database, type(row), where, count, **{"id": f"n + {OFFSET}", **changed})


def _copy(database, model, where, count, **changed):
    columns, table = [field.column for field in model._meta.fields], model._meta.db_table
    values = ", ".join(changed.get(column, f'"{column}"') for column in columns)
    database.execute(
        "WITH RECURSIVE copies(n) AS "
        f"(SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {count}) "
        f"INSERT INTO {table} ({', '.join(map(repr, columns))}) "
        f"SELECT {values} FROM copies CROSS JOIN {table} WHERE {where}"
    )


@cache
def ordinary_game():
    """A finished game to 500 for two, of the middle length among nine."""
    return sorted((_play_a_game(seed) for seed in range(9)), key=lambda table: table.version)[4]


@transaction.atomic
def _play_a_game(seed):
    setup = TableSetup(rummy.Rules(), 2)
    table = fresh(create.create_computer_game(guest("Ordinary"), setup, Level.MEDIUM))
    while table.status != Status.FINISHED:
        game = table.game
        if game.round_over:
            moves.mark_ready(table.pk, 1)
        else:
            move = bots.choose(rummy.seat_view(game, game.turn), "medium", seed)
            by = "person" if game.turn == 1 else "computer"
            moves.make_move(table.pk, game.turn, move, table.version, by)
        table = fresh(table)
    return table


def _highest_id(model):
    return model.objects.aggregate(id=Max("pk"))["id"]


@transaction.atomic
def copy_games(count, owner):
    """Last month's games. `owner` is a user's id, as SQL of `n`."""
    game, database = ordinary_game(), connection.cursor()
    own_seat, first_table, first_seat = game.seating[0].pk, _highest_id(Table), _highest_id(Seat)
    table_id, of_game = f"{first_table} + n", f"table_id = {game.pk}"
    seat_id = f"{first_seat} + 2 * n + seat_id - {own_seat}"
    code, then = "lower(hex(randomblob(11)))", "datetime('now', '-20 days')"
    times = dict.fromkeys(("created_at", "moved_at", "finished_at"), then)
    _copy(database, Table, f"id = {game.pk}", count, id=table_id, code=code, host_id=owner, **times)
    user_id = f"CASE WHEN user_id THEN {owner} END"
    seats = {"id": seat_id.replace("seat_id", "id"), "user_id": user_id, "key": code}
    _copy(database, Seat, of_game, count, table_id=table_id, **seats)
    seed = "lower(hex(randomblob(32)))"
    _copy(database, Round, of_game, count, id="NULL", table_id=table_id, seed=seed)
    _copy(database, MoveRow, of_game, count, id="NULL", table_id=table_id)
    _copy(database, Placing, f"seat_id IN ({own_seat}, {own_seat + 1})", count, seat_id=seat_id)
    awards = {"id": "NULL", "seat_id": seat_id, "user_id": owner, "granted_at": then}
    _copy(database, Award, f"seat_id = {own_seat}", count, **awards)
    return Table.objects.filter(pk__gt=first_table)


@transaction.atomic
def stale_guests(count):
    """Each has played one game, and has not been seen for over a year."""
    ordinary_game()
    first, *_, last = (guest("Stale").pk for _ in range(count))
    copy_games(count, f"{first - 1} + n")
    guests = User.objects.filter(pk__range=(first, last))
    guests.update(last_seen=timezone.now() - timedelta(days=400))
    return guests
