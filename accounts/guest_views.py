"""Going back to a guest who has played in this browser, and merging one into the present player."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from . import guests
from .models import User
from .other_guests import other_guests
from .redirects import is_own_page


@require_POST
def switch(request: HttpRequest, guest_id: int) -> HttpResponse:
    if guest := _find(request, guest_id):
        guests.sign_in_guest(request, guest)
        messages.success(request, _("You are playing as %(name)s.") % {"name": guest})
    return redirect("home")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def merge(request: HttpRequest, guest_id: int) -> HttpResponse:
    """Ask whether a guest and the present player are the same person, and merge them on a yes."""
    guest, player = _find(request, guest_id), guests.get_player(request)
    asked = request.GET.get("next", "")
    next_url = asked if is_own_page(asked) else reverse("home")
    if guest is None or player is None:
        return redirect(next_url)
    with transaction.atomic():
        why_not = guests.why_not_merge(guest, player)
        # An old tab may have asked someone else.
        if request.POST.get("player") == str(player.pk) and not why_not:
            text = _("All that %(guest)s had is now yours.") % {"guest": guest}
            guests.merge_guest(guest, player)
            messages.success(request, text)
            return redirect(next_url)
    context = {"guest": guest, "belongings": guests.belongings(guest), "why_not": why_not}
    return render(request, "account/merge_guest.html", context | {"next": next_url})


def _find(request: HttpRequest, guest_id: int) -> User | None:
    return next((guest for guest in other_guests(request) if guest.pk == guest_id), None)
