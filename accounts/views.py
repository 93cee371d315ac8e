from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from . import guests
from .forms import NameForm
from .looks import keep_looks
from .redirects import back


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    player = guests.player_of(request)
    form = NameForm(initial={"name": player.name}) if player and player.is_guest else None
    return render(request, "account/overview.html", {"name_form": form})


@require_POST
def name(request: HttpRequest) -> HttpResponse:
    guest, form = guests.guest_of(request.session), NameForm(request.POST)
    if not form.is_valid():
        messages.error(request, str(form.errors["name"][0]))
    elif guest:
        guests.rename(guest, form.cleaned_data["name"])
    return back(request)


@require_POST
def looks(request: HttpRequest) -> HttpResponse:
    response = back(request)
    keep_looks(response, request.POST.getlist("look"))
    return response


@require_POST
def language(request: HttpRequest) -> HttpResponse:
    response = back(request)
    if (code := request.POST.get("language", "")) in dict(settings.LANGUAGES):
        age = settings.LANGUAGE_COOKIE_AGE
        response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, max_age=age, samesite="Lax")
    return response
