"""Two taps on any submit button, on a slow connection, leave the site and the page as one does."""

import re
import sqlite3
from contextlib import closing
from itertools import cycle
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection, models
from django.urls import resolve
from django.utils import timezone
from playwright.sync_api import Error as BrowserError

from games.models import Connection, Process, Table
from games.play.actions import ACTIONS
from tests.factories import PASSWORD, session_key
from tests.server import ROOT, wait_until

from . import scenes

# The round trip and the gap between the taps, in milliseconds. Without scripts, nothing can keep a
# tap off a page that has come, which takes two round trips.
TIMINGS = {
    "scripts": [(300, 600), (300, 120), (300, 350)],
    "plain": [(800, 600), (300, 120), (300, 450)],
}
BUTTONS = "button:not([type=button]), input[type=submit]"
UNFOLD = """() => {
    for (const fold of document.querySelectorAll("details:not(#site-menu)")) fold.open = true;
}"""
DESCRIBE = """(buttons) => buttons.map((button) => ({
    action: button.hasAttribute("formaction") ? button.formAction
        : new URL(button.form?.getAttribute("action") ?? "", location).href,
    name: button.id.replace(/\\d+/, "") || button.name,
    drawer: button.closest(".drawer")?.id,
    takesQuickTaps: !!button.closest("[data-quick-taps]"),
    isOffered: button.form?.method === "post"
        && !button.matches(".off, :disabled, [hidden], [aria-hidden]")
        && (button.closest(".drawer") ? !button.closest("[hidden]") : button.checkVisibility()),
}))"""
FILL = """(button, [typed, password]) => {
    for (const field of button.form.elements) {
        const text = field.type === "password" ? password : typed[field.name];
        if (text && /text|email|password/.test(field.type)) field.value ||= text;
        if (field.matches("[name=member], [name=kind][value=warn]")) field.checked = true;
    }
}"""
# It comes before the site's scripts, so its first listener hears every tap.
LISTEN = """for (const [target, list] of [[window, "taps"], [document, "landed"]]) {
    target.addEventListener("pointerdown", () => {
        sessionStorage[list] = `${sessionStorage[list] ?? ""} ${Date.now()}`;
    }, true);
}"""
LONGEST_GAP = 680  # a busy machine can stretch it, and it is then no double tap
SHOWN = """() => ({
    headings: [...document.querySelectorAll("h1, h2")] // whose names may be in order by lot
        .map((heading) => heading.textContent.trim().split(/[\\s,…]+/).sort()),
    said: [...document.querySelectorAll("#notices, .errorlist, .messagelist")]
        .map((notice) => notice.textContent),
    lifted: document.querySelectorAll("#hand :checked").length,
    landed: sessionStorage.landed?.split(" ").length,
    isBusy: document.readyState !== "complete" || !!document.querySelector(".busy, .sending"),
})"""
# These differ from run to run, by chance or by what the computer has had time for.
PASSING_MODELS = {"Connection", "Process", "Heartbeat", "Session", "Daily", "Review", "Browser"}
PASSING_MODELS |= {"GameLuck"}
PASSING_FIELDS = {
    *("code", "key", "seed", "next_seed", "randomness", "cards", "snapshot", "version", "revision"),
    *("private", "public", "uid", "luck", "place_without_luck"),
    *("username", "password", "connected", "saw_deal", "device"),
}
BY_LOT = {"name", "user_id", "member_id", "host_id", "is_guest"}


def stored():
    rows = {}
    for model in apps.get_models():
        if model.__name__ not in PASSING_MODELS:
            fields = [f for f in model._meta.fields if not isinstance(f, models.DateTimeField)]
            names = [field.attname for field in fields if field.name not in PASSING_FIELDS]
            found = model._base_manager.order_by("pk")
            if model.__name__ == "MoveRow":
                found = found.filter(by="person")
            elif model.__name__ in ("Table", "Seat", "ClubScore"):
                names = [name for name in names if name not in BY_LOT]
            rows[model.__name__] = list(found.values_list(*names))
    return rows


