"""A browser that translates a page must find every card, name and code marked to be left alone."""

import re

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from accounts.models import User
from games.models import Clock, Club, Evening, Member, Seat, Sheet, Table
from tests import clubs
from tests.browser import scenes
from tests.factories import account, client_of, make, table_at
from tests.positions import LAST_TURN, LONG

pytestmark = pytest.mark.django_db

CARD = r"[AJQK][♣♦♥♠]"  # in a sentence. No translator changes a figure


def lists():
    club = clubs.busy_club(anna := account("Anna"))
    bo = club.members.exclude(user=anna).first().user
    over = table_at([bo, anna], "Hand 2: KS", *LAST_TURN, scores="490 0")
    slow = make(table_at([bo, anna], *LONG, clock=Clock.DAY), "1 draw", "1 discard KD")
    scenes.waiting(bo).invitations.create(sender=bo, recipient=anna)
    pages = ["/", "/me/", "/top/", "/play/", "/daily/", "/clubs/", "/score-sheet/", "/rules/"]
    pages += [f"{club.get_absolute_url()}{page}/" for page in ("league", "records")]
    return scenes.Scene(
        anna, scenes.urls(*pages, slow, over, reverse("table-replay", args=[over.code]))
    )


def protected_words():
    words = {name for names in Sheet.objects.values_list("names", flat=True) for name in names}
    for model in (User, Seat, Member, Club, Evening):
        words |= set(model.objects.values_list("name", flat=True))
    words |= set(Table.objects.values_list("code", flat=True))
    names = "|".join(re.escape(word) for word in words if len(word) > 1)
    return re.compile(rf"\b(?:{names})\b|{CARD}")


def translatable_texts(markup):
    page = BeautifulSoup(markup, "html.parser")
    for left_alone in page.select("[translate=no], script, template, textarea, noscript"):
        left_alone.extract()
    return [(text.parent, " ".join(text.split())) for text in page.strings if text.strip()]


@pytest.mark.slow  # `make test-postgres` runs it
@pytest.mark.parametrize("set_up", [*(s for s in scenes.SCENES if s is not scenes.admin), lists])
def test_no_card_name_or_code_is_left_to_a_translator(set_up):
    scene = set_up()
    client, protected = client_of(scene.user), protected_words()
    client.cookies.load(scene.cookies)
    found = {
        f"{re.sub('[a-z0-9]{16}', '_', url)}: {text}"
        for url in scene.urls
        for element, text in translatable_texts(client.get(url, follow=True).text)
        if protected.search(text) or element.has_attr("data-card")
    }
    assert not found, "\n".join(sorted(found))
