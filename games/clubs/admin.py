"""Clubs in the admin. No page shows a club's link, or one that gives a place back."""

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.admin.actions import Skip, change_each, does
from accounts.admin.utils import ReadOnlyMixin, user_link
from games.models import Club, Member, MemberStatus

from . import services, upkeep


@admin.register(Club)
class ClubAdmin(ReadOnlyMixin, admin.ModelAdmin[Club]):
    list_display = ["name", "member_count", "created_at", "closed_at"]
    fields = ["name", "member_count", "rules_text", "created_at", "closed_at"]
    search_fields = ["name", "=code"]
    ordering = ["-pk"]
    actions = ["close", "reopen"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        active = Count("members", filter=Q(members__state=MemberStatus.ACTIVE))
        return super().get_queryset(request).annotate(member_count=active)

    @admin.display(description=_("members"), ordering="member_count")
    def member_count(self, club: Club) -> str:
        url = reverse("admin:games_member_changelist", query={"club__id__exact": club.pk})
        return format_html('<a href="{}">{}</a>', url, vars(club)["member_count"])

    @does(_("Its games end and nobody gets in. After 30 days it is deleted."))
    @admin.action(description=_("Close the club"), permissions=["change"])
    def close(self, request: HttpRequest, queryset: QuerySet[Club]) -> None:
        def change(club: Club) -> None:
            if club.closed_at:
                raise Skip(_("Already closed."))
            services.close(club.pk)

        change_each(self, request, queryset, change, _("Clubs closed"))

    @does(_("Its members get in again, and its results are kept."))
    @admin.action(description=_("Open the club again"), permissions=["change"])
    def reopen(self, request: HttpRequest, queryset: QuerySet[Club]) -> None:
        def change(club: Club) -> None:
            if not club.closed_at:
                raise Skip(_("Not closed."))
            services.reopen(club.pk)

        change_each(self, request, queryset, change, _("Clubs opened again"))


@admin.register(Member)
class MemberAdmin(ReadOnlyMixin, admin.ModelAdmin[Member]):
    list_display = ["__str__", "club", "player", "state", "is_organiser", "joined_at"]
    fields = ["name", "club", "player", "state", "is_organiser", "joined_at"]
    list_select_related = ["club", "user"]
    list_filter = ["state", "is_organiser"]
    search_fields = ["name", "club__name"]
    ordering = ["-pk"]
    actions = ["appoint"]

    @admin.display(description=_("user"))
    def player(self, member: Member) -> str:
        return user_link(member.user) if member.user else "–"

    @does(
        _("An organiser can change the rules, strike results, remove members and close the club.")
    )
    @admin.action(description=_("Make organiser"), permissions=["change"])
    def appoint(self, request: HttpRequest, queryset: QuerySet[Member]) -> None:
        def change(member: Member) -> None:
            if not upkeep.appoint(member):
                raise Skip(_("That cannot be done for this member."))

        change_each(self, request, queryset, change, _("Organisers appointed"))
