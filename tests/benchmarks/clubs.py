"""Seating an evening, and a club's pages against the number of its games."""

import sqlite3
import time
from contextlib import ExitStack, closing
from statistics import median

from django.conf import settings
from django.db import connection

from games.models import ClubGame, Table
from tests import clubs
from tests.factories import account, session_key, won_against
from tests.games.evenings.test_seating import evening
from tests.server import Server

from .copies import OFFSET, multiply
from .rig import Figure, cpu_a_page

PAGES = {"page": "", "league": "league/", "history": "history/", "records": "records/"}


async def seating(scale):
    """Later rounds are the hard ones, so each evening has the most that it can."""
    for players in (64, 20):
        slowest = 0
        for seed in range(scale(10)):
            start = time.process_time()
            for _ in evening(players, 8, seed):
                slowest, start = max(slowest, time.process_time() - start), time.process_time()
        yield Figure(f"seating {players}: the slowest round", 1000 * slowest, 1000, " ms")


def filled_copy(path, game, count):
    with closing(sqlite3.connect(path)) as database:
        connection.connection.backup(database)
        own, earlier = f"n + {OFFSET}", "datetime('now', -n || ' minutes')"
        multiply(database, game.table, count, code="n")
        multiply(database, game, count, table_id=own, finished_at=earlier)
        for score, seat in zip(game.seating, game.table.seating, strict=True):
            new_id = f"n + {OFFSET * seat.number}"
            multiply(database, score, count, id=new_id, game_id=own)
            multiply(database, seat, count, id=new_id, table_id=own, key=new_id)
            multiply(database, seat.placing, count, seat_id=new_id)
        database.commit()


async def pages_against_games(folder, scale):
    everyone = clubs.club_of(organiser := account("Organiser"), *clubs.guests(11))
    for first in (0, 4, 8):
        game = clubs.on_paper(dict(zip(everyone[first:], (510, 400, 300, 200), strict=False)))
    table = won_against(everyone[8].user, [member.user for member in everyone[9:]])
    Table.objects.filter(pk=table.pk).update(club=game.club)
    ClubGame.objects.filter(pk=game.pk).update(table=table, sheet=None)
    game, cookie = ClubGame.objects.get(pk=game.pk), f"sessionid={session_key(organiser)}"
    with ExitStack() as stack:
        servers = []
        for count in (scale(500), scale(5000)):
            filled_copy(path := folder / f"club-{count}.sqlite3", game, count)
            env = {"DATABASE_URL": f"sqlite:///{path}", "SPELBORDET_DATA": str(settings.DATA)}
            servers.append(stack.enter_context(Server(folder / "clubs.log", env)))
        for name, page in PAGES.items():
            path = game.club.get_absolute_url() + page
            pairs = [
                [cpu_a_page(s.process, s.port, path, cookie, scale(15)) for s in servers]
                for _ in range(6)
            ][1:]
            label, target = f"a club's {name} with {scale(5000):,} games", None if page else 1.5
            yield Figure(f"{label}: CPU", 1000 * median(many for _, many in pairs), unit=" ms")
            ratio = median(many / few for few, many in pairs)
            yield Figure(f"{label} against a tenth", ratio, target, "×")
