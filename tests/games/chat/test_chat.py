import pytest

from accounts import limits
from games.models import Message
from tests.factories import client_of, table_at
from tests.pages import notices, post
from tests.positions import DIG

pytestmark = pytest.mark.django_db


def test_chat_is_text_for_those_seated_and_can_be_muted(anna, bo, client):
    table = table_at([anna, bo], *DIG)
    post(client_of(bo), table, "say", text="<b>hej\0")
    post(client_of(bo), table, "say", phrase="oops")
    page = client_of(anna).get(table.get_absolute_url(), headers={"accept-language": "sv"}).text
    assert ("&lt;b&gt;hej" in page, "<bdi>Hoppsan!</bdi>" in page) == (True, True)
    assert "&gt;hej" not in client.get(table.get_absolute_url()).text
    assert "&gt;hej" not in post(client_of(anna), table, "relate", relation="mute 2 on").text


def test_chat_and_new_tables_have_limits_with_a_clear_message(anna, bo):
    table, client = table_at([anna, bo], *DIG), client_of(bo)
    for _ in range(limits.CHAT.maximum + 1):
        page = post(client, table, "say", text="hej")
    assert (Message.objects.count(), "Wait a minute" in notices(page)) == (
        limits.CHAT.maximum,
        True,
    )
    statuses = [
        (page := client.post("/tables/")).status_code for _ in range(limits.TABLES.maximum + 1)
    ]
    assert (set(statuses[:-1]), statuses[-1], "many tables" in page.text) == ({302}, 429, True)
