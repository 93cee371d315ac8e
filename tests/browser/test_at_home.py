"""`serve --lan`, reached by the machine's name and so without HTTPS."""

import re
import socket
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from spelbordet.hosts import address_at_home
from tests.factories import PASSWORD
from tests.server import Server, empty_site, wait_until

from .person import DESKTOP, PHONE
from .programs import QUIET, chromium_path

NAME = f"{socket.gethostname().lower().partition('.')[0]}.local"

pytestmark = pytest.mark.skipif(not address_at_home(), reason="this machine is on no network")


class HomeServer(Server):
    def arguments(self):
        return [*super().arguments(), "--lan"]


def test_a_first_evening_at_home(visit, chromium, tmp_path):
    rules = f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    phones = chromium.launch(executable_path=chromium_path(), args=[*QUIET[:-1], rules])
    with HomeServer(tmp_path / "log", empty_site(tmp_path)) as server:
        shared = f"http://{address_at_home()}:{server.port}"
        link = wait_until(lambda: re.search(f"{shared}(/first-admin/.*/)", server.log.read_text()))
        assert f"scan this or open {shared}/" in server.log.read_text()
        assert "▄▄▄▄▄" in server.log.read_text()
        stranger = HTTPConnection("127.0.0.1", server.port)
        stranger.request("GET", "/", headers={"Host": "rummy.example.org"})
        assert stranger.getresponse().status == 400

        host = visit(link[1], site=server, size=DESKTOP, locale="sv-SE")
        host.shoot("first-admin", [PHONE, DESKTOP], whole=True)
        assert host.violations() == []
        typed = {"name": "Åsa", "email": "asa@example.org"}
        for name, text in (typed | dict.fromkeys(["password1", "password2"], PASSWORD)).items():
            host(f"[name={name}]").fill(text)
        host.button("Skapa administratörskontot").click()
        expect(host("#checklist li")).to_have_count(8)
        host.shoot("checklist", [PHONE, DESKTOP], whole=True)
        host.page.goto(link[1])
        host.shoot("dead-link", [PHONE])

        # The host's own address is of no use to the others.
        host.page.goto("/tables/")
        host.button("Skapa bordet").click()
        expect(host("#link")).to_have_value(re.compile(f"^{shared}/t/"))
        table = host("#link").input_value().removeprefix(shared)

        by_name = SimpleNamespace(url=f"http://{NAME}:{server.port}")
        phone = visit(table, site=by_name, browser=phones)
        assert phone.page.evaluate("isSecureContext") is False
        phone.page.get_by_label("Your name").fill("Bo")
        phone.button("Sit down").click()
        expect(host("#seat-list")).to_contain_text("Bo")
        expect(host("#link")).to_have_value(shared + table)  # now as its socket has drawn it
        host.button("Börja spela").click()
        expect(phone("#hand [data-card]")).to_have_count(13)
        for _ in range(2):
            wait_until(lambda: host.on_turn or phone.on_turn)
            (phone if phone.on_turn else host).play_turn()
        expect(phone("#push")).to_be_hidden()
        phone.page.goto("/notices/")
        expect(phone("#push")).to_contain_text("Notices need HTTPS", use_inner_text=True)
        phone.shoot("notices-at-home", [PHONE], whole=True)
        phone.page.goto("/accounts/login/")
        expect(phone("[data-needs-passkeys]")).to_be_hidden()
        for person in (host, phone):
            person.page.goto("about:blank")
