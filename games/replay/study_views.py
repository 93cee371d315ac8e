"""The page that takes a pasted or uploaded record."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts import limits
from accounts.guests import visitor_key
from games import rummy
from games.common.error_messages import error_message
from games.common.errors import USER_ERRORS
from games.common.forms import require_safe_or_post
from games.rummy.record.lines import decode, split_lines

from . import services
from .forms import StudyForm

MAX_QUOTE = 120
EXAMPLE = """\
Player 1: Anna
Player 2: Bo

Round 1
Hand 1: 8H 9H 7S QD 3C
Hand 2: 2C 9D KS
Laid 2: 4S 5S 6S
Pile: JC 7H 2D
Stock: 5C AD 10S

1 take 7H
1 meld 7H 8H 9H
1 add 7S to 1
1 discard QD
"""


@require_safe_or_post
def new_study(request: HttpRequest) -> HttpResponse:
    posted: tuple[Any, ...] = (request.POST, request.FILES) if request.method == "POST" else ()
    form, text = StudyForm(*posted), ""
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            limits.STUDIES.hit(visitor_key(request))
            text = decode(file.read() if file else form.cleaned_data["record"])
            return redirect(services.create_study(text))
        except rummy.Unreadable as fault:
            _point_out(form, text, fault.line or 1, fault)
        except services.IllegalLine as fault:
            _point_out(form, text, fault.line, fault.illegal)
        except USER_ERRORS as error:
            form.add_error(None, error_message(error))
    context = {"form": form, "example": EXAMPLE}
    return render(request, "replay/study.html", context, status=400 if form.errors else 200)


def _point_out(form: StudyForm, text: str, line: int, fault: Exception) -> None:
    """A file's text is put in the box too, so that the line can be corrected there."""
    if not text.strip():
        return form.add_error(None, error_message(fault))
    lines = split_lines(text)
    form.data = {"record": "\n".join(lines)}
    form.fields["record"].widget.attrs["data-faulty-line"] = line
    where, quote = _("Line %(line)d") % {"line": line}, lines[line - 1].strip()[:MAX_QUOTE]
    form.add_error(None, format_html("{}: {} <code>{}</code>", where, error_message(fault), quote))
