"""Plays as a person does: by what the page shows, and by clicking."""

import os
from itertools import combinations
from pathlib import Path
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.rummy.cards import parse_card
from tests.services import wait_until

PHONE, DESKTOP = (390, 844), (1280, 800)
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


class Person:
    def __init__(self, page, host=None):
        self.host = host
        self.page, self.faults, self.is_hasty = page, [], True
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._note_policy_breach)
        page.on("request", self._note_third_party)

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _note_third_party(self, request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", "localhost", self.host, None):
            self.faults.append(request.url)

    def __call__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True).locator("visible=true").first

    @property
    def state(self):
        # One round trip. Only a page that is still loading needs the three of `evaluate`.
        table, read = self("#table"), "table => ({...table.dataset})"
        return table.evaluate_all(f"all => all.map({read})[0]") or table.evaluate(read)

    @property
    def on_turn(self):
        state = self.state
        return state["status"] == "playing" and state["turn"] == state["seat"]

    def cards(self, within):
        return self(f"{within} [data-card]").evaluate_all("all => all.map(c => c.dataset.card)")

    def chosen(self):
        return sorted(self("#hand :checked").evaluate_all("all => all.map(box => box.value)"))

    def tap(self, *cards):
        for card in cards:
            self(f'#hand [data-card="{card}"]').first.click()

    def choose(self, cards):
        for card in set(cards).symmetric_difference(self.chosen()):
            # A whole game takes hundreds of these, and `tap` waits two frames for each.
            self(f'#hand [data-card="{card}"]').first.click(force=self.is_hasty)

    def centre_of(self, selector):
        box = self(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def import_module(self, path, name):
        """Makes one of the site's modules, which has a hashed address, the global `name`."""
        self.page.evaluate(
            """async ([path, name]) => {
                const { paths } = await (await fetch("/static/staticfiles.json")).json();
                window[name] = await import(`/static/${paths[`js/${path}.js`]}`);
            }""",
            [path, name],
        )

    def wait_for_socket(self):
        """For the table's first update, after which actions go over the socket."""
        self.import_module("sockets/connection", "socket")
        wait_until(lambda: self.page.evaluate("socket.isOpen()"))

    def set_hidden(self, is_hidden):
        """Puts the page in the background, or brings it back. A headless one is never hidden."""
        self.page.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
            }""",
            is_hidden,
        )

    def move(self, locator):
        """Clicks something that makes a move, and waits for the move."""
        version = self.state["version"]
        locator.click()
        expect(self("#table")).not_to_have_attribute("data-version", version)

    def play_turn(self):
        if self("#pile .lit").count():
            self("#pile .lit").first.click(position={"x": 10, "y": 20})
            self.move(self("#do"))
        else:
            self.move(self("#stock.lit, #draw").first)
        while self.on_turn and self.state["step"] == "play" and self._lay_something():
            pass
        if self.on_turn and self.state["step"] == "play":
            self.choose([max(self.cards("#hand"), key=lambda card: parse_card(card).rank)])
            self.move(self("#discard"))

    def _lay_something(self):
        for cards in self._promising():
            self.choose(cards)
            for target in (self("#lay:not(.off)"), self("#melds .lit")):
                if target.count():
                    self.move(target.first)
                    return True
        return False

    def _promising(self):
        """What looks as if it could be laid. The table has the last word."""
        hand = self.cards("#hand")
        melds = self(".meld").evaluate_all(
            "all => all.map(m => [...m.querySelectorAll('[data-card]')].map(c => c.dataset.card))"
        )
        if self.chosen():
            yield self.chosen()
        yield from (cards for cards in combinations(hand, 3) if belong_together(cards))
        for size in range(1, 7 if self("#hand .owed").count() else 2):
            for meld in melds:
                alike = [c for c in hand if c[-1] == meld[0][-1] or c[:-1] == meld[0][:-1]]
                yield from (c for c in combinations(alike, size) if belong_together([*meld, *c]))

    def shoot(self, name, sizes=(), whole=False):
        """Screenshots, when SCREENSHOTS names a folder for them."""
        if folder := os.environ.get("SCREENSHOTS"):
            own = self.page.viewport_size
            for width, height in sizes or [(own["width"], own["height"])]:
                self.resize((width, height))
                self.page.screenshot(path=Path(folder, f"{name}-{width}.png"), full_page=whole)
            self.resize((own["width"], own["height"]))

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.evaluate(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )

    def violations(self):
        found = Axe().run(self.page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
        return [
            f"{violation['id']}: {node['target']} {node['failureSummary']}"
            for violation in found.response["violations"]
            for node in violation["nodes"]
        ]


def belong_together(names):
    cards = [parse_card(name) for name in names]
    ranks = sorted(card.rank for card in cards)
    ace_high = sorted(14 if rank == 1 else rank for rank in ranks)
    in_a_row = any(row == list(range(row[0], row[0] + len(row))) for row in (ranks, ace_high))
    return len(set(ranks)) == 1 or (len({card.suit for card in cards}) == 1 and in_a_row)


def play_to_the_end(people, name):
    """Everyone plays and readies until the game is over. Returns the number of rounds."""
    first = people[0]
    for person in people:  # until the scripts have run, the cards may still move under a tap
        person.page.wait_for_load_state()
    while first.state["status"] != "finished":
        first.page.wait_for_function(
            """(seats) => {
                const { status, turn } = document.querySelector("#table").dataset;
                return status !== "playing" || seats.includes(turn);
            }""",
            arg=[person.state["seat"] for person in people],
        )
        state = first.state
        for person in people:
            expect(person("#table")).to_have_attribute("data-version", state["version"])
        if state["status"] == "playing":
            person = next(person for person in people if person.on_turn)
            if state["round"] == "1" and 14 < int(state["moves"]) < 30:
                person.shoot(f"{name}-playing", [PHONE, DESKTOP])
            person.play_turn()
        elif state["status"] == "between-rounds":
            for person in people:
                expect(person("#fair")).to_have_text("✓ Deal checked.")
            first.shoot(f"{name}-summary", [PHONE, DESKTOP])
            for person in people:
                person.button("Next round").click()
            expect(first("#table")).not_to_have_attribute("data-version", state["version"])
        for person in people:
            person.page.wait_for_function(
                "(v) => document.querySelector('#table').dataset.version >= v",
                arg=max(int(other.state["version"]) for other in people),
            )
    first.shoot(f"{name}-finished", [PHONE, DESKTOP])
    return int(first.state["round"])
