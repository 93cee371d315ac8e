"""A site with a few people, short games, and a clock that moves only when it is told to."""

from collections import defaultdict
from contextlib import ExitStack, contextmanager, nullcontext
from datetime import UTC, datetime, timedelta
from functools import partial
from random import Random
from unittest.mock import patch

import time_machine
from django.core.cache import caches
from django.db import connection, transaction
from django.test import TestCase
from django.utils import timezone

from accounts.models import User
from games import rummy
from games.background import backups, due
from games.common import broadcast
from games.evenings import services as evenings
from games.lobby import matchmaking
from games.models import Status, Table
from games.play.actions import ACTIONS
from games.rummy.cards import parse_cards
from games.rummy.legal import discards, lays
from games.tables import dealing, presence
from games.tables.state import build_state, state_from_broadcast
from tests import factories
from tests.factories import open_connection

from .browsers import Form, Page, Person

START = datetime(2030, 5, 5, 10, tzinfo=UTC)
HANDS = ["AC AD AH 2C 5D", "KC KD KH 3D 6H", "9C 9D 9H 4H 7S", "QC QH QS 2D 7C", "JD JH JS 3C 8D"]
STOCK = "2S 4C 6D 8H 10S JC QD 3S 8C 10C 4D 6S 2H 7D 10H".split()
MAX_TABS = 2
HEAD_START = 40  # below the target, so that a game takes a round or two

deal_round, next_deal = dealing.deal_round, dealing.next_deal


def short_deal(game, proof):
    """Three turns each. Every hand holds a set, and the best one goes round the table."""
    if game.seats > len(HANDS):
        return next_deal(game, proof)
    turn = len(game.results)
    hands = tuple(
        parse_cards(HANDS[(seat + turn) % max(3, game.seats)]) for seat in range(game.seats)
    )
    stock = parse_cards(" ".join(STOCK[: 3 * game.seats]))
    return rummy.Deal(1 + turn % game.seats, hands, parse_cards("5S"), stock)


def plain_move(view):
    if view.step is rummy.Step.DRAW:
        return rummy.parse_move("draw" if view.stock_size else "end")
    return next(lays(view), None) or discards(view)[0]


