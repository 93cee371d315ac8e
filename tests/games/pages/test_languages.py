import re
from urllib.parse import urlsplit

import pytest
from django.utils import translation
from django.utils.translation import gettext

from accounts.allauth_messages import REPLACED
from games.pages.public import PUBLIC_PAGES
from games.rummy import Rules
from games.tables import create
from games.tables.create import TableSetup
from tests import clubs
from tests.factories import account, client_of

pytestmark = pytest.mark.django_db


def language_of(page):
    return re.search(r'<html lang="(\w+)"', page.text)[1]


def test_every_address_in_the_sitemap_has_its_language_and_names_the_others(client):
    assert "Sitemap: http://testserver/sitemap.xml" in client.get("/robots.txt").text
    addresses = re.findall(r"<loc>(.*?)</loc>", client.get("/sitemap.xml").text)
    assert len(set(addresses)) == 2 * len(PUBLIC_PAGES)
    for address in addresses:
        _, code, rest = urlsplit(address).path.split("/", 2)
        page = client_of(None).get(f"/{code}/{rest}")
        assert (page.status_code, language_of(page)) == (200, code)
        assert dict(re.findall(r'hreflang="(.*?)" href="http://testserver(.*?)"', page.text)) == {
            "x-default": f"/{rest}",
            "sv": f"/sv/{rest}",
            "en": f"/en/{rest}",
        }


def test_an_address_without_a_language_follows_the_browser_as_before(client):
    page = client.get("/rules/", headers={"Accept-Language": "sv"})
    assert (language_of(page), 'href="/daily/"' in page.text) == ("sv", True)
    assert language_of(client.get("/rules/")) == "en"


def test_whoever_comes_by_a_language_keeps_it_and_can_change_it(client):
    assert 'href="/sv/daily/"' in client.get("/sv/rules/", headers={"Accept-Language": "en"}).text
    assert language_of(client.get("/accounts/login/", headers={"Accept-Language": "en"})) == "sv"
    changed = client.post("/accounts/language/", {"language": "en", "next": "/sv/top/?period=week"})
    assert changed.url == "/en/top/?period=week"


def test_an_invitation_previews_in_its_hosts_language(client):
    table = create.create_table(account("Åsa", language="sv"), TableSetup(Rules(), 2, 86400))
    page = client.get(table.get_absolute_url())
    title, description = re.findall(
        r'property="og:(?:title|description)" content="(.*?)"', page.text
    )
    assert title == "Åsa vill spela femhundra med dig"
    assert description.startswith("Några drag om dagen · Femhundra · Till 500. ")
    assert language_of(page) == "en"


def test_a_clubs_link_previews_who_invites_and_to_what(client):
    organiser, *_ = people = clubs.club_of(
        account("Åsa", language="sv"), *clubs.guests(3), name='"Vi"'
    )
    evening = clubs.evening_of(organiser, people, seated=False)
    for place, name in ((organiser.club, "&quot;Vi&quot;"), (evening, evening.name)):
        page = client.get(place.get_absolute_url()).text
        assert f'property="og:title" content="Åsa bjuder in dig till {name}"' in page
        assert 'property="og:image"' in page


def test_swedish_spells_email_in_one_way(anna):
    other_spellings = re.compile(r"epost|(?<![\w(])e?-?mail(?!to|\)|_)", re.IGNORECASE)
    with translation.override("sv"):
        assert [text for text in map(gettext, REPLACED) if other_spellings.search(text)] == []
    for user, path in [
        *((None, path) for path in ("login", "signup", "password/reset", "confirm-email/x")),
        (anna, "email"),
    ]:
        page = client_of(user).get(f"/accounts/{path}/", headers={"Accept-Language": "sv"})
        assert "post" in page.text
        assert not re.search("epost", page.text, re.IGNORECASE), path


def test_a_link_in_another_language_does_not_change_the_one_chosen(anna):
    client = client_of(anna)
    client.post("/accounts/language/", {"language": "sv"})
    assert language_of(client.get("/en/rules/")) == "en"
    anna.refresh_from_db()
    assert (anna.language, language_of(client.get("/rules/"))) == ("sv", "sv")
