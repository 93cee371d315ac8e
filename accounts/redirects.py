from django.http import HttpRequest, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme


def back(request: HttpRequest) -> HttpResponseRedirect:
    """To the page that the form names in `next`, if that is on this site."""
    url = request.POST.get("next", "")
    safe = url.isprintable() and url_has_allowed_host_and_scheme(url, {request.get_host()})
    return HttpResponseRedirect(url if safe and url.startswith("/") and len(url) < 200 else "/")
