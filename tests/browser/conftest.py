from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import factories
from tests.network import Network
from tests.push_service import running_push_service
from tests.server import server_for_many_tests

from .person import PHONE, Person
from .programs import QUIET, chromium_path

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium


@pytest.fixture(scope="package")
def browser(chromium):
    return chromium.launch(executable_path=chromium_path(), args=QUIET)


@pytest.fixture(scope="package")
def push_service(tmp_path_factory):
    with running_push_service(tmp_path_factory.mktemp("push")) as service:
        yield service


@pytest.fixture(scope="package")
def module_server(
    compiled_expert, push_service, django_db_setup, django_db_blocker, tmp_path_factory
):
    """Every test here uses the server, so they can all share one."""
    with server_for_many_tests(django_db_blocker, tmp_path_factory, **push_service.env) as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Opens a browser of its own. It may meet no script error and call no other site."""
    people = []

    def visit(where="/", user=None, size=PHONE, site=server, browser=browser, **options):
        options = {"locale": "en-GB", "reduced_motion": "reduce", **options}
        options.setdefault("service_workers", "block")  # or `page.route` would miss pages
        context = browser.new_context(
            base_url=site.url, viewport={"width": size[0], "height": size[1]}, **options
        )
        if user:
            context.add_cookies(
                [{"name": "sessionid", "value": factories.session_key(user), "url": site.url}]
            )
        people.append(Person(context.new_page(), urlsplit(site.url).hostname))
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
