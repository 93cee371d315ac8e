"""Joining a club, its members' pages, and getting a place back."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.forms import NameForm
from accounts.guests import get_or_create_player, get_player, new_guest
from games.clubs import members, places
from games.clubs.access import club_action, find_club, for_members, render_invitation
from games.clubs.rendering import by_name
from games.common.errors import ActionError
from games.common.forms import parse_int, require_safe_or_post
from games.models import Member, MemberStatus
from games.tables.access import LinkRenewed

from .clubs import link_context, render_club


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    joined = join_or_refuse(request, code)
    return redirect(joined.club) if isinstance(joined, Member) else joined


def join_or_refuse(
    request: HttpRequest, code: str, evening_id: int | None = None
) -> Member | HttpResponse:
    """Make the visitor a member, or return the invitation again with the reason why not."""
    (club, member), known = find_club(request, code), get_player(request)
    if member is None:
        form = None
        if known is None or known.is_guest:
            form = NameForm(known, {"name": request.POST.get("name") or (known and known.name)})
            if not form.is_valid():
                return render_invitation(request, club, evening_id, form, status=400)
        player = get_or_create_player(request, invited=True)
        limits.CLUB_ACTIONS.hit(player.pk)
        name = form.cleaned_data["name"] if form else ""
        try:
            member = members.join(club.pk, player, name, code=code)
        except ActionError as error:
            messages.error(request, str(error))
            return render_invitation(request, club, evening_id, form, status=400)
    return member


@require_safe
@for_members
def member_list(request: HttpRequest, member: Member) -> HttpResponse:
    removed = member.club.members.filter(state=MemberStatus.REMOVED).exclude(name="")
    left = member.club.members.filter(state=MemberStatus.LEFT).exclude(user=None)
    return render_club(
        request,
        member,
        "members",
        members=by_name(member.club.members.active()),
        left=by_name(left) if member.is_organiser else [],
        removed=by_name(removed) if member.is_organiser else [],
        **link_context(request, member.club.get_absolute_url()),
    )


def managing_context(request: HttpRequest, member: Member, subject: Member) -> dict[str, Any]:
    """Return what clubs/managing.html needs, for what `member` can do about `subject`."""
    context: dict[str, Any] = {"is_only_organiser": members.is_only_organiser(subject)}
    if member.is_organiser and subject != member:
        context["handover"] = subject.handovers.order_by("pk").last()
        if places.places_to_give().filter(pk=subject.pk):
            context |= link_context(request, reverse("club-place", args=[subject.key]))
    return context


@club_action
def add_member(request: HttpRequest, member: Member) -> None:
    members.add_offline(member, name := _posted_name(request))
    messages.success(request, _("%(name)s is a member now.") % {"name": name})


@club_action
def rename_member(request: HttpRequest, member: Member, member_id: int) -> None:
    members.rename_offline(member, member_id, name := _posted_name(request))
    messages.success(request, _("The name is now %(name)s, in all results too.") % {"name": name})


@club_action
def set_role(request: HttpRequest, member: Member, member_id: int) -> None:
    is_organiser = request.POST.get("organiser") == "on"
    changed = members.set_organiser(member, member_id, is_organiser)
    if is_organiser:
        done = _("%(name)s is an organiser now.")
    else:
        done = _("%(name)s is no longer an organiser. Any links to places have been replaced.")
    messages.success(request, done % {"name": changed})


@club_action
def remove_member(request: HttpRequest, member: Member, member_id: int) -> str:
    if removed := members.remove(member, member_id):
        messages.success(request, _("%(name)s has been removed from the club.") % {"name": removed})
    return reverse("club-members", args=[member.club.code])


@club_action
def let_back(request: HttpRequest, member: Member, member_id: int) -> None:
    if admitted := members.let_back(member, member_id):
        messages.success(request, _("%(name)s is a member again.") % {"name": admitted})


@club_action
def leave(request: HttpRequest, member: Member) -> str:
    members.leave(member)
    messages.success(request, _("You have left the club."))
    return reverse("clubs")


@require_safe_or_post
@never_cache
def take_place(request: HttpRequest, key: str) -> HttpResponse:
    """Only a POST takes it, as chat apps open the links that they are sent."""
    known, place = get_player(request), places.places_to_give().filter(key=key).first()
    if place is None:
        raise LinkRenewed(_("This link has been used or replaced. Ask an organiser for a new one."))
    if known and place.user == known:
        return redirect(place.club)
    own, why_not = places.own_place(place, known), places.why_not_take(place, known)
    is_someone_else = places.is_someone_else(place, known)
    may_share = bool(known and known.is_guest and is_someone_else)
    # The answer names the visitor whom the page asked, as the browser may have changed hands.
    is_sure = not is_someone_else or (known and request.POST.get("same") == str(known.pk))
    shares = may_share and "share" in request.POST
    if request.method == "POST" and (shares or (is_sure and not why_not)):
        player = new_guest(request) if shares else get_or_create_player(request, invited=True)
        limits.CLUB_ACTIONS.hit(player.pk)
        try:
            return redirect(places.take_place(key, player).club)
        except ActionError as error:
            why_not = str(error)
    context = {
        "place": place,
        "why_not": why_not,
        "visitor": (own or known) if is_someone_else else None,
        "own": own,
        "own_results": own and own.scores.filter(game__has_result=True).count(),
        "may_share": may_share,
    }
    return render(request, "clubs/place.html", context)


@club_action
def renew_place_link(request: HttpRequest, member: Member, member_id: int) -> None:
    members.renew_key(member, member_id, request.POST.get("key", ""))
    messages.success(request, _("The place has a new link. The old one no longer works."))


@club_action
def undo_handover(request: HttpRequest, member: Member, member_id: int) -> None:
    places.undo_handover(member, parse_int(request.POST.get("handover", "")) or 0)
    messages.success(request, _("The place is back as it was before its link was used."))


def _posted_name(request: HttpRequest) -> str:
    form = NameForm(None, request.POST)
    if not form.is_valid():
        raise ActionError(str(form.errors["name"][0]))
    return str(form.cleaned_data["name"])
