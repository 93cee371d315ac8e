"""Who may see a club's pages. Its link invites anyone who has it; all else is for members."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import limits
from accounts.forms import NameForm
from accounts.guests import get_player
from accounts.models import User
from accounts.redirects import is_own_page
from accounts.refusals import refuse
from games.common.error_messages import error_message
from games.common.errors import USER_ERRORS
from games.models import Club, Member, MemberStatus, Table
from games.tables.access import LinkRenewed

View = Callable[..., HttpResponse]


def member_of(club: Club, player: User | None) -> Member | None:
    return club.members.active().filter(user=player).first() if player else None


def require_member(request: HttpRequest, club: Club) -> Member:
    """Return the visitor's place, for an address that does not invite."""
    if member := member_of(club, get_player(request)):
        return member
    raise LinkRenewed(_("You are not a member of this club."))


def find_club(request: HttpRequest, code: str) -> tuple[Club, Member | None]:
    """The club, and the visitor's place in it. An old link works only for members."""
    club = Club.objects.filter(code=code).first()
    club = club or Club.objects.filter(old_codes__code=code).first()
    if club is None:
        raise Http404
    if club.closed_at:
        raise LinkRenewed(_("This club has been closed."))
    member = member_of(club, get_player(request))
    if member is None and club.code != code:
        raise LinkRenewed(_("This link no longer works. Ask a member for the new one."))
    return club, member


def render_invitation(
    request: HttpRequest,
    club: Club,
    evening_id: int | None = None,
    form: NameForm | None = None,
    status: int = 200,
) -> HttpResponse:
    """All that someone outside sees: the names of the club, its evening and an organiser."""
    player = get_player(request)
    if form is None and (player is None or player.is_guest):
        form = NameForm(player, initial={"name": player and player.name})
    removed = club.members.filter(state=MemberStatus.REMOVED)
    context = {
        "club": club,
        "form": form,
        "organiser": club.members.active().filter(is_organiser=True).order_by("pk").first(),
        "evening": club.evenings.filter(pk=evening_id or 0, finished_at=None).first(),
        "was_removed": player and removed.filter(user=player).exists(),
    }
    return render(request, "clubs/join.html", context, status=status)


def for_members(view: View) -> View:
    """The view is given the visitor's `Member` in place of the club's code."""

    @wraps(view)
    @never_cache
    def call(request: HttpRequest, code: str, **arguments: Any) -> HttpResponse:
        club, member = find_club(request, code)
        if member is None:
            invites = getattr(request.resolver_match, "url_name", "") in ("club", "evening")
            status = 200 if invites else 403
            return render_invitation(request, club, arguments.get("evening_id"), status=status)
        if request.method == "POST":
            limits.CLUB_ACTIONS.hit(member.user_id or 0)
        elif code != club.code:
            return redirect(request.get_full_path().replace(code, club.code, 1))
        return view(request, member, **arguments)

    return call


def for_organisers(view: View) -> View:
    @for_members
    @wraps(view)
    def call(request: HttpRequest, member: Member, **arguments: Any) -> HttpResponse:
        if not member.is_organiser:
            messages.error(request, _("Only an organiser can do that."))
            return redirect(member.club)
        return view(request, member, **arguments)

    return call


def club_action(change: Callable[..., Club | Table | str | None]) -> View:
    """A member's POST. It leads to what `change` returns, or else back to the form's page."""

    @require_POST
    @for_members
    @wraps(change)
    def call(request: HttpRequest, member: Member, **arguments: Any) -> HttpResponse:
        try:
            if target := change(request, member, **arguments):
                return redirect(target)
        except USER_ERRORS as error:
            refuse(request, error_message(error))
        back = request.POST.get("next", "")
        return redirect(back if is_own_page(back) else member.club)

    return call
