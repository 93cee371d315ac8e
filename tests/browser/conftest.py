import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import factories
from tests.network import Network
from tests.server import server_for_many_tests

from .person import PHONE, Person

expect.set_options(timeout=20_000)
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
QUIET = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, PROGRAMS)), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="package")
def module_server(compiled_expert, django_db_setup, django_db_blocker, tmp_path_factory):
    """Every test here uses the server, so they can all share one."""
    with server_for_many_tests(django_db_blocker, tmp_path_factory) as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Opens a browser of its own. It may meet no script error and call no other site."""
    people = []

    def visit(where="/", user=None, size=PHONE, site=server, **options):
        options = {"locale": "en-GB", "reduced_motion": "reduce", **options}
        context = browser.new_context(
            base_url=site.url, viewport={"width": size[0], "height": size[1]}, **options
        )
        if user:
            context.add_cookies(
                [{"name": "sessionid", "value": factories.session_key(user), "url": site.url}]
            )
        people.append(Person(context.new_page()))
        people[-1].page.goto(where if isinstance(where, str) else where.get_absolute_url())
        return people[-1]

    yield visit
    for person in people:
        person.page.context.close()
    assert [fault for person in people for fault in person.faults] == []


@pytest.fixture
def network(server):
    """Give it to `visit` as the `site`."""
    with Network(server) as network:
        yield network
