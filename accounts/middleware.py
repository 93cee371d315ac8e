from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import ResolverMatch, reverse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import get_language_from_request

from .bans import barring_sanction
from .browsers import is_a_visit
from .guests import AccountRequired, get_player
from .limits import RateLimited
from .models import User
from .redirects import redirect_to_sign_in

ROUTES_OPEN_TO_BARRED = {
    *("account_logout", "language", "manifest", "feedback", "dismiss"),
    *("privacy", "export", "erase", "stop-mail", "still-barred"),
}
# A guest cannot sign out, and others may use the same browser.
ROUTES_OPEN_TO_BARRED_GUESTS = {
    *ROUTES_OPEN_TO_BARRED,
    *("account_login", "account_confirm_email", "confirm-address", "switch-guest"),
    *("account_request_login_code", "account_confirm_login_code", "mfa_login_webauthn"),
    *("account_reset_password", "account_reset_password_done", "use-code"),
    *("account_reset_password_from_key", "account_reset_password_from_key_done"),
}
SEEN_INTERVAL = timedelta(hours=1)


class PlayerMiddleware(MiddlewareMixin):
    """Keeps the barred out, and notes when and in what language a player last came."""

    # As the innermost, it makes the others run in one thread, where each would switch twice.
    async_capable = False

    def process_view(
        self, request: HttpRequest, view: Callable[..., HttpResponse], *args: object
    ) -> HttpResponse | None:
        player = get_player(request) if is_a_visit(request) else None
        if player is None or request.resolver_match is None:
            return None
        if player.is_barred and not _is_open_to_barred(player, request.resolver_match):
            context = {"sanction": barring_sanction(player)}
            return render(request, "account/barred.html", context, status=403)
        now, language = timezone.now(), get_language_from_request(request)  # not the address's
        if player.language != language or now - player.last_seen > SEEN_INTERVAL:
            with suppress(OperationalError):  # on a full disk, pages can still be read
                User.objects.filter(pk=player.pk).update(language=language, last_seen=now)
                request.session.modified = True  # so that it lasts a year from now
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, RateLimited):
            response = render(request, "429.html", {"reason": error}, status=429)
            response["Retry-After"] = error.seconds
            return response
        if isinstance(error, AccountRequired):
            # Signing in ends with a GET, so it cannot lead back to a POST.
            next_url = request.path if request.method == "GET" else reverse("home")
            return redirect_to_sign_in(request, next_url)
        return None


def _is_open_to_barred(player: User, route: ResolverMatch) -> bool:
    if player.is_guest:
        return route.url_name in ROUTES_OPEN_TO_BARRED_GUESTS or route.namespace == "admin"
    return route.url_name in ROUTES_OPEN_TO_BARRED
