from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

MAX_PATH_LENGTH = 200


def is_own_page(url: str) -> bool:
    is_path = url.startswith("/") and url.isprintable() and len(url) < MAX_PATH_LENGTH
    return is_path and url_has_allowed_host_and_scheme(url, allowed_hosts=None)


def redirect_back(request: HttpRequest) -> HttpResponseRedirect:
    """To the page that the form names in `next`, if that is on this site."""
    url = request.POST.get("next", "")
    return HttpResponseRedirect(url if is_own_page(url) else reverse("home"))


def redirect_to_sign_in(request: HttpRequest, next_url: str) -> HttpResponse:
    messages.info(request, _("You need an account for that. It is free."))
    response = redirect_to_login(next_url)
    # A swap would follow a plain redirect unseen, and use up the message.
    is_swap = getattr(request, "htmx", False)
    return HttpResponseClientRedirect(response.url) if is_swap else response
