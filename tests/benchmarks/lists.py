"""Pages against the number of results. There is a user for every ten, and one game for each."""

import sqlite3
from contextlib import ExitStack, closing
from statistics import median

from django.conf import settings
from django.db import connection

from accounts.models import User
from games.models import Award, Seat, Standing, Table
from tests.factories import account, session_key, won_against
from tests.server import Server

from .copies import OFFSET, multiply
from .rig import Figure, cpu_a_page

PAGES = {
    "home": "/",
    "leaderboard": "/top/",
    "profile": "/players/Anna/",
    "admin's users": "/admin/accounts/user/",
}


def filled_copy(path, results, anna):
    with closing(sqlite3.connect(path)) as database:
        connection.connection.backup(database)
        database.execute("PRAGMA synchronous=OFF")
        users, own = results // 10, f"n + {OFFSET}"
        owner = f"n % {users} + 1 + {OFFSET}"
        award = Award.objects.filter(user=anna).first()
        multiply(
            database, User.objects.get(pk=anna.pk), users, username="'p' || n", name="'p' || n"
        )
        multiply(
            database,
            Table.objects.get(pk=award.seat.table_id),
            results,
            code="n",
            snapshot="'{}'",
            rules="''",
            next_seed="''",
        )
        multiply(database, Seat.objects.get(pk=award.seat_id), results, table_id=own, user_id=owner)
        multiply(database, award, results, seat_id=own, user_id=owner)
        # A few have many points and most have few, so Anna's place is some way down the list.
        for index, standing in enumerate(Standing.objects.filter(user=anna)):
            value = f"20 + 40 * {users} / (n + {users} / 100)"
            multiply(
                database,
                standing,
                users,
                id=f"n + {OFFSET * (index + 1)}",
                user_id=own,
                value=value,
            )
        database.commit()


async def pages_against_results(folder, scale):
    anna = account("Anna", is_staff=True, is_superuser=True)
    for _ in range(10):
        won_against(anna, ["medium"])
    cookie = f"sessionid={session_key(anna)}"
    with ExitStack() as stack:
        servers = []
        for results in (scale(100_000), scale(1_000_000)):
            filled_copy(path := folder / f"{results}.sqlite3", results, anna)
            env = {"DATABASE_URL": f"sqlite:///{path}", "SPELBORDET_DATA": str(settings.DATA)}
            servers.append(stack.enter_context(Server(folder / "lists.log", env)))
        for name, path in PAGES.items():
            pairs = [
                [cpu_a_page(s.process, s.port, path, cookie, scale(20)) for s in servers]
                for _ in range(6)
            ][1:]
            label = f"{name} with {scale(1_000_000):,} results"
            yield Figure(f"{label}: CPU", 1000 * median(many for _, many in pairs), unit=" ms")
            if "admin" not in name:
                yield Figure(
                    f"{label} against a tenth", median(many / few for few, many in pairs), 1.5, "×"
                )