class World:
    def __init__(self):
        self.stack = ExitStack()
        self.clock = self.stack.enter_context(time_machine.travel(START, tick=False))
        self.stack.enter_context(patch.object(broadcast, "send_now", self.deliver))
        self.stack.enter_context(patch.object(dealing, "next_deal", short_deal))
        self.stack.enter_context(patch.object(dealing, "deal_round", self._deal_near_the_target))
        self.stack.enter_context(patch.object(evenings, "SystemRandom", partial(Random, 0)))
        # The world is one transaction, so a backup needs none of its own.
        self.stack.enter_context(patch.object(backups, "consistent_read", nullcontext))
        self.stack.enter_context(transaction.atomic())
        self.stack.callback(transaction.set_rollback, True)
        for cache in caches.all():
            cache.clear()
        self.people, self.names_used = [], 0
        self.told_to_check_access = set()
        self.deleted_tables = set()
        self.lobby_changed = False
        self.has_written = True
        self.stack.enter_context(connection.execute_wrapper(self._note_writes))
        # What the people themselves know, by table id. The promises are checked against this.
        self.people_at_deal = {}  # user ids by seat number
        self.saw_the_deal = defaultdict(set)
        self.agreed_to_end = defaultdict(set)
        self.agreed_to_last_round = defaultdict(set)

    def _note_writes(self, execute, sql, *rest):
        self.has_written |= sql.startswith(("INSERT", "UPDATE", "DELETE"))
        return execute(sql, *rest)

    def close(self):
        self.stack.close()

    def _deal_near_the_target(self, table):
        if table.status == Status.WAITING:
            persons = (seat for seat in table.seating if seat.is_person)
            self.people_at_deal[table.pk] = {seat.number: seat.user_id for seat in persons}
            rules, seats = table.game.rules, table.game.seats
            table.hold(rummy.Game(rules, (rules.target - HEAD_START,) * seats))
        deal_round(table)

    def add_person(self, is_guest):
        self.names_used += 1
        user = (factories.guest if is_guest else factories.account)(f"Player{self.names_used}")
        self.people.append(Person(user, factories.client_of(user)))

    @property
    def pages(self):
        return [page for person in self.people for page in person.pages.values()]

    @contextmanager
    def request(self):
        """What is sent on commit is sent when this ends."""
        self.clock.shift(timedelta(milliseconds=1))
        with TestCase.captureOnCommitCallbacks(execute=True):
            yield

    def deliver(self, group, kind, **content):
        number = group.rpartition(".")[2]
        if kind == "table.changed":
            for person in self.people:
                if page := person.pages.get(int(number)):
                    self._show(page, state_from_broadcast(content))
        elif kind == "table.deleted":
            self.deleted_tables.add(int(number))
        elif group == broadcast.LOBBY:
            self.lobby_changed = True
        elif kind == "access.changed":
            self.told_to_check_access.add(int(number))

    def _show(self, page, state):
        if state.revision >= page.state.revision:
            page.state = state
        if state.is_running:
            self.saw_the_deal[state.table_id].add(page.person.user.pk)

    def open(self, person, table):
        if table.pk not in person.pages:
            if len(person.pages) == MAX_TABS:
                self.leave_page(next(iter(person.pages.values())))
            page = Page(person, 0, build_state(Table.objects.get(pk=table.pk)))
            person.pages[table.pk] = page
            self._show(page, page.state)
            with self.request():
                page.connection_id = open_connection(person.user.pk, table.pk)
        return person.pages[table.pk]

    def reconnect(self):
        """The pages stay as they are, and each opens a new socket, which is sent the table."""
        self.deleted_tables.clear()  # after a restore their ids are free again
        for page in self.pages:
            table_id = page.state.table_id
            with self.request():
                page.connection_id = open_connection(page.person.user.pk, table_id)
            self._show(page, build_state(Table.objects.get(pk=table_id)))

    def leave_page(self, page):
        del page.person.pages[page.state.table_id]
        with self.request():
            presence.disconnect(page.connection_id, page.person.user.pk, page.state.table_id)

    def send(self, person, form):
        """Returns the table that the form leads to, if any, and its refusals."""
        page = next((p for p in person.pages.values() if p.state.code == form.code), None)
        with self.request():
            if page and form.action in ACTIONS:
                table, refusals = None, page.send(form)
            else:
                response, refusals = person.send(form)
                code = response.get("Location", "").removeprefix("/t/").partition("/")[0]
                table = Table.objects.filter(code=code).first() if code else None
        if form.agrees_to_last_round and not refusals:
            table_id = table.pk if table else page.state.table_id
            self.agreed_to_last_round[table_id].add(person.user.pk)
        if form.agrees_to_end and not refusals:
            self.agreed_to_end[table.pk if table else page.state.table_id].add(person.user.pk)
        return table, refusals

    def move(self, page):
        """The form for the plainest move, or for lifting the cover, if the turn is on this page."""
        state, own = page.state, page.own
        if not own or state.status != Status.PLAYING or state.game.paused:
            return None
        turn, fields = state.game.turn, {"version": state.game.version}
        if turn not in (own.number, *state.device_of(own.number)) or own.state == "resigned":
            return None
        if state.hand_of(own.number) is None:
            return Form(f"/t/{state.code}/uncover/", fields)
        move = plain_move(state.game.view(turn))
        return Form(f"/t/{state.code}/move/", fields | {"move": str(move)})

    def wait(self, seconds):
        """Does what the ticker does, each thing at its time."""
        until = timezone.now() + timedelta(seconds=seconds)
        for _ in range(500):
            table_id, at = next(iter(due.upcoming()), (None, None))
            if table_id is None or at > until:
                return self.clock.move_to(until)
            self.clock.move_to(max(at, timezone.now()))
            with self.request():
                if job := due.claim(table_id):
                    request, by = job.requests[0]
                    due.play_move(job, request.view.seat, plain_move(request.view), by)
        raise AssertionError("a table never comes to rest")

    def _follow_moved_tables(self):
        for page in self.pages:
            if page.state.table_id in self.deleted_tables:
                del page.person.pages[page.state.table_id]
                table = Table.objects.get(old_codes__code=page.state.code)
                if table.seat_of(page.person.user.pk):
                    self.open(page.person, table)

    def settle(self):
        """A socket closes when it is told to check its access, and finds that it has none."""
        for person in list(self.people):
            if person.user.pk in self.told_to_check_access:
                user = User.objects.filter(pk=person.user.pk).first()
                if user is None or user.is_barred:
                    for page in list(person.pages.values()):
                        self.leave_page(page)
                    self.people.remove(person)
        self.told_to_check_access.clear()
        if self.lobby_changed:
            self.lobby_changed = False
            with self.request():
                matchmaking.pair_waiting_players()
            self._follow_moved_tables()
        self.wait(0)
