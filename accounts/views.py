from allauth.account import views as allauth_views
from allauth.decorators import rate_limit
from django.conf import settings
from django.contrib import messages
from django.core.serializers.json import DjangoJSONEncoder
from django.core.signing import BadSignature
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from . import addresses, guests, mail, names, personal_data, relations
from .forms import EraseForm, NameForm, ResendLinkForm
from .languages import in_language, remember_language
from .models import Bond, User
from .models.user import Pace
from .preferences import LARGE_CARDS, save_preferences
from .redirects import is_own_page, redirect_back
from .refusals import refuse, take_typed

RELATION_SET = {
    (Bond.FRIEND, True): gettext_lazy("%(name)s is on your list of friends."),
    (Bond.FRIEND, False): gettext_lazy("%(name)s is no longer on your list of friends."),
    (Bond.MUTE, True): gettext_lazy("You no longer see what %(name)s writes."),
    (Bond.MUTE, False): gettext_lazy("%(name)s is no longer muted."),
    (Bond.BLOCK, True): gettext_lazy("%(name)s is blocked, and cannot invite you or join you."),
    (Bond.BLOCK, False): gettext_lazy("%(name)s is no longer blocked."),
}


class ConfirmEmailView(allauth_views.ConfirmEmailView):  # type: ignore[misc]
    def logout_other_user(self, confirmation: object) -> None:
        """Leave whoever is signed in as they are. Relatives open their mail on a shared tablet."""


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    player = guests.get_player(request)
    form = None
    if player and player.is_guest:
        initial = take_typed(request).get("guest_name", {"name": player.name})
        form = NameForm(player, initial=initial)
    return render(request, "account/overview.html", {"name_form": form})


@require_POST
def name(request: HttpRequest) -> HttpResponse:
    guest = guests.get_guest(request.session)
    form = NameForm(guest, request.POST)
    if not form.is_valid():
        refuse(request, str(form.errors["name"][0]))
    elif guest:
        guests.rename(guest, form.cleaned_data["name"])
    return redirect_back(request)


@require_POST
def preferences(request: HttpRequest) -> HttpResponse:
    is_swap = getattr(request, "htmx", False)
    response = HttpResponse(status=204) if is_swap else redirect_back(request)
    save_preferences(response, request.POST.getlist("look"))
    player, pace = guests.get_player(request), request.POST.get("pace")
    if player:
        is_large = LARGE_CARDS in request.POST.getlist("look")
        User.objects.filter(pk=player.pk).update(large_cards=is_large)
    if player and pace in Pace.values:
        User.objects.filter(pk=player.pk).update(pace=pace)
    return response


@require_POST
def language(request: HttpRequest) -> HttpResponse:
    response = redirect_back(request)
    if (code := request.POST.get("language", "")) in dict(settings.LANGUAGES):
        response["Location"] = in_language(response.url, code)
        remember_language(response, code)
    return response


@require_POST
def relation(request: HttpRequest) -> HttpResponse:
    player, kind, other = guests.get_player(request), request.POST.get("kind"), None
    if player and kind in Bond.values:
        if "end" in request.POST:
            known = User.objects.filter(regarded__user=player)
            other = next((user for user in known if str(user.pk) == request.POST["end"]), None)
        elif (wanted := names.key(request.POST.get("name", ""))).isprintable():
            other = User.objects.filter(username=wanted, is_guest=False).first()
    if player and other:
        bond, is_wanted = Bond(str(kind)), "end" not in request.POST
        relations.set_relation(player, other.pk, bond, is_wanted)
        if other != player:
            messages.success(request, RELATION_SET[bond, is_wanted] % {"name": other})
    elif "end" not in request.POST:  # a second tap finds nothing to end
        refuse(request, _("No player has that name."))
    return redirect_back(request)


@require_safe
@never_cache
def still_barred(request: HttpRequest) -> HttpResponse:
    """The poll of a barred player's page, which leads on once they are let in again."""
    player, asked = guests.get_player(request), request.GET.get("next", "")
    if player and player.is_barred:
        return HttpResponse(status=204)
    return HttpResponseClientRedirect(asked if is_own_page(asked) else reverse("home"))


@require_POST
def turn_mail(request: HttpRequest) -> HttpResponse:
    wanted = "wanted" in request.POST
    User.objects.filter(pk=guests.require_account(request).pk).update(wants_turn_mail=wanted)
    return redirect("account")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@rate_limit(action="signup")  # type: ignore[untyped-decorator]
def confirm_address(request: HttpRequest) -> HttpResponse:
    """Where a sign-up waits for its mail."""
    login, form = addresses.pending_login(request), None
    if login:
        initial = {"email": request.session.get(addresses.TO_CONFIRM)}
        form = ResendLinkForm(request.POST if request.method == "POST" else None, initial=initial)
        if form.is_valid():
            return addresses.send_link(request, login, form.cleaned_data["email"])
    return render(request, "account/verification_sent.html", {"form": form})


@csrf_exempt  # a mail program's one-click POST has no token, and the link itself is the proof
@require_http_methods(["GET", "HEAD", "POST"])
def stop_mail(request: HttpRequest, token: str) -> HttpResponse:
    try:
        user_id = int(mail.stop_signer.unsign(token))
    except BadSignature:
        raise Http404 from None
    if request.method == "POST":  # a mail program may follow the link just to look at it
        User.objects.filter(pk=user_id).update(wants_turn_mail=False)
    return render(request, "account/stop_mail.html", {"stopped": request.method == "POST"})


@require_safe
@never_cache
def export(request: HttpRequest) -> HttpResponse:
    player = guests.get_player(request) or guests.require_account(request)
    pieces = DjangoJSONEncoder(ensure_ascii=False, indent=1).iterencode(
        personal_data.export(player)
    )
    response = HttpResponse("".join(pieces), content_type="application/json")
    response["Content-Disposition"] = 'attachment; filename="spelbordet.json"'
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def erase(request: HttpRequest) -> HttpResponse:
    player = guests.get_player(request) or guests.require_account(request)
    form = EraseForm(player, request.POST if request.method == "POST" else None)
    is_confirmed = form.is_valid()  # hashes a password, so not in the transaction
    with transaction.atomic():
        is_last_admin = personal_data.is_last_admin(player)
        if is_last_admin or not is_confirmed:
            context = {"form": form, "is_last_admin": is_last_admin}
            return render(request, "account/erase.html", context)
        personal_data.erase(player)
    request.session.flush()
    messages.success(request, _("Your account has been deleted."))
    return redirect("home")