class Tapper:
    """One browser, in which the site is put back as it was before each try."""

    def __init__(self, person, network, timings):
        self.page, self.network, self.timings = person.page, network, cycle(timings)
        self.requests, self.methods, self.kinds, self.faults = set(), [], set(), []
        self.page.add_init_script(LISTEN)
        self.page.on("request", lambda request: self.requests.add(request))
        self.page.on("request", lambda request: self.methods.append(request.method))
        for ending in ("requestfinished", "requestfailed"):
            self.page.on(ending, lambda request: self.requests.discard(request))

    def set_up(self, make_scene):
        self._leave()
        process = Process.objects.get()
        call_command("flush", interactive=False, verbosity=0)
        process.save()
        scene = make_scene()
        self.cookies = scene.cookies | (
            {"sessionid": session_key(scene.user)} if scene.user else {}
        )
        self.copy = sqlite3.connect(":memory:")
        connection.connection.backup(self.copy)
        return scene

    def try_new_buttons(self, url, only=None):
        self._open(url)
        for index, button in enumerate(self.page.locator(BUTTONS).evaluate_all(DESCRIBE)):
            route = resolve(urlsplit(button["action"]).path)
            kind = route.url_name, button["name"]
            if button["isOffered"] and kind not in self.kinds and (only is None or kind == only):
                self.kinds.add(kind)
                once, twice = self._tap(url, index, button), self._tap_twice(url, index, button)
                if button["takesQuickTaps"]:  # the next card of the pile is a finger's width away
                    del once["landed"]
                self.faults += [(kind, k, once[k], twice[k]) for k in once if once[k] != twice[k]]

    def _leave(self):
        self.page.goto("about:blank")
        wait_until(lambda: not Connection.objects.exclude(process="").exists())
        # Or a computer's move would land on other cards.
        wait_until(lambda: not Table.objects.filter(due_at__lte=timezone.now()).exists())

    def _open(self, url):
        self._leave()
        self.copy.execute("UPDATE games_process SET beat_at = ?", [f"{timezone.now():%F %T}"])
        self.copy.execute("DELETE FROM games_connection")
        self.copy.commit()
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=10)) as site:
            self.copy.backup(site)
        self.page.context.clear_cookies()
        self.page.context.add_cookies(
            [{"name": k, "value": v, "url": self.network.url} for k, v in self.cookies.items()]
        )
        assert self.page.goto(url).ok, url
        self._settle()
        self.page.evaluate(UNFOLD)

    def _tap_twice(self, *button):
        for _ in range(10):
            seen = self._tap(*button, *next(self.timings))
            times = [*map(int, self.page.evaluate("sessionStorage.taps ?? ''").split())]
            if times[1] - times[0] < LONGEST_GAP if times else self.methods.count("POST") == 2:
                return seen
        raise AssertionError(f"no double tap could be made on {button}")

    def _tap(self, url, index, described, round_trip=0, gap=0):
        self._open(url)
        if described["drawer"]:
            self.page.locator(f"a[href='#{described['drawer']}']").first.dispatch_event("click")
        button = self.page.locator(BUTTONS).nth(index)
        button.evaluate(FILL, [scenes.TYPED, PASSWORD])
        button.click(trial=True)
        self.page.locator("#tap-cover").wait_for(state="detached")  # left by the try before
        box = button.bounding_box()
        point = box["x"] + min(box["width"] / 2, 12), box["y"] + box["height"] / 2
        self.page.evaluate("sessionStorage.clear()")
        self.methods.clear()
        self.network.round_trip = round_trip / 1000
        self.page.mouse.click(*point)
        if gap:
            self.page.wait_for_timeout(gap)  # the pause is part of the input
            self.page.mouse.click(*point)
            self.page.wait_for_timeout(round_trip)  # the slow connection is too
        self.network.round_trip = 0
        return self._settle()

    def _settle(self):
        """Returns what is stored and shown, once that has stopped changing."""
        seen = [None]

        def is_still():
            self.page.wait_for_timeout(60)  # in which the browser's events arrive
            if self.requests:
                return False
            route = resolve(urlsplit(self.page.url).path).url_name
            try:
                seen.append({"route": route, **self.page.evaluate(SHOWN), **stored()})
            except BrowserError as error:
                if "because of a navigation" not in error.message:
                    raise
                return False
            return seen[-1] == seen[-2] and not seen[-1]["isBusy"]

        wait_until(is_still)
        return seen[-1]


@pytest.fixture
def tapper(visit, network, mode):
    person = visit("/fair/", site=network, java_script_enabled=mode == "scripts")
    return Tapper(person, network, TIMINGS[mode])


@pytest.mark.parametrize(
    ("mode", "scene", "page", "kind"),
    [
        ("plain", scenes.newcomer, 0, ("table-join", "sit")),
        ("plain", scenes.newcomer, 1, ("account_signup", "")),
        ("scripts", scenes.puzzle, 0, ("puzzle-action", "draw")),
        ("scripts", scenes.laid_twice, 0, ("table-undo", "undo")),
        ("scripts", scenes.between_rounds, 0, ("table-ready", "ready")),
    ],
)
@pytest.mark.sweep
def test_a_second_tap_does_nothing(tapper, scene, page, kind):
    tapper.try_new_buttons(tapper.set_up(scene).urls[page], only=kind)
    assert (tapper.kinds, tapper.faults) == ({kind}, [])


@pytest.mark.slow
@pytest.mark.parametrize("mode", TIMINGS)
def test_a_second_tap_does_nothing_on_any_kind_of_button(tapper, mode):
    for scene in scenes.SCENES:
        for url in tapper.set_up(scene).urls:
            tapper.try_new_buttons(url)
    print(f"{len(tapper.kinds)} kinds of button")
    assert tapper.faults == []

    named = re.compile(r"""(?:action|hx-post)="\{% url '([\w-]+)'""")
    routes = {
        r for path in (ROOT / "templates").rglob("*.html") for r in named.findall(path.read_text())
    }
    routes |= {f"table-{action}" for action in ACTIONS}
    assert routes - {route for route, _name in tapper.kinds} == WITHOUT_A_BUTTON[mode]


# Scripts send these, and the test's site sends no mail. tests/browser/test_notices.py and
# test_passkeys.py press the buttons that need a push service or a passkey.
_BY_SCRIPT = {"table-contribute", "subscribe", "mfa_add_webauthn"}
_WITH_MAIL = {
    "trial-mail",
    "account_reset_password",
    "account_request_login_code",
    "account_confirm_login_code",
}
_WITH_PUSH = {"try-notice", "unsubscribe"}
_AFTER_A_POST = {"past-preview"}  # no address opens it; tests/games/past sends its form twice
_BY_GET = {"puzzles"}  # which changes nothing
WITHOUT_A_BUTTON = {
    "scripts": {*_BY_SCRIPT, *_WITH_MAIL, *_WITH_PUSH, *_AFTER_A_POST, *_BY_GET, "preferences"},
    "plain": {*_BY_SCRIPT, *_WITH_MAIL, *_WITH_PUSH, *_AFTER_A_POST, *_BY_GET},
}
