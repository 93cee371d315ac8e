"""A family brings in its past, arranges a Sunday, and plays it until bedtime, on its phones."""

from collections import Counter
from dataclasses import replace
from datetime import timedelta
from fractions import Fraction
from math import floor
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone
from icalendar import Calendar
from playwright.sync_api import expect

from games.models import Gathering, GatheringAnswer, Heartbeat, Table
from games.tables.locking import locked_table
from tests import clubs
from tests.factories import guest
from tests.past import workbook

from .person import DESKTOP
from .test_past import three_years

NEW_YORK = ZoneInfo("America/New_York")


def play_round(people, card=0):
    """Everyone draws, and discards that card of their hand, until the round is over."""
    first = people[0]
    while True:
        first.page.wait_for_function(
            """(seats) => {
                const { status, turn } = document.querySelector("#table").dataset;
                return status !== "playing" || seats.includes(turn);
            }""",
            arg=[person.state["seat"] for person in people],
        )
        if (state := first.state)["status"] != "playing":
            return
        mover = next(person for person in people if person.state["seat"] == state["turn"])
        expect(mover("#table")).to_have_attribute("data-version", state["version"])
        mover.move(mover("#stock.lit, #draw").first)
        if mover.state["status"] != "playing":  # the stock was empty
            return
        mover.choose([mover.cards("#hand")[card]])
        version = mover.state["version"]
        mover("#discard").click()
        # A card that fits a meld is asked about.
        asked = mover('#do[value^="discard"]')
        expect(asked.or_(mover(f'#table:not([data-version="{version}"])'))).to_be_visible()
        if asked.count():
            mover.move(asked)
        first.page.wait_for_function(
            "(v) => Number(document.querySelector('#table').dataset.version) > v", arg=int(version)
        )


def shorten_the_stock(table):
    """Leave four cards, so that a round is soon over."""
    with locked_table(table.pk) as table:
        table.hold(replace(table.game, stock=table.game.stock[:4]))


def league_by_hand(games):
    """Return each name's games, wins and score, from each game's totals by name."""
    played, won, shares = Counter(), Counter(), Counter()
    for totals in games:
        for name, own in totals.items():
            others = [total for other, total in totals.items() if other != name]
            halves = sum((own > total) + (own >= total) for total in others)
            played[name] += 1
            won[name] += own >= max(others)
            shares[name] += Fraction(halves, 2 * len(others))
    scores = {name: 100 * (shares[name] + Fraction(3, 2)) / (played[name] + 3) for name in played}
    return {n: [played[n], won[n], floor(10 * scores[n] + Fraction(1, 2)) / 10] for n in played}


def league_shown(me, url):
    me.page.goto(url)
    rows = [row.locator("td").all_inner_texts() for row in me("#league tbody tr").all()]
    return {name: [int(g), int(w), float(s.replace(",", "."))] for _, name, g, w, s in rows}


