"""People come, go, vote, sign up and are banned in any order, while the promises are checked."""

from collections import Counter

from django.test import Client
from django.utils import timezone
from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule

from accounts import moderation, personal_data
from accounts.models import Measure, User
from games.models import Clock, Status, Table
from games.tables.access import find_seat
from games.tables.state import build_state
from tests import factories, pages
from tests.factories import PASSWORD

from . import promises
from .browsers import Form
from .choices import ANY, pick
from .household import Household
from .world import World

WAITS = st.sampled_from([3, 25, 65, 125, 610])
PAUSES = st.sampled_from([0, 3, 65])
SETUPS = st.fixed_dictionaries(
    {
        "seats": st.sampled_from([2, 2, 3]),
        "clock": st.sampled_from([Clock.STEADY, Clock.STEADY, Clock.NONE, Clock.DAY]),
        "rated": st.sampled_from([True, True, False]),
        "listed": st.booleans(),
        "spectators": st.sampled_from(["on", "off"]),
    }
)
ACCOUNTS, GUESTS, TABLES_IN_SIGHT = 3, 2, 3


class TableLife(Household):
    counts = Counter()  # steps, buttons and endings, over all runs

    def __init__(self):
        super().__init__()
        self.world = World()
        self.sent = []
        self.tables, self.results, self.checked_at = [], {}, {}
        self.checked_time, self.account_changed_at = None, self.counts["steps"]

    def teardown(self):
        self.world.close()

    @initialize(setup=SETUPS, stage=st.sampled_from(["dealt", "dealt", "full", "new"]))
    def begin(self, setup, stage):
        self._fill_the_site()
        table = self.create_table(0, setup, twice=False)
        if stage != "new":
            for person in self.world.people[1 : setup["seats"]]:
                self._press(self.world.open(person, table), "join")
        if stage == "dealt":
            self._press(self.world.people[0].pages[table.pk], "start")

    def _fill_the_site(self):
        guests = sum(person.user.is_guest for person in self.world.people)
        for _ in range(ACCOUNTS - (len(self.world.people) - guests)):
            self.world.add_person(is_guest=False)
        while len(self.world.people) < ACCOUNTS + GUESTS:
            self.world.add_person(is_guest=True)

    def _send(self, person, form, twice=False, follows=True):
        note(f"{person} sends {form}")
        table, refusals = self.world.send(person, form)
        assert not refusals, f"5: {form.action} was offered, and refused with {refusals}"
        if twice:
            before = promises.everything_stored()
            self.world.send(person, form)
            changed = set(map(str, promises.everything_stored())) ^ set(map(str, before))
            assert not changed, f"4: {form.action} did more"
        self.sent.append((person, form))
        self.counts[form.action] += 1
        if table and follows:
            self.world.open(person, table)
        return table

    def _press(self, page, action, **how):
        if form := next((form for form in page.forms() if form.action == action), None):
            self._send(page.person, form, **how)
        return form

    def _seated_pages(self, *statuses):
        return [page for page in self.world.pages if page.own and page.state.status in statuses]

    def _count_unfinished(self):
        return sum(table.status != Status.FINISHED for table in self.tables)

    def _running_pages(self):
        return self._seated_pages(Status.PLAYING, Status.BETWEEN_ROUNDS)

    # Tables

    def create_table(self, who, setup, twice):
        person = pick(self.world.people, who)
        fields = self._fields(person, setup) | {"form_key": len(self.sent)}
        return self._send(person, Form("/tables/", fields), twice)

    def _fields(self, person, setup, has_guests=False):
        needs_account = ("rated", "listed")
        fields = {name: value for name, value in setup.items() if name not in needs_account}
        if not (person.user.is_guest or has_guests):
            fields |= {name: "on" for name in needs_account if setup[name]}
        return fields | ({"clock": Clock.STEADY} if "listed" in fields else {})

    @precondition(lambda self: self._count_unfinished() == 0)
    @rule(who=ANY, setup=SETUPS, twice=st.booleans())
    def set_a_table(self, who, setup, twice):
        self.create_table(who, setup, twice)

    @precondition(lambda self: self._seated_pages(Status.WAITING))
    @rule(which=ANY, setup=SETUPS, twice=st.booleans())
    def change_the_settings(self, which, setup, twice):
        page = pick(self._seated_pages(Status.WAITING), which)
        people = [seat for seat in page.state.seats if seat.user_id]
        if "/settings/" in page.markup() and len(people) <= setup["seats"]:
            fields = self._fields(page.person, setup, any(seat.is_guest for seat in people))
            self._send(page.person, Form(f"/t/{page.state.code}/settings/", fields), twice)

    @precondition(lambda self: self._count_unfinished() < TABLES_IN_SIGHT)
    @rule(who=ANY, does=st.sampled_from(["stays", "stays", "goes", "comes back"]))
    def ask_for_a_quick_game(self, who, does):
        accounts, form = (
            [p for p in self.world.people if not p.user.is_guest],
            Form("/lobby/quick/", {}),
        )
        table = self._send(pick(accounts, who), form, follows=does == "stays")
        if does == "comes back":  # after the next one has asked
            self.world.wait(25)
            self._send(pick(accounts, who + 1), form)
            if Table.objects.filter(pk=table.pk).exists():
                self.world.open(pick(accounts, who), table)

    # Pages and their buttons

    @rule(who=ANY, which=ANY)
    def open_a_page(self, who, which):
        table = pick(self.tables[:TABLES_IN_SIGHT], which)
        self._press(self.world.open(pick(self.world.people, who), table), "join")

    @rule(which=ANY)
    def come_back(self, which):
        people = {person.user.pk: person for person in self.world.people}
        tables = self.tables[:TABLES_IN_SIGHT]
        away = [
            (people[seat.user_id], table)
            for table in tables
            for seat in table.people
            if seat.user_id in people and not seat.connected
        ]
        if away:
            self.world.open(*pick(away, which))

    @precondition(lambda self: self.world.pages)
    @rule(which=ANY, seconds=st.sampled_from([0, 25, 125]))
    def close_a_page(self, which, seconds):
        self.world.leave_page(pick(self.world.pages, which))
        self.world.wait(seconds)

    @precondition(lambda self: self.world.pages)
    @rule(which=ANY, button=ANY, twice=st.booleans(), follows=st.booleans())
    def press_a_button(self, which, button, twice, follows):
        page = pick(self.world.pages, which)
        forms = page.forms()
        # Leaving is always on offer, and would end most games at once.
        if forms := [f for f in forms if f.action != "leave" or button % 3 == 0]:
            self._send(page.person, pick(forms, button), twice, follows)

    @precondition(lambda self: self._running_pages())
    @rule(which=ANY)
    def propose_to_end(self, which):
        page = pick(self._running_pages(), which)
        if forms := [form for form in page.forms() if form.agrees_to_end]:
            self._send(page.person, forms[0])

    @precondition(lambda self: self._seated_pages(Status.FINISHED))
    @rule(which=ANY, twice=st.booleans(), follows=st.booleans())
    def ask_for_a_rematch(self, which, twice, follows):
        page = pick(self._seated_pages(Status.FINISHED), which)
        self._press(page, "rematch", twice=twice, follows=follows)

    @precondition(lambda self: self._running_pages())
    @rule(which=ANY, twice=st.booleans(), turns=st.sampled_from([1, 1, 3, 14]), seconds=PAUSES)
    def play(self, which, twice, turns, seconds):
        """Everyone who is at one table plays on."""
        table_id = pick(self._running_pages(), which).state.table_id
        pages = [page for page in self._running_pages() if page.state.table_id == table_id]
        for turn in range(turns):
            page = next(filter(self.world.move, pages), pick(pages, which + turn))
            while form := self.world.move(page):
                self._send(page.person, form, twice)
                twice = False
            if page.state.status == Status.BETWEEN_ROUNDS:
                for page in pages:
                    self._press(page, "ready", twice=twice)
        self.world.wait(seconds)

    @precondition(lambda self: self.sent)
    @rule(which=ANY)
    def send_an_old_form_again(self, which):
        person, form = pick(self.sent, which)
        note(f"{person} sends {form} again")
        self.world.send(person, form)

    @rule(seconds=WAITS)
    def let_time_pass(self, seconds):
        self.world.wait(seconds)

    @precondition(lambda self: self._seated_pages(Status.WAITING) or self._running_pages())
    @rule(which=ANY)
    def be_left_alone(self, which):
        """Whoever stays brings the table to its deal, or the game to its end, without leaving."""
        page = pick(self._seated_pages(Status.WAITING) + self._running_pages(), which)
        table_id, is_waiting = page.state.table_id, page.state.status == Status.WAITING
        for other in self.world.pages:
            if other.state.table_id == table_id and other is not page:
                self.world.leave_page(other)
        for _ in range(150):
            if page.state.status == Status.FINISHED or is_waiting == page.state.is_running:
                return
            # One who has lost their place in a club still has a seat's row, but no seat.
            if not find_seat(page.state, page.person.user) or page.own.state == "resigned":
                return
            if table_id in self.world.deleted_tables:
                return
            if form := self.world.move(page):
                self._send(page.person, form)
            elif ways := promises.ways_on(page):
                self._press(page, max(ways))
            else:
                self.world.wait(
                    Clock.DAY if page.state.clock == Clock.DAY or page.state.game.paused else 31
                )
        raise AssertionError("1: stuck")

    # Accounts

    # Any more often, and few games would get far.
    @precondition(lambda self: self.counts["steps"] > self.account_changed_at + 8)
    @rule(who=ANY, event=st.sampled_from(["sign up", "password", "ban", "suspend", "erase"]))
    def change_an_account(self, who, event):
        person = pick(self.world.people, who)
        note(f"{person}: {event}")
        with self.world.request():
            if event == "erase":
                personal_data.erase(User.objects.get(pk=person.user.pk))
            elif event in ("ban", "suspend"):
                measure = Measure.BAN if event == "ban" else Measure.SUSPEND
                user = User.objects.get(pk=person.user.pk)
                moderation.sanction(user, measure, "Rude", None, days=365)
            elif person.user.is_guest:
                self._sign_up(person)
            else:
                self._change_password(person)
        self.counts[event] += 1
        self.account_changed_at = self.counts["steps"]

    def _sign_up(self, person):
        seats = set(person.user.seats.values_list("pk", flat=True))
        for page in list(person.pages.values()):
            self.world.leave_page(page)
        name = person.user.name
        pages.sign_up(person.client, name, email=f"{name}@example.org")
        person.user = User.objects.get(name=name, is_guest=False)
        assert set(person.user.seats.values_list("pk", flat=True)) == seats

    def _change_password(self, person):
        other_browser = factories.client_of(person.user)
        seat = person.user.seats.select_related("table").last()
        fields = {"oldpassword": PASSWORD, "password1": PASSWORD, "password2": PASSWORD}
        with self.world.request():
            assert person.client.post("/accounts/password/change/", fields).status_code == 302
        person.user.refresh_from_db()
        assert person.user.pk in self.world.told_to_check_access, "7: sockets stay open"
        if seat:
            page = other_browser.get(seat.table.get_absolute_url()).text
            assert pages.state(page)["seat"] == "", "7: the old password still holds a seat"

    # After every step

    @invariant()
    def the_promises_hold(self):
        self.counts["steps"] += 1
        if not self.world.has_written and self.checked_time == timezone.now():
            return  # all is as it was at the last check
        self.world.settle()
        self.tables = tables = self._load_tables()
        for table in tables:
            promises.never_stuck(self.world, table)
            if open_pages := [p for p in self.world.pages if p.state.table_id == table.pk]:
                state = build_state(table)
                for page in open_pages:
                    promises.page_agrees(page, state)
            if self.checked_at.get(table.pk) != table.revision and table.version:
                self.checked_at[table.pk] = table.revision
                promises.no_unfair_rating(self.world, table)
                if table.status == Status.FINISHED:
                    self._check_the_ending(table)
        promises.quick_games_are_paired(self.world, tables)
        promises.access_has_ended(self.world, tables)
        self._fill_the_site()
        self.world.has_written, self.checked_time = False, timezone.now()

    def _load_tables(self):
        return list(Table.objects.prefetch_related("seats").order_by("-pk"))

    def _check_the_ending(self, table):
        result = promises.stored_result(table)
        if table.pk not in self.results:
            self.counts[f"{'rated' if table.rated else 'unrated'} {table.outcome}"] += 1
            for page in ("record.txt", "replay/") if not table.spectators else ():
                response = Client().get(f"{table.get_absolute_url()}{page}")
                assert response.status_code == 403, "7: a stranger sees a closed table"
        assert self.results.setdefault(table.pk, result) == result, "2: the result changed"
        promises.one_result(self.world, table)
