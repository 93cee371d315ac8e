"""Turning notices on and off, their settings, where a tap on one leads, and the service worker."""

import json

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import browsers, limits
from accounts.guests import get_player
from games.common.forms import posted_data, require_safe_or_post
from games.models import Member, Notice, PushSettings, Subscription, Table
from games.sockets.notifications import waiting_tables
from games.tables.access import find_seat

from . import notices, outbox
from .forms import PushSettingsForm, SubscriptionForm

WORKER = "js/push/worker.js"


@require_safe_or_post
@never_cache
def notice_settings(request: HttpRequest) -> HttpResponse:
    if (player := get_player(request)) is None:
        return render(request, "push/settings.html")
    form = PushSettingsForm(posted_data(request), instance=outbox.wishes_of(player.pk))
    if not form.is_valid():
        others = outbox.subscriptions_in_use().filter(browser__user=player)
        context = {
            "form": form,
            "time_zone": form.instance.time_zone or settings.TIME_ZONE,
            "elsewhere": [s.browser for s in others.exclude(browser=browsers.current(request))],
        }
        return render(request, "push/settings.html", context, status=400 if form.errors else 200)
    chosen = {name: getattr(form.instance, name) for name in ("muted", *form.Meta.fields)}
    PushSettings.objects.update_or_create(user=player, defaults=chosen)
    held = Notice.objects.filter(user=player, due_at__gt=timezone.now() + outbox.LEASE)
    held.update(due_at=timezone.now())  # each finds its time anew
    messages.success(request, _("Your choices are saved."))
    return redirect("notices")


@require_POST
def subscribe(request: HttpRequest) -> HttpResponse:
    """For the page's script, which shows the text of a refusal."""
    form, browser = SubscriptionForm(request.POST), browsers.current(request)
    if browser is None or not form.is_valid():
        failed = _("Notices could not be turned on. Try again.")
        is_unknown = form.has_error("endpoint") and request.POST.get("endpoint")
        reason = form.errors["endpoint"][0] if is_unknown else failed
        return HttpResponse(reason, "text/plain; charset=utf-8", status=400)
    facts = form.cleaned_data
    zone = facts.pop("time_zone")
    with transaction.atomic():
        is_new = Subscription.objects.update_or_create(browser=browser, defaults=facts)[1]
        PushSettings.objects.update_or_create(user=browser.user, defaults={"time_zone": zone})
    for table in waiting_tables(browser.user) if is_new else ():
        outbox.tell(notices.CLOCK, [browser.user_id], table)
    return HttpResponse(status=204)


@require_POST
def unsubscribe(request: HttpRequest) -> HttpResponse:
    Subscription.objects.filter(browser=browsers.current(request)).delete()
    return redirect("notices")


@require_POST
def try_out(request: HttpRequest) -> HttpResponse:
    if player := get_player(request):
        limits.TRIAL_NOTICES.hit(player.pk)
        outbox.tell(notices.TRIAL, [player.pk])
        messages.success(request, _("A notice is on its way. It should come within a minute."))
    return redirect("notices")


@require_safe
@never_cache
def open_table(request: HttpRequest, table_id: int) -> HttpResponse:
    """Lead from a notice to its table, but only the player whom it could have been for."""
    player = get_player(request)
    table = Table.objects.filter(pk=table_id).first()
    if player and table:
        if find_seat(table, player) or player.invitations.filter(table=table).exists():
            return redirect(table)
        if table.club and Member.objects.active().filter(club=table.club, user=player).exists():
            return redirect(table.club)
    if player and player.seats.filter(table__rematch=table_id).exists():
        messages.info(request, _("Nobody is waiting for that rematch any more."))
    else:
        messages.info(request, _("That notice is out of date, or was for another player."))
    return redirect("my-tables")


@require_safe
@never_cache
def home_screen(request: HttpRequest) -> HttpResponse:
    return render(request, "push/home_screen.html")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker reaches only what lies under its own address, so it cannot be a static file.

    This changes with the hashed name of the real one, and the browser then replaces it.
    """
    asked = request.GET.get("language")
    with translation.override(asked if asked in dict(settings.LANGUAGES) else "en"):
        site = {
            "offline": render_to_string("push/offline.html"),
            "icon": static("img/icon-192.png"),
        }
    script = f"self.site = {json.dumps(site)};\nimportScripts({json.dumps(static(WORKER))});\n"
    return HttpResponse(script, "text/javascript")