@pytest.mark.parametrize("locale", ["sv-SE", pytest.param("en-GB", marks=pytest.mark.slow)])
def test_from_the_old_spreadsheet_to_bedtime(visit, anna, locale):
    own, bo, orjan, _farmor = clubs.club_of(anna, guest("Bosse"), guest("Örjan"), "Farmor")
    home, year = own.club.get_absolute_url(), timezone.localdate().year
    sheets, games = three_years(last=year - 1)
    me = visit(f"{home}history/", anna, locale=locale, timezone_id="Europe/Stockholm")
    brother = visit(home, bo.user, locale=locale, timezone_id="America/New_York")

    def shoot(person, name, whole=True):
        person.shoot(f"sunday-{locale}-{name}", whole=whole)

    # Three years come in.
    me("#old-games").click()
    file = {"name": "Femhundra.xlsx", "mimeType": "application/zip", "buffer": workbook(sheets)}
    me("[name=file]").set_input_files(file)
    me("main .paper .main").click()
    me(".doubt [value=out]").check()
    me("#agree").click()
    expect(me("#history li")).to_have_count(20)

    # The handicap is turned on, and Sunday is arranged.
    me.page.goto(f"{home}settings/")
    me("[name=handicap]").check()
    shoot(me, "settings")
    me("main .paper .main").click()
    me("#set-time").click()
    me("[name=day]").fill(f"{timezone.localdate() + timedelta(days=2)}")
    me("[name=time]").fill("19:00")
    me("[name=is_weekly]").check()
    me("main .paper [name=text]").fill("Hos farmor. Ta med bullar!")
    shoot(me, "arranging")
    me("#arrange").click()
    expect(me("#gathering-time time")).to_contain_text("19:00")
    start = Gathering.objects.get().upcoming
    expect(brother("#gathering-time time")).to_contain_text(f"{start.astimezone(NEW_YORK):%H:%M}")
    brother("#answer-yes").click()
    brother("#board-text").fill("Jag är med från New York")
    brother("#board .button").click()
    expect(me("#said-yes")).to_contain_text("Bosse")
    expect(me("#board-lines")).to_contain_text("Jag är med från New York")
    me("#answer-yes").click()
    expect(me("#said-yes dd")).to_have_text("Anna, Bosse")
    with brother.page.expect_download() as download:
        brother("#to-calendar").click()
    assert Calendar.from_ical(download.value.path().read_bytes()).events[0].start == start
    shoot(me, "club")
    assert me.violations() == []

    # It begins, and two sit down with a computer.
    now = timezone.now()
    Gathering.objects.update(starts_at=now, due_at=now)
    GatheringAnswer.objects.update(day=timezone.localdate(now))
    Heartbeat.objects.filter(name="gatherings").delete()  # so that the job runs at once
    brother("#news .main").click()
    me("#play-now").click()
    me.wait_for_socket()
    brother("#play-now").click()
    expect(me(".head-start")).to_have_count(1)
    me("#computer-offer summary").click()
    me("#level").select_option("1")
    me("#computer").click()
    expect(me("#seat-list li:not(.empty)")).to_have_count(3)
    me(".this-game summary").click()
    shoot(me, "waiting")
    brother.wait_for_socket()
    me("#start").click()
    expect(me("#table")).to_have_attribute("data-status", "playing")
    table = Table.objects.get()

    # The latecomer is shown the game, says hello, and takes over from the computer.
    late = visit(home, orjan.user, locale=locale)
    late("#play-now").click()
    late.wait_for_socket()
    shoot(late, "late", whole=False)
    late("#open-talk").click()
    late("#text").fill("Förlåt, bussen!")
    late("#text").press("Enter")
    expect(me("#lines")).to_contain_text("Örjan: Förlåt, bussen!")
    late("#talk .close").click()
    late("#claim3").click()
    expect(me("#approve3")).to_be_visible()
    shoot(me, "asked", whole=False)
    me("#approve3").click()
    expect(late("#table")).to_have_attribute("data-seat", "3")
    late.wait_for_socket()

    # Bedtime: this round is the last.
    me("#open-menu").click()
    me("#propose-last").click()
    for person in (brother, late):
        person("#agree").click()
    expect(me("#status-bar")).to_have_count(0)
    shorten_the_stock(table)
    play_round([me, brother, late])
    expect(late("#cut-short")).to_be_visible()
    shoot(late, "result")
    totals = dict(zip(["Anna", "Bosse"], Table.objects.get().game.totals, strict=False))

    for each, played in (games | {year: [totals]}).items():
        assert league_shown(me, f"{home}league/?period={each}") == league_by_hand(played)
    for name, path in {"member": f"members/{bo.pk}/", "year": f"year/{year - 1}/"}.items():
        me.page.goto(home + path)
        shoot(me, name)
        assert me.violations() == []
    me.shoot(f"sunday-{locale}-year", [DESKTOP], whole=True)
    assert me.page.pdf(format="A4").count(b"/Type /Page\n") == 1
