"""Refusing a form whose view redirects, without losing what was typed."""

from django.contrib import messages
from django.http import HttpRequest

_TYPED = "typed"
FIELDS = ("name", "season", "text")  # never a password
MAX_LENGTH = 1000


def refuse(request: HttpRequest, reason: str) -> None:
    """Leave the reason as a message, and the form's texts for the next page's `typed`."""
    messages.error(request, reason)
    texts = {name: request.POST[name][:MAX_LENGTH] for name in FIELDS if request.POST.get(name)}
    if texts and request.resolver_match and not getattr(request, "htmx", False):
        route = str(request.resolver_match.url_name).replace("-", "_")
        request.session[_TYPED] = {route: texts}


def take_typed(request: HttpRequest) -> dict[str, dict[str, str]]:
    """Return a refused form's texts under its route's name, as `typed.club_add_member.name`."""
    if _TYPED not in vars(request):
        vars(request)[_TYPED] = request.session.pop(_TYPED, {})
    typed: dict[str, dict[str, str]] = vars(request)[_TYPED]
    return typed
