"""Notices from end to end: the server, a push service on loopback, the worker and a tap.

Chromium cannot subscribe without Google, so its push manager is stood in for, and what the service
has decrypted is handed to the worker through DevTools.
"""

import json
import re
from dataclasses import replace
from itertools import count

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games import bots, rummy
from games.models import Clock, Connection, PushSettings, Subscription, Table
from games.rummy.snapshot import dump_deal
from games.tables import create, dealing, hosting, joining, moves
from games.tables.create import TableSetup
from games.tables.locking import locked_table
from tests import clubs
from tests.factories import fresh, table_at, waiting
from tests.positions import LONG
from tests.services import wait_until

from .programs import QUIET, chromium_path

SMALL = (360, 640)
PUSH_MANAGER = """{
    const device = %s;
    const subscription = () => localStorage.key0 && {
        endpoint: device.endpoint,
        options: { applicationServerKey: new Uint8Array(JSON.parse(localStorage.key0)).buffer },
        toJSON: () => device,
        unsubscribe: async () => delete localStorage.key0,
    };
    PushManager.prototype.getSubscription = async () => subscription() ?? null;
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        localStorage.key0 = JSON.stringify([...applicationServerKey]);
        return subscription();
    };
}"""
SHOWN = "registration.getNotifications().then((all) => all.map((notice) => notice.title))"
# Chromium can lose a notice if it is asked for the list while it shows one.
WATCH = """() => {
    const show = ServiceWorkerRegistration.prototype.showNotification.bind(registration);
    self.hasShown = new Promise((done) => {
        registration.showNotification = (...notice) => show(...notice).then(done);
    });
}"""
# Only a real tap may open or focus a window, so this returns which of them the worker asks for.
TAP = """async () => {
    const [notification] = await registration.getNotifications();
    return new Promise((asked) => {
        clients.openWindow = async (url) => asked(url);
        WindowClient.prototype.focus = async () => asked("focus");
        const tap = new NotificationEvent("notificationclick", { notification });
        dispatchEvent(Object.assign(tap, { waitUntil() {} }));
    });
}"""
WORDS = {
    "en-GB": ("has sat down", "Your turn", "The game is over"),
    "sv-SE": ("har satt sig", "Din tur", "Partiet är slut"),
}


@pytest.fixture(scope="module")
def whole_browser(chromium):
    path = chromium_path(shows_notices=True)
    browser = chromium.launch(
        executable_path=path, channel=None if path else "chromium", args=QUIET
    )
    yield browser
    browser.close()


class Phone:
    """A browser with a subscription at the stand-in service."""

    def __init__(self, person, device):
        self.me, self.device, self.page, self.handled = person, device, person.page, 0
        stored = {"endpoint": device.endpoint, "keys": device.keys}
        self.page.context.add_init_script(PUSH_MANAGER % json.dumps(stored))

    def accept_offer(self):
        self.me("#turn-on").click()
        expect(self.me("#turn-on")).to_be_hidden()
        assert Subscription.objects.filter(endpoint=self.device.endpoint).exists()
        PushSettings.objects.update(has_quiet_hours=False)  # the tests run at any hour

    @property
    def worker(self):
        context = self.page.context
        return (
            context.service_workers[-1]
            if context.service_workers
            else context.wait_for_event("serviceworker")
        )

    def deliver(self, data):
        """Hands a push to the worker, and returns the titles of the notices that are then shown."""
        self.worker.evaluate(WATCH)
        devtools, found = self.page.context.new_cdp_session(self.page), []
        devtools.on(
            "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
        )
        devtools.send("ServiceWorker.enable")
        wait_until(lambda: self.page.evaluate("0") or found)
        where = {"origin": found[0]["scopeURL"], "registrationId": found[0]["registrationId"]}
        devtools.send("ServiceWorker.deliverPushMessage", {**where, "data": data})
        self.worker.evaluate("hasShown")
        devtools.detach()
        return sorted(self.worker.evaluate(SHOWN))

    def pocket(self):
        self.me.wait_for_socket()
        self.page.goto("about:blank")
        wait_until(lambda: not Connection.objects.exists())

    def has_news(self):
        return len(self.device) > self.handled

    def tap_notice(self):
        """Shows the next push, taps it, and returns its title."""
        wait_until(self.has_news)
        notice, self.handled = self.device[self.handled], self.handled + 1
        assert self.deliver(json.dumps(notice)) == [notice["title"]]
        if (asked := self.worker.evaluate(TAP)) == "focus":
            self.me.set_hidden(False)
        else:
            self.page.goto(asked)
        assert self.worker.evaluate(SHOWN) == []
        return notice["title"]


