"""The page "This is me": a player's browsers, showing a code, and using one."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from . import browsers, guests, limits, pairing
from .forms import PairingCodeForm
from .links import link_for_others
from .models import PairingCode, User
from .qr import qr_data_uri
from .redirects import is_own_page


@require_safe
@never_cache
def this_is_me(request: HttpRequest) -> HttpResponse:
    return _render_page(request, PairingCodeForm())


def _render_page(request: HttpRequest, form: PairingCodeForm) -> HttpResponse:
    context: dict[str, object] = {"form": form, "next": _next_url(request)}
    if player := guests.get_player(request):
        here = browsers.current(request)
        rows = sorted(browsers.browsers_of(player), key=lambda row: row != here)
        context |= {"here": here, "browsers": rows}
        if code := pairing.valid_codes().filter(browser=here).first():
            link = link_for_others(request, reverse("use-code", query={"code": str(code)}))
            context |= {"code": code, "link": link, "qr": qr_data_uri(link)}
    return render(request, "account/this_is_me.html", context, status=400 if form.errors else 200)


@require_POST
def make_code(request: HttpRequest) -> HttpResponse:
    if (here := browsers.current(request)) and here.user.is_guest:
        pairing.make_code(here)
    return redirect("this-is-me")


@require_safe
@never_cache
def watch_code(request: HttpRequest) -> HttpResponse:
    """The poll of a page that shows a code. It loads again when the code no longer works."""
    here, shown = browsers.current(request), slugify(request.GET.get("shown", "")).upper()
    if pairing.valid_codes().filter(browser=here, code=shown).exists():
        return HttpResponse(status=204)
    if here and not PairingCode.objects.filter(browser=here).exists():
        messages.success(request, _("The code has been used. Your browsers are listed below."))
    return HttpResponseClientRefresh()


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def use_code(request: HttpRequest) -> HttpResponse:
    """Say whom the code would join to whom. Only a POST does it, as chat apps open links."""
    if "code" not in request.GET:
        return redirect("this-is-me")
    limits.PAIRING.hit(limits.client_ip(request))
    form, visitor = PairingCodeForm(request.GET), guests.get_player(request)
    if not form.is_valid():
        return _render_page(request, form)
    code: PairingCode = form.cleaned_data["code"]
    guest = code.browser.user
    if visitor == guest:
        messages.info(request, _("This browser is you already. Use the code in the other one."))
        return redirect("this-is-me")
    has_own = bool(visitor and (guests.belongings(visitor) or not visitor.is_guest))
    with transaction.atomic():
        why_not = _why_not_join(guest, visitor) if visitor else ""
        # The answer names the visitor whom the page asked, as the browser may have changed hands.
        is_answer = request.POST.get("visitor") == str(visitor.pk if visitor else "")
        joins = has_own and "join" in request.POST
        if is_answer and not (joins and why_not) and pairing.use_up(code):
            _pair(request, guest, visitor if joins else None)
            return redirect(_next_url(request) or "home")
    context = {
        "guest": guest,
        "belongings": guests.belongings(guest),
        "visitor": visitor if has_own else None,
        "own_belongings": guests.belongings(visitor) if visitor and visitor.is_guest else [],
        "why_not": why_not,
    }
    return render(request, "account/use_code.html", context)


def _why_not_join(guest: User, visitor: User) -> str:
    if visitor.is_barred:
        return _("A suspended player cannot be joined to another.")
    pair = (visitor, guest) if visitor.is_guest else (guest, visitor)
    return guests.why_not_merge(*pair)


def _pair(request: HttpRequest, guest: User, same_person: User | None) -> None:
    """An account takes the guest in. Otherwise the browser goes on as the code's guest."""
    if same_person and not same_person.is_guest:
        messages.success(request, _("All that %(guest)s had is now yours.") % {"guest": guest})
        guests.merge_guest(guest, same_person)
        return
    guests.sign_in_guest(request, guest)
    if same_person:
        guests.merge_guest(same_person, guest)
    messages.success(request, _("You are playing as %(name)s.") % {"name": guest})


@require_POST
def sign_out(request: HttpRequest, browser_id: int) -> HttpResponse:
    if (player := guests.get_player(request)) is None:
        return redirect("this-is-me")
    with transaction.atomic():
        # Locked, or a guest's two browsers could sign each other out.
        rows = {row.pk: row for row in browsers.browsers_of(player).select_for_update()}
        if browser_id not in rows:
            return redirect("this-is-me")
        if player.is_guest and len(rows) == 1:
            messages.error(request, _("This is your only browser. Without it you would be gone."))
            return redirect("this-is-me")
        browsers.sign_out(rows[browser_id])
    if rows[browser_id].session_id == request.session.session_key:
        request.session.flush()
        messages.success(request, _("%(name)s is signed out of this browser.") % {"name": player})
        return redirect("home")
    messages.success(request, _("That browser is signed out."))
    return redirect("this-is-me")


def _next_url(request: HttpRequest) -> str:
    asked = request.GET.get("next", "")
    return asked if is_own_page(asked) else ""
