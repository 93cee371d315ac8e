from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import get_player
from games.common.forms import require_safe_or_post

from . import attempts, playing, solving
from .book import all_puzzles


@require_safe
@never_cache
def next_puzzle(request: HttpRequest) -> HttpResponse:
    chosen = attempts.next_for(get_player(request), shown=attempts.earlier_in_browser(request))
    return redirect("puzzle", chosen.number)


@require_safe_or_post
@never_cache
def puzzle(request: HttpRequest, number: int, action: str = "") -> HttpResponse:
    if number not in all_puzzles():
        raise Http404
    return playing.respond(request, solving.exercise_for(request, all_puzzles()[number]), action)
