"""A challenge's page, two rounds side by side, and a player's list."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.forms import NameForm
from accounts.guests import get_or_create_player, get_player
from accounts.links import link_for_others
from accounts.models import User
from accounts.qr import qr_data_uri
from games import rummy
from games.common import rule_labels
from games.common.error_messages import error_message
from games.common.errors import USER_ERRORS
from games.common.forms import parse_int, posted_data, require_safe_or_post
from games.common.guest_names import adopt_name
from games.common.opponents import opponent_at
from games.lobby.forms import ticket_context
from games.models import Challenge, ChallengeTry
from games.tables.access import LinkRenewed, find_table

from . import rounds, services, tallies
from .comparing import comparison_context

MOST_LISTED = 30


@require_POST
def new(request: HttpRequest, code: str) -> HttpResponse:
    table, player = find_table(request, code)
    number = parse_int(request.POST.get("round", "")) or len(table.game.results)
    try:
        return redirect(services.challenge_from(table.pk, player, number))
    except USER_ERRORS as error:
        messages.error(request, error_message(error))
        return redirect(table)


@require_safe
@never_cache
def of_table(request: HttpRequest, code: str) -> HttpResponse:
    table, player = find_table(request, code)
    own = Challenge.objects.filter(tries__table=table, tries__user=player or 0).first()
    own = own or table.challenges.filter(sender=player or 0).exclude(record="").first()
    return redirect(own or "challenges")


@require_safe_or_post
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    """The link. Only a POST deals, as chat apps open the links that they are sent."""
    challenge, player = _find(code), get_player(request)
    attempt = challenge.tries.filter(user=player).first() if player else None
    if attempt and attempt.is_over:
        return redirect("challenge-try", code, attempt.pk)
    form = None if player and player.name else NameForm(player, posted_data(request))
    if request.method == "POST" and (form is None or form.is_valid()):
        player = get_or_create_player(request, invited=True)
        if form:
            adopt_name(player, form.cleaned_data["name"])
        if player == challenge.sender:  # who has only given their name
            return redirect(challenge)
        return redirect(services.take_up(challenge, player))
    link = link_for_others(request, challenge.get_absolute_url())
    context = _about(challenge) | {"form": form, "attempt": attempt, "link": link}
    if player == challenge.sender:
        tries = challenge.tries.select_related("user").order_by("-pk")
        context |= {"is_own": True, "tries": tries, "qr": partial(qr_data_uri, link)}
    return render(
        request, "challenges/page.html", context, status=400 if form and form.errors else 200
    )


@require_safe_or_post
@never_cache
def comparison(request: HttpRequest, code: str, try_id: int) -> HttpResponse:
    """For the two alone, once both have played. A POST sends a challenge back."""
    challenge, player = _find(code), get_player(request)
    attempt = get_object_or_404(challenge.tries, pk=try_id)
    if player is None or player not in (challenge.sender, attempt.user) or not attempt.is_over:
        return redirect(challenge)
    is_sender = player == challenge.sender
    if request.method == "POST" and not is_sender:
        ticket, randomness = (request.POST.get(name, "") for name in ("ticket", "randomness"))
        return redirect(services.send_back(attempt, ticket, randomness))
    if is_sender and attempt.is_news:
        ChallengeTry.objects.filter(pk=attempt.pk).update(is_news=False)
    other: User = attempt.user if is_sender else challenge.sender
    context = {
        **_about(challenge),
        **comparison_context(attempt),
        **ticket_context(),
        "attempt": attempt,
        "is_sender": is_sender,
        "other": other,
        "outcome": -attempt.outcome if is_sender else attempt.outcome,
        "tally": next(one for one in tallies.tallies_of(player) if one.other == other),
        "sent_back": tallies.waiting_for(player).filter(sender=other).first(),
    }
    return render(request, "challenges/comparison.html", context)


@require_safe
@never_cache
def challenge_list(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {}
    if player := get_player(request):
        unanswered = player.challenges.exclude(record="").exclude(tries__is_over=True)
        context = {
            "waiting": tallies.waiting_for(player)[:MOST_LISTED],
            "tallies": tallies.tallies_of(player),
            "tries": tallies.finished_tries(player)[:MOST_LISTED],
            "sent": unanswered.select_related("recipient").order_by("-pk")[:MOST_LISTED],
        }
    return render(request, "challenges/list.html", context)


def _find(code: str) -> Challenge:
    challenge = Challenge.objects.filter(code=code).exclude(record="").first()
    if challenge is None or challenge.sender.banned:
        raise LinkRenewed(_("This challenge is no longer there. Ask for a new link."))
    return challenge


def _about(challenge: Challenge) -> dict[str, Any]:
    """Return what may be said of it before it has been played."""
    rules = rounds.read(challenge.record)[1][0].game.rules
    return {
        "challenge": challenge,
        "opponents": [opponent_at(level) for level in challenge.levels if level],
        "preset": rule_labels.PRESETS[rules.preset],
        "house_rules": rule_labels.house_rules(replace(rules, target=rummy.Rules().target)),
    }
