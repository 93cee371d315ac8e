"""Starting a club's games, finding them and ending them."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import get_or_create_player, get_player
from games.clubs import history, latecomers, playing, results
from games.clubs.access import club_action, for_members, require_member
from games.clubs.forms import ClubSheetForm
from games.common import broadcast
from games.common.error_messages import error_message
from games.common.errors import USER_ERRORS
from games.common.forms import posted_data, require_safe_or_post
from games.models import Club, ClubGame, Member, Table
from games.scoresheet import club_sheets
from games.sockets.notifications import note_start_seen

from .clubs import render_club


@club_action
def play(request: HttpRequest, member: Member, after: str = "") -> Table:
    """`after` is the code of the finished table that the member comes from."""
    player = get_or_create_player(
        request, invited=True
    )  # the site may have stopped admitting guests
    note_start_seen(member.user_id, pk=member.club_id)
    table = playing.play_now(member, is_another="another" in request.POST)
    for finished in member.club.tables.filter(code=after):
        latecomers.invite_the_rest(finished, player, table.pk)
    return table


@require_safe_or_post
@for_members
def new_sheet(request: HttpRequest, member: Member) -> HttpResponse:
    form = ClubSheetForm(posted_data(request), club=member.club, initial={"member": [member.pk]})
    if form.is_valid():
        try:
            sheet = playing.start_sheet(
                member,
                form.cleaned_data["member"],
                form.cleaned_data["length"],
                is_another="another" in request.POST,
                is_friendly=form.cleaned_data["friendly"],
                partners=form.has_partners,
            )
            return redirect(sheet)
        except playing.SheetExists as exists:
            keeper = club_sheets.keeper_name(exists.sheet)
            return render_club(
                request, member, "new_sheet", form=form, exists=exists, keeper=keeper
            )
        except USER_ERRORS as error:
            form.add_error(None, error_message(error))
    return render_club(request, member, "new_sheet", 400 if form.errors else 200, form=form)


@require_safe
@never_cache
def game(request: HttpRequest, game_id: int) -> HttpResponse:
    """Leads to the game's table or sheet, and so answers the call to it."""
    found = get_object_or_404(ClubGame, pk=game_id)
    member = require_member(request, found.club)
    if found.called.filter(pk=member.pk).update(called_to=None):
        broadcast.notifications_changed(member.user_id or 0)
    if found.past_import_id:
        page = history.page_of(found)
        return redirect(
            reverse(
                "club-history",
                args=[found.club.code],
                query={"page": page},
                fragment=f"game{found.pk}",
            )
        )
    return redirect(found.table or found.sheet or found.club)


@club_action
def strike(request: HttpRequest, member: Member, game_id: int) -> None:
    game = results.set_struck(member, game_id, request.POST.get("struck") != "off")
    if game.is_struck:
        done = _("The game between %(players)s is struck, and no longer counts.")
    elif game.is_voided:
        done = _("The game between %(players)s is not struck, but a moderator has voided it.")
    else:
        done = _("The game between %(players)s counts again.")
    messages.success(request, done % {"players": game})


@club_action
def stop(request: HttpRequest, member: Member, game_id: int) -> None:
    playing.stop_game(member, game_id)
    if game := member.club.games.filter(pk=game_id).first():
        if game.has_result:
            done = _("The game between %(players)s has ended, and its finished deals count.")
        else:
            done = _("The game between %(players)s has ended with no result.")
        messages.success(request, done % {"players": game})


# A table's page may be seen by one who has left the club, so it never holds the club's link.


@require_safe
@never_cache
def club_of_table(request: HttpRequest, code: str) -> HttpResponse:
    return redirect(find_club_of_table(request, code))


@require_POST
def play_from_table(request: HttpRequest, code: str) -> HttpResponse:
    """One who was counted in may have been dealt into the next game already."""
    club = find_club_of_table(request, code)
    own = latecomers.running_games(club.pk).filter(table__seats__user=get_player(request))
    if next_game := own.filter(pk__gt=club.games.filter(table__code=code).values("pk")).first():
        return redirect(next_game)
    return play(request, club.code, after=code)


def find_club_of_table(request: HttpRequest, code: str) -> Club:
    club = get_object_or_404(Table, code=code).club
    if club is None:
        raise Http404
    return require_member(request, club).club