@pytest.fixture
def new_phone(visit, whole_browser, push_service):
    def new_phone(user=None, **options):
        options = {"permissions": ["notifications"], "service_workers": "allow", **options}
        person = visit("about:blank", user, SMALL, browser=whole_browser, **options)
        return Phone(person, push_service.new_device())

    return new_phone


def play_turn(me, table):
    """Draws and discards. A round is first left with four cards of its stock."""
    with locked_table(table.pk) as table:
        if not table.game.history:
            table.hold(replace(table.game, stock=table.game.stock[:4]))
            cards = {"cards": dump_deal(table.game), "seed": "", "randomness": []}
            table.rounds.filter(number=table.game.round_number).update(**cards)
    me.move(me("#stock.lit, #draw").first)
    if me.on_turn:
        me.tap(me.cards("#hand")[0])
        me.move(me("#discard"))


def change_browser(old, new, shoot):
    old.me("#open-menu").click()
    old.me("#make-code").click()
    code = old.me("#code").text_content()
    shoot(old, "code")
    new.page.goto("/")
    new.me("#site-menu summary").click()
    new.me("#site-menu [href='/accounts/this-is-me/']").click()
    new.me("[name=code]").fill(code.lower())
    shoot(new, "typing")
    new.me("[name=code]").press("Enter")
    expect(new.me("h1")).to_contain_text("Bo")
    shoot(new, "question")
    new.me("#switch").press("Enter")
    expect(old.me("#browsers li")).to_have_count(2)
    shoot(old, "browsers")
    old.me("#browsers button").first.press("Enter")
    expect(old.me("#me")).to_have_count(0)
    new.page.goto("/notices/")
    new.accept_offer()
    expect(new.me("#turn-off")).to_be_visible()
    shoot(new, "settings")
    new.page.goto("/")
    shoot(new, "home")
    new.me("main a[href^='/t/']").click()  # the top button on Bo's turn, and else in the list
    new.me.wait_for_socket()


@pytest.mark.parametrize("locale", ["sv-SE", pytest.param("en-GB", marks=pytest.mark.slow)])
def test_two_guests_play_a_slow_game_by_notices_and_one_changes_browser(new_phone, locale):
    sat_down, your_turn, game_over = WORDS[locale]
    asa, bo, bos_app = (new_phone(locale=locale) for _ in range(3))
    steps = count(1)

    def shoot(phone, name):
        phone.me.shoot(f"slow-{locale[:2]}-{next(steps):02}-{name}")

    # Åsa invites, says yes to notices, and puts her phone away.
    asa.page.goto("/")
    asa.me("#play-friends").click()
    asa.me("[name=name]").fill("Åsa")
    asa.me("[name=clock][value='86400']").check()
    shoot(asa, "form")
    asa.me("[name=name]").press("Enter")
    expect(asa.me("#turn-on")).to_be_visible()
    shoot(asa, "offer")
    asa.accept_offer()
    link, table = asa.me("#link").input_value(), Table.objects.get()
    Table.objects.update(deals=2)
    asa.pocket()

    bo.page.goto(link)
    expect(bo.me("#push")).to_have_count(0)
    shoot(bo, "invitation")
    bo.me("#name").fill("Bo")
    bo.me("#name").press("Enter")
    bo.accept_offer()
    bo.pocket()

    assert asa.tap_notice() == f"Bo {sat_down}"
    asa.me.wait_for_socket()
    shoot(asa, "sat-down")
    asa.me.move(asa.me("#start"))

    phones, seen, holder = {1: asa, 2: bo}, set(), asa
    while True:
        if holder is bo and holder.me.state["round"] == "2":
            change_browser(bo, bos_app, shoot)
            holder = phones[2] = bos_app
        if holder.me.on_turn:
            play_turn(holder.me, table)
        status = holder.me.state["status"]
        if status == "finished":
            break
        if status == "between-rounds":
            shoot(holder, "summary")
            holder.me.move(holder.me("#ready"))  # which waits for nobody
            continue
        holder.pocket()
        holder = phones[fresh(table).game.turn]
        assert holder.tap_notice() == your_turn
        holder.me.wait_for_socket()
        expect(holder.page).to_have_title(re.compile(r"^\(1\) ● "))
        for part in {"#recap li", "#last-round"} - seen:
            if holder.me(part).count():
                seen.add(part)
                shoot(holder, "recap")

    shoot(holder, "finished")
    other = next(phone for phone in phones.values() if phone is not holder)
    assert other.tap_notice() == game_over
    expect(other.me("#result")).to_be_visible()
    assert (seen, User.objects.count()) == ({"#recap li", "#last-round"}, 2)
    assert not any(phone.has_news() for phone in (asa, bo, bos_app))
    assert bos_app.device
    assert set(table.moves.values_list("by", flat=True)) == {"person"}


