"""An organiser brings in three years from a Swedish spreadsheet, on a phone."""

import random
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests import clubs
from tests.factories import guest
from tests.past import workbook

from .person import DESKTOP, PHONE

NAMES = ["Anna", "Bosse", "Farmor", "Örjan"]


def three_years(last=2023):
    """Return a sheet for each year, and each year's games as totals by name."""
    lot, sheets, games = random.Random(3), {}, {}
    for year in range(last - 2, last + 1):
        rows, games[year] = [[f"Söndagsbordet {year}"], [], ["Datum", *NAMES, "Hos"]], []
        for week in range(20):
            day, players = date(year, 1, 5) + timedelta(weeks=2 * week), lot.sample(NAMES, 3)
            totals = dict(zip(players, [lot.randrange(500, 600, 5), 215, -15], strict=True))
            rows.append(
                [day if week % 2 else f"{day.day}/{day.month}", *map(totals.get, NAMES), "Gun"]
            )
            games[year].append(totals)
        sheets[str(year)] = [*rows, [], ["Summa", "=SUM(B4:B23)"]]
    sheets[str(last)].append([None, 405, 360, 75])  # an average with no heading
    return sheets, games


@pytest.mark.slow  # test_a_familys_sunday.py brings the same years in
@pytest.mark.parametrize(
    ("locale", "size"), [("sv-SE", PHONE), ("en-GB", PHONE), ("en-GB", DESKTOP)]
)
def test_three_years_come_in_and_go_out_again(visit, anna, locale, size):
    own, bo, _farmor = clubs.club_of(anna, guest("Bo"), "Farmor")
    home, (sheets, games) = own.club.get_absolute_url(), three_years()
    me, shot = visit(f"{home}history/", anna, size=size, locale=locale), f"past-{locale}-{size[0]}"
    me("#old-games").click()
    me.shoot(f"{shot}-1", whole=True)
    file = {"name": "Femhundra.xlsx", "mimeType": "application/zip", "buffer": workbook(sheets)}
    me("[name=file]").set_input_files(file)
    me("main .paper .main").click()
    expect(me("#as-read li")).to_have_count(61)
    me.page.get_by_label("Bosse ·").select_option(str(bo.pk))
    me(".doubt [value=out]").check()
    me.shoot(f"{shot}-2", whole=True)
    me("#agree").click()
    expect(me("#history li")).to_have_count(20)
    me.shoot(f"{shot}-3")

    for year, played in games.items():
        expected = {
            name.replace("Bosse", "Bo"): [
                sum(name in totals for totals in played),
                sum(totals.get(name, 0) >= 500 for totals in played),
            ]
            for name in NAMES
        }
        me.page.goto(f"{home}league/?period={year}")
        rows = [row.locator("td").all_inner_texts() for row in me("#league tbody tr").all()]
        assert {name: [int(games), int(wins)] for _, name, games, wins, _ in rows} == expected

    me.page.goto(f"{home}past/")
    me("#imports summary").click()
    me.shoot(f"{shot}-4", whole=True)
    me("#imports button").click()
    expect(me("#imports")).to_have_count(0)
    assert not own.club.games.exists()
