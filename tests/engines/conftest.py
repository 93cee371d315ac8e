import pytest

from tests import factories

from . import drivers
from .window import Window

NARROWEST = (500, 900)  # that both browsers allow


@pytest.fixture(scope="module")
def server_settings():
    return "tests.engines.settings"


@pytest.fixture(scope="module", params=[drivers.webkit, drivers.firefox])
def driver(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as driver:
        yield driver


@pytest.fixture
def window(driver, server, anna):
    """Anna's window. It may meet no script error."""
    window = Window(driver, server.url)
    window.resize(*NARROWEST)
    window.open("/fair/")
    driver.send("AddCookie", cookie={"name": "sessionid", "value": factories.session_key(anna)})
    window.take_errors()  # leaving the last test's page may have cut off its scripts
    yield window
    errors = window.take_errors()
    driver.send("Navigate", url="about:blank")
    assert errors == ""
