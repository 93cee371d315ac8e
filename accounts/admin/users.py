from typing import Any

from allauth.account.models import EmailAddress
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts import bans, moderation
from accounts.guests import require_account
from accounts.links import link_for_others
from accounts.models import Measure, User
from accounts.spreadsheets import xlsx_response

from .actions import Skip, change_each, does, skip_protected, skip_staff
from .forms import EFFECTS, ReasonForm, SanctionForm, in_force
from .sanctions import SanctionInline

MAX_BANS = 100
MAX_RESET_LINKS = 10
ALREADY_TAKEN = _("That has already been done.")


def measures_link(user: User | None) -> str:
    if user is None:
        return "–"
    url = reverse("admin:sanction", args=[user.pk])
    return format_html('<a class="button" href="{}">{}</a>', url, _("Moderate"))


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    list_display = [
        "__str__",
        "email",
        "is_confirmed",
        "is_guest",
        "banned",
        "date_joined",
        "last_seen",
    ]
    list_filter = ["is_guest", "banned", "unlisted", "is_staff"]
    search_fields = ["username", "name", "email"]
    show_full_result_count = False
    readonly_fields = (
        *("measures", "name", "email", "is_confirmed", "is_guest", "date_joined", "last_seen"),
        *("banned", "suspended_until", "muted_until", "unlisted"),
    )
    fields = (*readonly_fields, "is_staff", "groups")
    inlines = [SanctionInline]
    actions = ["ban", "unlist", "relist", "confirm_address", "reset_link", "export"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False  # erasure has more to do than delete a row

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.moderate_user")

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        """Nobody can shut themselves out of the admin."""
        return (*self.readonly_fields, "is_staff") if obj == request.user else self.readonly_fields

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        confirmed = EmailAddress.objects.filter(user=OuterRef("pk"), verified=True)
        return super().get_queryset(request).annotate(is_confirmed=Exists(confirmed))

    @admin.display(description=_("address confirmed"), boolean=True)
    def is_confirmed(self, user: User) -> bool | None:
        return bool(vars(user)["is_confirmed"]) if user.email else None

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.sanction_view)
        return [path("<int:user_id>/sanction/", view, name="sanction"), *super().get_urls()]

    @transaction.atomic
    def sanction_view(self, request: HttpRequest, user_id: int) -> HttpResponse:
        user = get_object_or_404(User.objects.select_for_update(no_key=True), pk=user_id)
        moderator = require_account(request)
        if not (self.has_moderate_permission(request) and moderation.may_moderate(moderator, user)):
            raise PermissionDenied
        form = SanctionForm(user, request.POST or None)
        is_valid, kind = form.is_valid(), form.data.get("kind", "")
        # Before the errors, as the first sending is what makes a second ban or new name invalid.
        if kind in Measure.values and form.was_sent_before(user, kind, moderator):
            messages.warning(request, ALREADY_TAKEN)
        elif is_valid:
            details = {name: form.cleaned_data[name] for name in ("reason", "days", "name")}
            moderation.sanction(user, kind, by=moderator, **details)
            messages.success(
                request, " ".join([f"{Measure(kind).label}: {user}.", *in_force(user)])
            )
        else:
            return self._form_page(
                request, form, _("Moderate"), [user], note=" ".join(in_force(user))
            )
        return redirect("admin:accounts_user_change", user.pk)

    @admin.display(description=_("Action"))
    def measures(self, user: User) -> str:
        return measures_link(user)

    @does(_("You are asked for a reason first. They are then kept out for good."))
    @admin.action(description=_("Ban"), permissions=["moderate"])
    def ban(self, request: HttpRequest, queryset: QuerySet[User]) -> HttpResponse | None:
        if _is_too_many(request, queryset, MAX_BANS):
            return None
        form = ReasonForm(request.POST if "reason" in request.POST else None)
        if not form.is_valid():
            return self._form_page(
                request,
                form,
                _("Ban"),
                list(queryset),
                action="ban",
                note=str(EFFECTS[Measure.BAN]),
            )
        moderator = require_account(request)

        def change(user: User) -> None:
            skip_protected(request, user)
            if user.banned:
                raise Skip(_("Already banned."))
            if form.was_sent_before(user, Measure.BAN, moderator):
                raise Skip(ALREADY_TAKEN)
            moderation.sanction(user, Measure.BAN, form.cleaned_data["reason"], moderator)

        change_each(self, request, queryset, change, Measure.BAN.label)
        return None

    @does(_("They leave every leaderboard and are told so. Their results stay."))
    @admin.action(description=_("Hide from the leaderboards"), permissions=["moderate"])
    def unlist(self, request: HttpRequest, queryset: QuerySet[User], unlisted: bool = True) -> None:
        def change(user: User) -> None:
            skip_staff(request, user)
            if user.unlisted == unlisted:
                raise Skip(_("Already hidden.") if unlisted else _("Not hidden."))
            moderation.set_unlisted(user, unlisted)

        done = _("Hidden from the leaderboards") if unlisted else _("No longer hidden")
        change_each(self, request, queryset, change, done)

    @does(_("They are back on the leaderboards, with all their results."))
    @admin.action(description=_("Show on the leaderboards"), permissions=["moderate"])
    def relist(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        self.unlist(request, queryset, unlisted=False)

    @does(_("They can then sign in without the emailed link."))
    @admin.action(description=_("Confirm the email address"), permissions=["moderate"])
    def confirm_address(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        def change(user: User) -> None:
            skip_protected(request, user)
            address = EmailAddress.objects.filter(user=user, email=user.email).first()
            if address is None or address.verified:
                raise Skip(_("There is no address to confirm."))
            if bans.is_kept_out(address.email) or not address.set_verified():
                raise Skip(_("The address belongs to another player, or is kept out by a ban."))

        change_each(self, request, queryset, change, _("Addresses confirmed"))

    @does(_("Whoever gets the link can take the account over. It is shown only to you."))
    @admin.action(description=_("Create a password reset link"), permissions=["moderate"])
    def reset_link(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        def change(user: User) -> None:
            skip_protected(request, user)
            if user.is_guest:
                raise Skip(_("A guest has no password."))
            link = link_for_others(request, moderation.reset_path(user))
            messages.info(request, format_html("{}: <code>{}</code>", user, link))

        if not _is_too_many(request, queryset, MAX_RESET_LINKS):
            change_each(self, request, queryset, change, _("Password reset link created"))

    @admin.action(description=_("Export for a spreadsheet"), permissions=["change"])
    def export(self, request: HttpRequest, queryset: QuerySet[User]) -> HttpResponse:
        columns = ("id", "name", "email", "is_guest", "banned", "date_joined", "last_seen")
        return xlsx_response("users", columns, queryset.values_list(*columns).iterator())

    def _form_page(
        self, request: HttpRequest, form: ReasonForm, title: Any, users: list[User], **more: str
    ) -> HttpResponse:
        context = {"title": title, "form": form, "users": users, **more}
        return TemplateResponse(
            request, "admin/sanction.html", self.admin_site.each_context(request) | context
        )


def _is_too_many(request: HttpRequest, queryset: QuerySet[User], most: int) -> bool:
    if too_many := queryset.count() > most:
        text = _("Nothing was changed. Choose at most %(most)d players at a time.")
        messages.error(request, text % {"most": most})
    return too_many
