"""Every page fits a small phone and passes axe."""

import pytest

from games.puzzles import attempts
from games.puzzles.book import all_puzzles
from tests.factories import account, table_at, won_against
from tests.positions import DIG

from .person import DESKTOP

OPEN = [
    "/",
    *("/rules/", "/fair/", "/score-sheet/", "/score-sheet/blank/"),
    "/play/",
    "/tables/",
    *("/our-rules/", "/our-rules/set/?preset=american"),
    *("/daily/", "/clubs/"),
    "/study/",
    "/learn/",
    *("/puzzles/1/", "/puzzles/1/answer/"),
    "/nowhere/",
    "/accounts/login/",
    "/accounts/this-is-me/",
    "/accounts/signup/",
    "/accounts/password/reset/",
    "/accounts/password/reset/done/",
]
SIGNED_IN = [
    "/",
    *("/top/", "/me/", "/friends/", "/lobby/", "/privacy/", "/feedback/", "/accounts/erase/"),
    "/tables/",
    "/my-tables/",
    "/daily/",
    "/accounts/",
    *("/accounts/this-is-me/", "/accounts/passkeys/", "/notices/", "/notices/home-screen/"),
    "/accounts/email/",
    "/accounts/password/change/",
    "/accounts/logout/",
]


@pytest.mark.parametrize("signed_in", [False, True])
@pytest.mark.sweep
def test_every_page_is_accessible_and_fits(visit, server, anna, bo, signed_in):
    won_against(anna, ["hard"])
    won_against(anna, [account("Maja")], rated=True)
    table_at([anna, bo], *DIG)
    attempts.record(anna, all_puzzles()[1], solved=False)
    me = visit("/", anna if signed_in else None, size=(360, 640), locale="sv-SE")
    found = []
    for path in SIGNED_IN if signed_in else OPEN:
        assert me.page.goto(path).status == (404 if path == "/nowhere/" else 200), path
        me.shoot(f"page{path.replace('/', '-')}{int(signed_in)}", [(360, 640), DESKTOP], whole=True)
        # The menu lies over the page, and so is opened only on the first.
        unfolded = "details" if path == "/" else "main details"
        me(unfolded).evaluate_all("all => all.forEach((details) => (details.open = true))")
        found += [f"{path} {violation}" for violation in me.violations()]
        assert me.page.evaluate("document.documentElement.scrollWidth") <= 360, path
    assert found == []
