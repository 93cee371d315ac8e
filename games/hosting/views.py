from django.conf import settings
from django.contrib import admin, auth, messages
from django.core.exceptions import PermissionDenied
from django.core.mail import EmailMessage
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import limits, mail
from accounts.mail import Delivery
from accounts.models import Site, User
from accounts.other_guests import ask_about_last_guest
from games.common.forms import require_safe_or_post

from . import first_admin
from .forms import FirstAdminForm


@never_cache
@require_safe_or_post
def make_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    """Make a new account the admin, or with `keep`, the one that is signed in."""
    if not (first_admin.is_needed() and first_admin.is_fresh(token)):
        return _dead_link(request)
    is_keeping = "keep" in request.POST and request.user.is_authenticated
    form = FirstAdminForm(request.POST if request.method == "POST" and not is_keeping else None)
    if not (is_keeping or form.is_valid()):
        return render(request, "hosting/first_admin.html", {"form": form})
    with transaction.atomic():
        Site.objects.select_for_update().get_or_create(pk=1)  # of two at once, one waits
        if not first_admin.is_needed():
            return _dead_link(request)
        if is_keeping:
            User.objects.filter(pk=request.user.pk or 0).update(is_staff=True, is_superuser=True)
        else:
            auth.login(request, form.save())
    messages.success(request, _("You are now the site's admin."))
    return redirect(ask_about_last_guest(request, reverse("admin:index")))


def _dead_link(request: HttpRequest) -> HttpResponse:
    context = {"has_admin": not first_admin.is_needed()}
    return render(request, "hosting/dead_link.html", context, status=410)


@require_POST
@admin.site.admin_view
def send_trial_mail(request: HttpRequest) -> HttpResponse:
    """Send a mail at once, to the admin's own address and no other."""
    user = request.user
    if not (isinstance(user, User) and user.is_superuser and user.email and settings.SENDS_MAIL):
        raise PermissionDenied
    limits.TRIAL_MAILS.hit(user.pk)
    body = _("Mail from %(site)s reaches you.") % {"site": settings.LINK_BASE}
    message = EmailMessage(_("Spelbordet: A test"), f"{body}\n", to=[user.email])
    match mail.deliver(message.send):
        case Delivery.SENT:
            text = _(
                "The mail server took a test for %(address)s. See that it comes, and not as spam."
            )
            messages.success(request, text % {"address": user.email})
        case Delivery.REFUSED:
            text = _("The mail server knows no %(address)s.")
            messages.error(request, text % {"address": user.email})
        case _:
            messages.error(request, _("The test was not sent. The list below says why."))
    return redirect("admin:index")
