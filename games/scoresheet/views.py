"""The score sheet. Whoever starts one keeps it; anyone with the link may follow."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from accounts import limits
from accounts.guests import get_player
from accounts.links import link_for_others
from accounts.qr import qr_data_uri
from games.common import rule_labels
from games.common.errors import ActionError
from games.common.forms import parse_int, require_safe_or_post
from games.common.lengths import GameLength
from games.common.partials import is_swap, render_page
from games.lobby.forms import initial_rules
from games.models import ClubGame, Sheet
from games.rummy.rules import SEATS, Rules

from . import club_sheets, keepers, services
from .forms import RoundForm, SheetForm
from .rendering import card_pad, render_keeper, render_scores

BLANK_ROWS, BLANK_COLUMNS = 14, 4


@require_safe_or_post
@never_cache
def start(request: HttpRequest) -> HttpResponse:
    form = SheetForm(request.POST or None, initial=initial_rules(request.GET, Rules()))
    if not form.is_valid():
        context = {
            "form": form,
            "sheets": keepers.kept_sheets(request).order_by("-changed_at")[:5],
        }
        return render(request, "scoresheet/start.html", context, status=400 if form.errors else 200)
    limits.SHEETS.hit(limits.client_ip(request))
    keeper = keepers.get_or_create_keeper(request)
    sheet = Sheet.objects.create(
        names=form.names, rules_text=form.rules.spelled_out(), keeper=keeper
    )
    keepers.remember(request, sheet)
    return redirect(sheet)


@require_safe_or_post
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    if (sheet := Sheet.objects.filter(code=code).first()) is None:
        return _lead_online(request, code)
    if not club_sheets.may_view(sheet, get_player(request)):
        return render(request, "scoresheet/members_only.html", status=403)
    is_keeper, is_post = keepers.is_keeper(request, sheet), request.method == "POST"
    if not is_keeper and "take-back" in request.POST and _may_take_back(request, sheet):
        services.set_keeper(sheet, get_player(request))
    elif not is_keeper and (is_post or is_swap(request)):  # its page is from before
        return _refuse(request, sheet)
    if not is_post:
        asked = parse_int(request.GET.get("round", "")) or 0
        number = asked if sheet.scores_of(asked) else len(sheet.rounds) + 1
        form = RoundForm(sheet, None, sheet.scores_of(number)) if is_keeper else None
        return _render_sheet(request, sheet, number, form)
    # The form sends the round's number, so a double tap writes the same round twice.
    number = parse_int(request.POST.get("round", "")) or len(sheet.rounds) + 1
    seen = request.POST.get("seen", "")
    if "restore" in request.POST:
        services.undo_strike(code, parse_int(request.POST["restore"]))
    elif "play-on" in request.POST:
        try:
            services.play_on(code)
        except ActionError as error:
            messages.error(request, str(error))
    elif "strike" in request.POST:
        try:
            services.strike_round(code, number, seen, is_sure="sure" in request.POST)
        except services.TakesWinAway as error:
            form = RoundForm(sheet, None, sheet.scores_of(number))
            return _render_sheet(request, sheet, number, form, status=400, question=error)
        except ActionError as error:
            messages.error(request, str(error))
    else:
        return _write(request, sheet, number, seen)
    return redirect(sheet)


def _lead_online(request: HttpRequest, code: str) -> HttpResponse:
    """Lead from a sheet that an organiser has switched to its game."""
    game = get_object_or_404(ClubGame, old_sheet_code=code)
    messages.info(request, _("An organiser has moved this table online."))
    url = game.get_absolute_url()
    return HttpResponseClientRedirect(url) if is_swap(request) else redirect(url)


def _may_take_back(request: HttpRequest, sheet: Sheet) -> bool:
    return bool(sheet.club_id) and not club_sheets.why_not_keep(sheet, get_player(request))


def _refuse(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    """Answer one who no longer keeps the sheet. What they have typed stays on their page."""
    if any(name.startswith("score") for name in request.POST):
        number = parse_int(request.POST.get("round", "")) or len(sheet.rounds) + 1
        form = RoundForm(sheet, request.POST, sheet.scores_of(number))
        status = 400 if is_swap(request) else 403  # a swap shows only the first
        return _render_sheet(request, sheet, number, form, request.POST.get("seen"), status)
    messages.error(request, _("Only the keeper of the sheet can write on it."))
    if is_swap(request):
        return HttpResponseClientRefresh()
    return _render_sheet(request, sheet, 0, None, status=403)


def _write(request: HttpRequest, sheet: Sheet, number: int, seen: str) -> HttpResponse:
    form = RoundForm(sheet, request.POST, sheet.scores_of(number))
    is_last, is_sure = "last" in request.POST, "sure" in request.POST
    is_blank = not any(str(field.data or "").strip() for field in form)
    ends_now = is_last and is_blank and number > 1  # with the round that was written before
    if form.is_valid() or ends_now:
        scores = [*form.cleaned_data.values()]
        try:
            if ends_now:
                services.end_after(sheet.code, number - 1)
            else:
                services.write_round(
                    sheet.code, number, scores, seen, is_sure=is_sure, is_last=is_last
                )
        except services.TakesWinAway as error:
            return _render_sheet(request, sheet, number, form, seen, status=400, question=error)
        except services.RoundChanged as error:
            form.add_error(None, str(error))
            sheet.refresh_from_db()
            # What was typed as a new round is offered as the next one.
            number = number if seen and sheet.scores_of(number) else len(sheet.rounds) + 1
            seen = services.fingerprint(sheet, number)
        except ActionError as error:
            form.add_error(None, str(error))
        else:
            return redirect(sheet)
    return _render_sheet(request, sheet, number, form, seen, status=400)


def _render_sheet(
    request: HttpRequest,
    sheet: Sheet,
    number: int,
    form: RoundForm | None,
    seen: str | None = None,
    status: int = 200,
    question: Exception | None = None,
) -> HttpResponse:
    """The keeper has a `form`, and so has one who typed into it before losing the sheet."""
    keeper = form is not None and keepers.is_keeper(request, sheet)
    seen = services.fingerprint(sheet, number) if seen is None else seen
    has_form = form and (seen or form.is_bound or not sheet.is_over)
    context = {
        "sheet": sheet,
        "scores": render_scores(sheet, keeper),
        "preset": rule_labels.PRESETS[sheet.rules.preset],
        "length": GameLength(sheet.rules.target, sheet.deals),
        "form": form if has_form else None,
        "round": number,
        "seen": seen,
        "pad": card_pad(sheet.rules),
        "keeper": keeper,
        "who_keeps": render_keeper(sheet, keeper, has_form=form is not None),
        "question": question,
        "may_play_on": sheet.was_cut_short
        and not (sheet.club_id and club_sheets.is_old(sheet.club_game)),
    }
    if sheet.club_id:
        context["game"] = sheet.club_game
        context["why_not_keep"] = club_sheets.why_not_keep(sheet, get_player(request))
    elif keeper:
        context["qr"] = partial(qr_data_uri, link_for_others(request, sheet.get_absolute_url()))
    return render_page(request, "scoresheet/page.html", context, partial="rounds", status=status)


@require_POST
def keep(request: HttpRequest, code: str) -> HttpResponse:
    """A member takes over a club's sheet, or a follower one that its keeper has offered."""
    sheet, player = get_object_or_404(Sheet, code=code), get_player(request)
    if sheet.club_id is None:
        if not (keepers.is_keeper(request, sheet) or keepers.take_over(request, sheet)):
            messages.error(request, _("Someone else keeps the score. Ask them to pass it on."))
    elif why_not := club_sheets.why_not_keep(sheet, player):
        messages.error(request, why_not)
    else:
        services.set_keeper(sheet, player)
    return redirect(sheet)


@require_POST
def offer(request: HttpRequest, code: str) -> HttpResponse:
    sheet = get_object_or_404(Sheet, code=code, club=None)
    if keepers.is_keeper(request, sheet):
        keepers.offer(sheet, is_offered="withdraw" not in request.POST)
    return redirect(sheet)


@require_safe
def blank(request: HttpRequest) -> HttpResponse:
    players = parse_int(request.GET.get("players", ""))
    columns = players if players and players in SEATS else BLANK_COLUMNS
    context = {"columns": range(columns), "rows": range(1, BLANK_ROWS + 1), "counts": SEATS}
    return render_page(request, "scoresheet/blank.html", context, partial="grid")
