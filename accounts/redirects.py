from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

MAX_PATH_LENGTH = 200


def is_own_page(url: str) -> bool:
    is_path = url.startswith("/") and url.isprintable() and len(url) < MAX_PATH_LENGTH
    return is_path and url_has_allowed_host_and_scheme(url, allowed_hosts=None)


def redirect_back(request: HttpRequest) -> HttpResponseRedirect:
    """To the page that the form names in `next`, if that is on this site."""
    url = request.POST.get("next", "")
    return HttpResponseRedirect(url if is_own_page(url) else "/")


def to_sign_in(request: HttpRequest) -> HttpResponseRedirect:
    messages.info(request, _("You need an account for that. It is free."))
    # A form's address cannot be come back to, but its page can.
    page = request.path.removesuffix("join/").removesuffix("quick/")
    return redirect_to_login(page if request.method == "GET" or page != request.path else "/")
