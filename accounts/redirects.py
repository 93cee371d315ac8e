from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

MAX_PATH_LENGTH = 200


def is_own_page(url: str) -> bool:
    is_path = url.startswith("/") and url.isprintable() and len(url) < MAX_PATH_LENGTH
    return is_path and url_has_allowed_host_and_scheme(url, allowed_hosts=None)


def redirect_back(request: HttpRequest) -> HttpResponseRedirect:
    """To the page that the form names in `next`, if that is on this site."""
    url = request.POST.get("next", "")
    return HttpResponseRedirect(url if is_own_page(url) else reverse("home"))


def redirect_to_sign_in(request: HttpRequest, next_url: str) -> HttpResponseRedirect:
    messages.info(request, _("You need an account for that. It is free."))
    return redirect_to_login(next_url)
