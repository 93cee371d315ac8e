"""People's browsers, without the wait for real ones: a session, open pages, and their buttons."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

from bs4 import BeautifulSoup, SoupStrainer
from django.contrib import messages
from django.http import QueryDict
from django.test import Client

from accounts.models import User
from games.board.rendering import render_table
from games.common.errors import USER_ERRORS
from games.play.actions import perform
from games.tables.access import get_viewer
from games.tables.state import TableState


class Form(NamedTuple):
    url: str
    fields: dict

    @property
    def code(self):
        return self.url.split("/")[2]

    @property
    def action(self):
        return self.url.split("/")[-2]

    @property
    def agrees_to_end(self):
        return self.action == "agree" and "end" in self.fields.values()

    @property
    def agrees_to_last_round(self):
        return self.action == "agree" and "last" in self.fields.values()


@lru_cache(maxsize=32)
def markup_of(state, user):
    parts = render_table(state, get_viewer(state, user, "http://testserver"))
    # A page counts the clock down by itself, so the deadline stands for it.
    passing = r'data-(now|revision)="\d+"|<span id="clock".*?</span>'
    return re.sub(passing, "", "".join(parts)) + f"<!-- {state.game.deadline} -->"


@dataclass(eq=False)
class Person:
    user: User
    client: Client
    pages: dict = field(default_factory=dict)  # by table id

    def __repr__(self):
        return self.user.name

    def send(self, form):
        """Returns the response, and the refusal that the next page would show."""
        response = self.client.post(form.url, form.fields)
        self.client.cookies.pop("messages", None)
        said = messages.get_messages(response.wsgi_request)
        refusals = [str(message) for message in said if message.level == messages.ERROR]
        return response, refusals or ([response] if response.status_code != 302 else [])


@dataclass(eq=False)
class Page:
    """A table's page with its socket open. It knows only what has been broadcast to it."""

    person: Person
    connection_id: int
    state: TableState

    @property
    def own(self):
        return self.state.seat_of(self.person.user.pk)

    def send(self, form):
        """Over the socket. Returns the refusals."""
        try:
            perform(form.action, self.state, self.person.user, QueryDict(urlencode(form.fields)))
        except USER_ERRORS as error:
            return [error]
        return []

    def markup(self):
        return markup_of(self.state, self.person.user)

    def actions(self):
        return set(re.findall(r'formaction="/t/\w+/([\w-]+)/"', self.markup()))

    def forms(self):
        """What each button would send, apart from those that concern the cards."""
        page = BeautifulSoup(
            self.markup(), "html.parser", parse_only=SoupStrainer(["input", "button"])
        )
        hidden = {i["name"]: i["value"] for i in page.find_all("input", type="hidden")}
        found = []
        for button in page.find_all("button"):
            fields = {} if button.get("form") == "plain" else dict(hidden)
            if button.get("name"):
                fields[button["name"]] = button.get("value", "")
            if button.get("id") == "choose-game":
                fields |= (
                    {"length": "1"}
                    if self.state.is_friendly
                    else {"length": "300", "friendly": "on"}
                )
            if button.get("form") == "join":
                found.append(Form(f"/t/{self.state.code}/join/", {"name": self.person.user.name}))
            elif button.get("formaction"):
                found.append(Form(button["formaction"], fields))
        return [form for form in found if form.action not in ("look", "move", "undo", "hint")]
