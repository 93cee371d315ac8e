"""Replays of a table or of a pasted record, with the coach and "try again"."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from accounts import limits
from accounts.guests import player_of, player_or_new_guest
from games import rummy
from games.access import find_table
from games.models import Level, Study, Table
from games.presenters import replay as presenter
from games.presenters.choice import number
from games.presenters.graph import graph_of
from games.presenters.players import players_of
from games.presenters.replay import Place
from games.presenters.sentences import REFUSALS, why_not
from games.rummy.record import Record, Replay, read_record, replay
from games.services import replays, reviews
from games.services.refusals import Refused

from .setup import form_page


@form_page
@never_cache
def of_table(request: HttpRequest, code: str) -> HttpResponse:
    table, player = find_table(request, code)
    own = table.seat_of(player.pk if player else None)
    levels = [seat.level for seat in table.seating]
    return _replay(request, table, levels, own.number if own else 1)


@form_page
@never_cache
def of_study(request: HttpRequest, code: str) -> HttpResponse:
    return _replay(request, get_object_or_404(Study, code=code), [], 1)


def _replay(
    request: HttpRequest, subject: Table | Study, levels: list[str], own: int
) -> HttpResponse:
    record = replays.record_of(subject)
    if not record.rounds:
        sealed = isinstance(subject, Table) and subject.is_sealed
        return render(
            request, "replay/nothing.html", {"sealed": sealed}, status=403 if sealed else 200
        )
    played = replay(record)
    place = _place(request, played)
    seat = place.seat or own
    if request.method == "POST":
        return _act(request, subject, record, place, seat)

    chairs = presenter.chairs_of(record, levels or [""] * len(record.names))
    players, last = players_of(chairs), len(played.rounds[place.round - 1]) - 1
    review = subject.reviews.filter(seat=seat).first()
    is_done = review and len(review.verdicts) >= review.wanted
    notes = presenter.notes_of(review, played, players) if review and is_done else []
    note = next((note for note in notes if note.place == place), None)
    last_judged = review.verdicts[-1]["line"] if review and review.verdicts else 0
    context = {
        **presenter.position(played, chairs, place, seat, note),
        "subject": subject,
        "place": place,
        "last": last,
        "steps": _steps(played, place),
        "players": players,
        "eyes": [(player, place._replace(seat=player.number)) for player in players],
        "all_open": place._replace(seat=0),
        "rounds": [
            (Place(n, 0, place.seat), scores)
            for n, scores in enumerate([*played.game.results, ()][: len(played.rounds)], start=1)
        ],
        "totals": played.game.totals,
        "graph": graph_of(played.game, players),
        "fair": played.fair,
        "review": review,
        "is_done": is_done,
        "has_more": is_done and any(m.line > last_judged for m in record.rounds[-1].moves[:1]),
        "notes": notes,
        "levels": Level.choices,
    }
    return render(request, "replay/page.html", context)


def _place(request: HttpRequest, played: Replay) -> Place:
    """The nearest position to the one asked for."""
    asked = {name: number(request.GET.get(name, "")) or 0 for name in ("round", "at", "as")}
    round_number = min(max(asked["round"], 1), len(played.rounds))
    at = min(asked["at"], len(played.rounds[round_number - 1]) - 1)
    return Place(round_number, at, asked["as"] if asked["as"] <= played.game.seats else 0)


def _steps(played: Replay, place: Place) -> dict[str, Place]:
    """Where each button leads. A step past either end of a round goes on into the next."""
    places = [
        Place(number, at, place.seat)
        for number, positions in enumerate(played.rounds, start=1)
        if abs(number - place.round) <= 1
        for at in range(len(positions))
    ]
    here = places.index(place)
    return {
        "first": place._replace(at=0),
        "back": places[max(here - 1, 0)],
        "forward": places[min(here + 1, len(places) - 1)],
        "last": place._replace(at=len(played.rounds[place.round - 1]) - 1),
    }


def _act(
    request: HttpRequest, subject: Table | Study, record: Record, place: Place, seat: int
) -> HttpResponse:
    try:
        if "review" in request.POST:
            limits.REVIEWS.spend(_who(request))
            reviews.ask_for(subject, seat)
        else:
            level = request.POST.get("level") or Level.HARD
            if level not in Level.values:
                raise Refused(_("Choose one of the computer's levels."))
            player = player_or_new_guest(request)
            limits.TABLES.spend(player.pk)
            return redirect(
                replays.try_again(player, record, place.round - 1, place.at, seat, level)
            )
    except REFUSALS as refusal:
        messages.error(request, why_not(refusal))
    return redirect(f"{request.path}{place}#side")


def _who(request: HttpRequest) -> object:
    player = player_of(request)
    return player.pk if player else limits.address_of(request)


class StudyForm(forms.Form):
    record = forms.CharField(
        label=gettext_lazy("Paste a record"),
        required=False,
        strip=False,  # or the lines would be counted wrongly
        widget=forms.Textarea({"rows": 10, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=gettext_lazy("Or choose a file"), required=False, allow_empty_file=True
    )


@form_page
def study(request: HttpRequest) -> HttpResponse:
    posted: tuple[Any, ...] = (request.POST, request.FILES) if request.method == "POST" else ()
    form = StudyForm(*posted)
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            limits.STUDIES.spend(_who(request))
            record = read_record(file.read() if file else form.cleaned_data["record"])
            return redirect("study", replays.study(record).code)
        except rummy.Unreadable as fault:
            form.add_error(None, _at_line(fault.line or 1, fault))
        except replays.IllegalLine as fault:
            form.add_error(None, _at_line(fault.line, fault.illegal))
        except REFUSALS as refusal:
            form.add_error(None, why_not(refusal))
    return render(request, "replay/study.html", {"form": form}, status=400 if form.errors else 200)


def _at_line(line: int, fault: Exception) -> str:
    return format_html("{}: {}", _("Line %(line)d") % {"line": line}, why_not(fault))
