from dataclasses import asdict

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import get_player
from games.common.forms import require_safe_or_post

from . import attempts, playing, practice, solving
from .book import all_puzzles


@require_safe
@never_cache
def next_puzzle(request: HttpRequest) -> HttpResponse:
    player, chosen = get_player(request), practice.choose(request)
    if not (among := chosen.puzzles(player)):
        none_missed = _("You have no missed puzzle left to try again.")
        messages.info(request, none_missed if chosen.misses else _("There is no such puzzle."))
        return redirect("choose-puzzles")
    shown = attempts.earlier_in_browser(request)
    return redirect("puzzle", attempts.next_for(player, among, shown).number)


@require_safe
@never_cache
def choose_puzzles(request: HttpRequest) -> HttpResponse:
    context = {
        "form": practice.PuzzleChoiceForm(initial=asdict(practice.chosen(request))),
        "misses": len(practice.misses_of(get_player(request))),
        "misses_url": practice.PuzzleChoice(misses=True).url,
    }
    return render(request, "puzzles/choose.html", context)


@require_safe_or_post
@never_cache
def puzzle(request: HttpRequest, number: int, action: str = "") -> HttpResponse:
    if number not in all_puzzles():
        raise Http404
    return playing.respond(request, solving.exercise_for(request, all_puzzles()[number]), action)