def test_a_background_tab_is_told_and_a_tap_brings_it_back_and_then_the_next_table(
    new_phone, visit, anna, bo
):
    table, other = (table_at([anna, bo], *LONG, clock=Clock.DAY) for _ in range(2))
    phone, annas = new_phone(bo), visit(table, anna)
    phone.page.goto(table.get_absolute_url())
    phone.accept_offer()
    phone.me.wait_for_socket()
    phone.me.set_hidden(True)
    wait_until(lambda: fresh(table).seating[1].in_background)
    annas.play_turn()
    expect(annas("#next-table")).to_be_visible()
    annas.shoot("next-table", [SMALL])
    annas("#next-table").press("Enter")
    expect(annas.page).to_have_url(re.compile(other.code))
    expect(annas.page).to_have_title(re.compile(r"^\(1\) "))

    expect(phone.page).to_have_title(re.compile(r"^\(1\) ● Your turn"))
    phone.page.evaluate("window.isSamePage = true")
    assert phone.tap_notice() == "Your turn"
    expect(phone.me("#recap li")).to_contain_text("Anna")
    assert phone.page.evaluate("isSamePage")
    phone.me.move(phone.me("#stock"))
    expect(phone.me("#recap")).to_be_hidden()


def test_the_worker_shows_every_push_keeps_nothing_and_says_when_the_site_is_gone(
    new_phone, network
):
    phone = new_phone(site=network, locale="sv-SE")
    phone.page.goto("/rules/")
    phone.page.evaluate("navigator.serviceWorker.ready.then(() => 0)")
    for data, shown in (
        ("not what the site sends", ["Spelbordet"]),
        ('{"title": "Ett", "tag": "a"}', ["Ett", "Spelbordet"]),
        ('{"title": "Två", "tag": "a"}', ["Spelbordet", "Två"]),
    ):
        assert phone.deliver(data) == shown
    assert phone.worker.evaluate("caches.keys()") == []
    network.cut()
    phone.page.goto("/my-tables/")
    expect(phone.me("h1")).to_have_text("Ingen anslutning")
    phone.me.shoot("no-connection")
    network.mend()
    phone.me("a").click()
    expect(phone.me("h1")).to_have_text("Mina bord")


def test_notices_are_offered_where_they_make_sense_until_declined(new_phone, anna, bo):
    phone, club = new_phone(bo), clubs.club_of(anna, bo)[0].club
    offer = phone.me("#push")
    for place in (
        "/",
        waiting(anna).get_absolute_url(),
        table_at([anna, bo], *LONG).get_absolute_url(),
    ):
        phone.page.goto(place)
        expect(offer).to_have_count(0)
    for place in (waiting(bo), club):
        phone.page.goto(place.get_absolute_url())
        expect(phone.me("#turn-on")).to_be_visible()
    phone.me.shoot("club-offer")
    phone.me("#not-now").click()
    expect(offer).to_be_hidden()
    phone.page.goto("/notices/")
    phone.accept_offer()
    phone.me("#try-notice").click()
    assert phone.tap_notice() == "Spelbordet"
    phone.me("#turn-off").press("Enter")
    expect(phone.me("#turn-on")).to_be_visible()


@pytest.mark.parametrize("locale", ["sv-SE", pytest.param("en-GB", marks=pytest.mark.slow)])
def test_an_iphone_is_shown_the_way_to_the_home_screen(visit, bo, locale):
    me = visit("/rules/", bo, SMALL, locale=locale)
    me.page.add_init_script("delete window.PushManager; navigator.standalone = false")
    me.page.goto(waiting(bo, clock=Clock.DAY).get_absolute_url())
    me("#push a").click()
    expect(me("#home-screen")).to_be_in_viewport(ratio=1)
    me.shoot(f"home-screen-{locale}")


def test_a_slow_games_deal_is_checked_by_one_who_never_saw_a_summary(visit, anna, bo):
    table = create.create_table(anna, TableSetup(rummy.Rules(target=1000), 2, Clock.DAY))
    joining.join(table.pk, bo, "Bo")
    hosting.start_game(table.pk, anna)
    me = visit(table, bo)
    wait_until(lambda: fresh(table).seating[1].randomness)
    for number in (1, 2):
        me.page.goto("about:blank")
        while (game := (table := fresh(table)).game).round_number == number and not game.round_over:
            move = bots.choose(rummy.seat_view(game, game.turn), "2", 0)
            moves.make_move(table.pk, game.turn, move, table.version)
        with locked_table(table.pk) as table:
            if table.status == "between-rounds":
                dealing.deal_round(table)
        me.page.goto(table.get_absolute_url())
        expect(me("#fair")).not_to_be_empty()
    expect(me("#last-round #fair")).to_have_text("✓ Deal checked.")
