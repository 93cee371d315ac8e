"""The same people and promises, with partners, a stacked pile and a device that goes round."""

from collections import Counter

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule

from games.models import Clock, Status
from tests.pages import named_cards

from .browsers import Form
from .choices import ANY, pick
from .machine import TableLife

SETUPS = st.fixed_dictionaries(
    {
        "seats": st.just(4),
        "preset": st.sampled_from(["swedish", "chansa"]),
        "partners": st.sampled_from(["on", "on", "off"]),
        "clock": st.sampled_from([Clock.STEADY, Clock.NONE]),
        "rated": st.just(False),
        "listed": st.just(False),
    }
)


class KitchenLife(TableLife):
    counts = Counter()
    # These rules make plain tables.
    change_the_settings = ask_for_a_quick_game = None

    @initialize(setup=SETUPS, shares=st.sampled_from([True, True, False]), deals=st.booleans())
    def begin(self, setup, shares, deals):
        self._fill_the_site()
        table = self.create_table(0, setup | {"rated": not shares}, twice=False)
        for person in self.world.people[1 : 3 if shares else 4]:
            self._press(self.world.open(person, table), "join")
        if shares:
            self.add_a_companion(which=1)
        self.choose_a_partner(which=0, button=0, twice=False)
        if deals:
            self._press(self.world.people[0].pages[table.pk], "start")

    @precondition(lambda self: self._count_unfinished() == 0)
    @rule(who=ANY, setup=SETUPS, twice=st.booleans())
    def set_a_table(self, who, setup, twice):
        self.create_table(who, setup, twice)

    @precondition(lambda self: self._seated_pages(Status.WAITING))
    @rule(which=ANY)
    def add_a_companion(self, which):
        page = pick(self._seated_pages(Status.WAITING), which)
        if 'id="companion"' in page.markup() and page.state.empty_seats:
            fields = {"name": f"Child{len(self.sent)}"}
            self._send(page.person, Form(f"/t/{page.state.code}/companion/", fields))

    @precondition(lambda self: self._seated_pages(Status.WAITING))
    @rule(which=ANY, button=ANY, twice=st.booleans())
    def choose_a_partner(self, which, button, twice):
        page = pick(self._seated_pages(Status.WAITING), which)
        if forms := [form for form in page.forms() if form.action == "partner"]:
            self._send(page.person, pick(forms, button), twice)

    @invariant()
    def a_covered_device_shows_no_hand(self):
        for page in self._seated_pages(Status.PLAYING):
            game, device = page.state.game, page.state.device_of(page.own.number)
            shown = [game.turn] if game.is_uncovered else []
            for number in set(device) - set(shown):
                held = set(game.view(number).hand)
                assert not held & named_cards(page.markup()), "7: a covered hand is in the page"
