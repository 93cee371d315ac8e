from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts import moderation, names
from accounts.guests import require_account
from accounts.models import Measure, Sanction, User

from .utils import ReadOnlyMixin, csv_response


class SanctionForm(forms.Form):
    kind = forms.ChoiceField(label=_("Measure"), choices=Measure.choices, widget=forms.RadioSelect)
    reason = forms.CharField(label=_("Reason"), max_length=300, help_text=_("The player sees it."))
    days = forms.IntegerField(
        label=_("Days"),
        min_value=1,
        max_value=3650,
        initial=7,
        help_text=_("For muting and suspending."),
    )
    name = forms.CharField(label=_("New name"), required=False, help_text=_("For renaming."))

    def clean_name(self) -> str:
        if self.cleaned_data.get("kind") != Measure.RENAME:
            return ""
        name = names.clean_account_name(self.cleaned_data["name"])
        if User.objects.filter(username=names.key(name)).exists():
            raise forms.ValidationError(_("That name is taken."))
        return name


def measures_link(user: User | None) -> str:
    if user is None:
        return "–"
    url = reverse("admin:sanction", args=[user.pk])
    return format_html('<a class="button" href="{}">{}</a>', url, _("Take a measure"))


class SanctionInline(ReadOnlyMixin, admin.TabularInline[Sanction, User]):
    model = Sanction
    fk_name = "user"
    fields = readonly_fields = ("made_at", "kind", "reason", "until", "former_name", "by")


@admin.register(Sanction)
class SanctionAdmin(ReadOnlyMixin, admin.ModelAdmin[Sanction]):
    list_display = ["made_at", "user", "kind", "reason", "until", "by", "seen"]
    list_filter = ["kind"]
    list_select_related = ["user", "by"]


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    list_display = ["__str__", "email", "is_guest", "banned", "date_joined", "last_seen"]
    list_filter = ["is_guest", "banned", "is_staff"]
    search_fields = ["username", "name", "email"]
    show_full_result_count = False
    readonly_fields = (
        *("measures", "name", "email", "is_guest", "date_joined", "last_seen"),
        *("banned", "suspended_until", "muted_until", "unlisted"),
    )
    fields = (*readonly_fields, "is_staff", "groups")
    inlines = [SanctionInline]
    actions = ["ban", "unlist", "relist", "reset_link", "export"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False  # erasure has more to do than delete a row

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.moderate_user")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        # SQLite ignores case only in ASCII, but a username is stored in lower case.
        as_typed, _unused = super().get_search_results(request, queryset, search_term)
        lowered, _unused = super().get_search_results(request, queryset, search_term.lower())
        return as_typed | lowered, False

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.sanction_view)
        return [path("<int:user_id>/sanction/", view, name="sanction"), *super().get_urls()]

    def sanction_view(self, request: HttpRequest, user_id: int) -> HttpResponse:
        user, moderator = get_object_or_404(User, pk=user_id), require_account(request)
        if not (self.has_moderate_permission(request) and moderation.may_moderate(moderator, user)):
            raise PermissionDenied
        form = SanctionForm(request.POST or None)
        if form.is_valid():
            moderation.sanction(user, by=moderator, **form.cleaned_data)
            return redirect("admin:accounts_user_change", user.pk)
        context = {**self.admin_site.each_context(request), "title": str(user), "form": form}
        return render(request, "admin/sanction.html", context)

    @admin.display(description=_("Measure"))
    def measures(self, user: User) -> str:
        return measures_link(user)

    @admin.action(description=_("Ban"), permissions=["moderate"])
    def ban(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in self._moderatable(request, queryset):
            reason = str(_("Breaking the rules of the site."))
            moderation.sanction(user, Measure.BAN, reason, require_account(request))

    @admin.action(description=_("Hide from the top lists"), permissions=["moderate"])
    def unlist(self, request: HttpRequest, queryset: QuerySet[User], unlisted: bool = True) -> None:
        for user in queryset:
            moderation.set_unlisted(user, unlisted)
            self.log_change(request, user, f"unlisted: {unlisted}")

    @admin.action(description=_("Show on the top lists"), permissions=["moderate"])
    def relist(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        self.unlist(request, queryset, unlisted=False)

    @admin.action(description=_("Make a link for a new password"), permissions=["moderate"])
    def reset_link(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in self._moderatable(request, queryset.filter(is_guest=False)[:10]):
            link = request.build_absolute_uri(moderation.reset_path(user))
            self.message_user(request, format_html("{}: <code>{}</code>", user, link))
            self.log_change(request, user, "reset link")

    @admin.action(description=_("Export as CSV"), permissions=["change"])
    def export(self, request: HttpRequest, queryset: QuerySet[User]) -> HttpResponse:
        columns = ("id", "name", "email", "is_guest", "banned", "date_joined", "last_seen")
        return csv_response("users", columns, queryset.values_list(*columns).iterator())

    def _moderatable(self, request: HttpRequest, queryset: Any) -> list[User]:
        users = [
            user for user in queryset if moderation.may_moderate(require_account(request), user)
        ]
        if len(users) < len(queryset):
            self.message_user(request, _("You cannot do that to yourself or to staff."), "warning")
        return users
