"""Seating an evening, a club's open pages, and its pages against the number of its games."""

import asyncio
import re
import sqlite3
import time
from contextlib import ExitStack, closing
from statistics import median

from django.conf import settings
from django.db import connection, transaction

from games.evenings import services as evenings
from games.models import ClubGame, Table
from tests import clubs
from tests.factories import account, session_key, won_against
from tests.games.evenings.test_seating import evening
from tests.server import Server

from .copies import OFFSET, multiply
from .events import get, in_a_browser
from .rig import TIMEOUT, Figure, cpu_a_page, open_socket, until_idle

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


async def _until(socket, pattern):
    async with asyncio.timeout(TIMEOUT):
        while not (found := re.search(pattern, await socket.recv())):
            pass
    return found


@transaction.atomic
def _club_with_sessions(size):
    members = clubs.club_of(*clubs.guests(size))
    return members, [session_key(member.user) for member in members]


async def going_to_the_tables(server, scale):
    """Each phone follows its call, loads the table's page, and gets the table on a new socket."""

    async def follow_call(socket, session):
        call = await _until(socket, r'id="called"[^>]* href="([^"]+)"')
        await socket.close()
        page = await in_a_browser(get, server, call[1], session)
        at_table = await open_socket(server, re.search(r'data-socket="([^"]+)"', page)[1], session)
        await _until(at_table, r'<div id="table"[^>]* data-seat="\d"')
        return at_table

    members, sessions = _club_with_sessions(max(4, scale(64)))
    evening = evenings.create_evening(members[0], name="Large")
    evenings.check_in(members[0], evening.pk, [member.pk for member in members])
    for session in sessions:
        await in_a_browser(get, server, evening.get_absolute_url(), session)
    path = f"/ws/c/{evening.club.code}/{evening.pk}/"
    waiting = [await open_socket(server, path, session, max_queue=None) for session in sessions]
    await until_idle(server)
    started, seat_round = time.perf_counter(), f"{evening.get_absolute_url()}rounds/1/"
    _, *seated = await asyncio.gather(
        in_a_browser(server.post, seat_round, sessions[0]), *map(follow_call, waiting, sessions)
    )
    seconds = time.perf_counter() - started
    yield Figure(f"an evening of {len(members)}, until all are at their tables", seconds, 6, " s")
    await asyncio.gather(*(socket.close() for socket in seated))
    evenings.end_evening(members[0], evening.pk)


async def coming_and_going(server, scale):
    """All the other members are online, and one of them has the club's page open."""
    members, (watching, *online, visiting) = _club_with_sessions(scale(200))
    path, row = f"/ws/c/{members[0].club.code}/", f'id="here{members[-1].pk}"'
    others = [await open_socket(server, "/ws/site/", session) for session in online]
    await until_idle(server)
    page = await open_socket(server, path, watching)
    await _until(page, 'id="here"')
    counts = [page.bytes_received]
    visitor = await open_socket(server, path, visiting, max_queue=None)
    await _until(page, row)
    counts.append(page.bytes_received)
    await visitor.close()
    await _until(page, row)
    most = max(counts[1] - counts[0], page.bytes_received - counts[1])
    label = f"bytes to a club's page when one of {len(members)} comes or goes"
    yield Figure(label, most / 1000, 2, " KB")
    await asyncio.gather(*(socket.close() for socket in [page, *others]))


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
            label = f"a club's {name} with {scale(5000):,} games"
            target = 1.5 if name in ("page", "records") else None
            yield Figure(f"{label}: CPU", 1000 * median(many for _, many in pairs), unit=" ms")
            ratio = median(many / few for few, many in pairs)
            yield Figure(f"{label} against a tenth", ratio, target, "×")
