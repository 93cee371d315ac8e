"""Reading what the site sends."""

import re
from html import unescape

from django.utils.html import strip_tags

from games.common.cards import face
from games.rummy.cards import DECK
from tests.factories import PASSWORD, client_of


def state(markup):
    tag = re.search(r'<div id="table"[^>]*>', markup)[0]
    return dict(re.findall(r'data-(\w+)="([^"]*)"', tag))


def notices(response):
    found = re.search(r'<div id="notices"[^>]*>(.*?)</div>', response.text, re.DOTALL)
    return unescape(strip_tags(found[1]))


def page(user, table):
    return client_of(user).get(table.get_absolute_url()).text


def post(client, table, action, **fields):
    """Posts one of the table's forms, and returns the page that follows."""
    return client.post(f"/t/{table.code}/{action}/", fields, follow=True)


def named_cards(markup):
    """Every card that the table's markup names, in any notation."""
    table = markup[markup.index('<div id="table"') :]
    table = re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", table)
    words = set(re.findall(r"\b(?:10|\w)(?:[CDHS]\b|[♣♦♥♠])|\w+ of \w+", table))
    return {card for card in DECK if words & {str(card), face(card).short, face(card).spoken}}


def link_in(mail):
    return re.search(r"http://\S+", mail.get_content())[0]


def sign_up(client, name, **more):
    fields = {
        "username": name,
        "email": "new@example.org",
        "password1": PASSWORD,
        "password2": PASSWORD,
    }
    return client.post("/accounts/signup/", fields | more, follow=True)


def sign_in(client, name, password=PASSWORD, **more):
    return client.post(
        "/accounts/login/", {"login": name, "password": password, **more}, follow=True
    )


def sign_in_as_the_guest(client, name, **more):
    """Signs in, and answers that the guest in this browser is the same person."""
    question = sign_in(client, name, **more)
    url, _status = question.redirect_chain[-1]
    return client.post(url, {"player": question.context["player"].pk}, follow=True)


def reply(markup):
    """The number of the request that the markup ends by answering, and how that went."""
    found = re.search(r'id="reply"[^>]* data-request="(\d+)" data-result="(\w+)"></i>$', markup)
    return found and (int(found[1]), found[2])


def code_link(client):
    """Shows a guest's code in this browser, and returns the link that uses it."""
    return client.post("/accounts/this-is-me/new/", follow=True).context["link"]


def use_code(client, link, **answer):
    """Opens a code's link, and answers the question that it asks."""
    player = client.get(link).context["player"]
    return client.post(link, {"visitor": player.pk if player else "", **answer}, follow=True)
