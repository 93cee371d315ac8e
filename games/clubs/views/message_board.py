"""Writing on a club's message board, and what a member can do about a message."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import relations
from accounts.models import Bond
from games.clubs import message_board
from games.clubs.access import club_action, for_members
from games.common import broadcast
from games.common.errors import ActionError
from games.models import Member
from games.social import reports

from .clubs import render_club


def _board_url(member: Member) -> str:
    return f"{member.club.get_absolute_url()}#board"


@club_action
def post(request: HttpRequest, member: Member) -> str:
    message_board.post(member, request.POST.get("text", ""))
    return _board_url(member)


@require_safe
@for_members
def message_page(request: HttpRequest, member: Member, message_id: int) -> HttpResponse:
    try:
        message = message_board.find(member, message_id)
    except ActionError as error:
        messages.info(request, str(error))
        return redirect(member.club)
    return render_club(request, member, "message", line=message)


@club_action
def remove(request: HttpRequest, member: Member, message_id: int) -> str:
    for message in message_board.shown_messages(member.club_id).filter(pk=message_id):
        message_board.remove(member, message)
    messages.success(request, _("That message has been removed."))
    return _board_url(member)


@club_action
def report(request: HttpRequest, member: Member, message_id: int) -> str:
    message = message_board.find(member, message_id)
    assert member.user is not None
    if message.user_id == member.user_id:
        raise ActionError(_("That cannot be done for this member."))
    why = f"“{message}” {request.POST.get('text', '')}"
    reports.file_report(None, member.user, message.user_id, why, member.club_id)
    messages.success(request, _("Thank you. The moderators will look at it."))
    return _board_url(member)


@club_action
def mute(request: HttpRequest, member: Member, member_id: int) -> str:
    other = get_object_or_404(member.club.members.exclude(user=None), pk=member_id)
    is_muted = request.POST.get("muted") != "off"
    assert member.user is not None
    relations.set_relation(member.user, other.user_id or 0, Bond.MUTE, is_muted)
    broadcast.club_changed(member.club_id)
    if is_muted:
        done = _("You no longer see what %(name)s writes.")
    else:
        done = _("You see what %(name)s writes again.")
    messages.success(request, done % {"name": other})
    return _board_url(member)
