import re
from logging import makeLogRecord

import pytest
from django.urls import resolve

from spelbordet.logs import OneLineFormatter
from tests.factories import won_against
from tests.routes import site_routes, table_routes

PUBLIC_ARGUMENTS = {"name", "action"}


@pytest.mark.django_db
def test_no_code_or_key_in_any_address_is_logged(anna):
    routes = [*site_routes(), *table_routes(won_against(anna, ["easy"]))]
    secrets = [
        (url, value)
        for _, url in routes
        for name, value in resolve(url).kwargs.items()
        if isinstance(value, str) and name not in PUBLIC_ARGUMENTS
    ]
    assert len(secrets) > 50
    line = OneLineFormatter().format
    logged = {url: line(makeLogRecord({"msg": f"Not Found: {url}"})) for url, _ in secrets}
    # Whole words only: a reset link's user number can be one letter, as in "password".
    leaks = [
        url
        for url, value in secrets
        if re.search(rf"(?<!\w){re.escape(value)}(?!\w)", logged[url].split("Not Found")[1])
    ]
    assert leaks == []
