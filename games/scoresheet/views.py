"""The score sheet. Whoever starts one keeps it; anyone with the link may follow."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.guests import get_player
from games.common import rule_labels
from games.common.errors import ActionError
from games.common.forms import parse_int, require_safe_or_post
from games.common.partials import render_page
from games.models import Sheet
from games.rummy.rules import SEATS

from . import keepers, services
from .forms import RoundForm, SheetForm
from .rendering import card_pad, render_scores

BLANK_ROWS, BLANK_COLUMNS = 14, 4


@require_safe_or_post
@never_cache
def start(request: HttpRequest) -> HttpResponse:
    form = SheetForm(request.POST or None)
    if not form.is_valid():
        context = {
            "form": form,
            "sheets": keepers.kept_sheets(request).order_by("-changed_at")[:5],
        }
        return render(request, "scoresheet/start.html", context, status=400 if form.errors else 200)
    limits.SHEETS.hit(limits.client_ip(request))
    sheet = Sheet.objects.create(
        names=form.names, rules_text=form.rules.spelled_out(), keeper=get_player(request)
    )
    keepers.remember(request, sheet)
    return redirect(sheet)


@require_safe_or_post
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    sheet = get_object_or_404(Sheet, code=code)
    keeper = keepers.kept_sheets(request).filter(code=code).exists()
    posted = request.method == "POST"
    if posted and not keeper:
        raise PermissionDenied
    # The form sends the round's number, so a double tap writes the same round twice.
    asked = parse_int((request.POST if posted else request.GET).get("round", ""))
    written = sheet.rounds[asked - 1] if asked and asked <= len(sheet.rounds) else []
    round_number = asked if asked and (written or posted) else len(sheet.rounds) + 1
    form = RoundForm(sheet, request.POST if posted else None, written)
    strikes = "strike" in request.POST
    if strikes and parse_int(request.POST["strike"]) != len(sheet.rounds):
        return redirect(sheet)  # a second tap, which would strike out the round after it
    if strikes or form.is_valid():
        try:
            services.write_round(
                code, round_number, None if strikes else [*form.cleaned_data.values()]
            )
        except ActionError as error:
            form.add_error(None, str(error))
        else:
            return redirect(sheet)
    context = {
        "sheet": sheet,
        "scores": render_scores(sheet, keeper),
        "preset": rule_labels.PRESETS[sheet.rules.preset],
        "form": form if keeper and (written or posted or not sheet.winner) else None,
        "round": round_number,
        "corrects": bool(written),
        "pad": card_pad(sheet.rules),
        "keeper": keeper,
    }
    status = 400 if posted else 200
    return render_page(request, "scoresheet/page.html", context, partial="rounds", status=status)


@require_safe
def blank(request: HttpRequest) -> HttpResponse:
    players = parse_int(request.GET.get("players", ""))
    columns = players if players and players in SEATS else BLANK_COLUMNS
    context = {"columns": range(columns), "rows": range(1, BLANK_ROWS + 1), "counts": SEATS}
    return render_page(request, "scoresheet/blank.html", context, partial="grid")
