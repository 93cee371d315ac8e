"""Clubs in the admin. No page shows a club's link, or one that gives a place back."""

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.admin.actions import Skip, change_each, does
from accounts.admin.utils import ReadOnlyMixin, user_link
from games.chat.services import messages_at
from games.models import Club, Gathering, Member, MemberStatus

from . import services, upkeep
from .locking import locked_club


@admin.register(Club)
class ClubAdmin(ReadOnlyMixin, admin.ModelAdmin[Club]):
    list_display = ["name", "member_count", "created_at", "closed_at"]
    fields = [
        *("name", "member_count", "rules_text", "has_handicap", "next_time", "message_board"),
        *("old_games", "entered_champions", "created_at", "closed_at"),
    ]
    search_fields = ["name", "=code"]
    ordering = ["-pk"]
    actions = ["close", "reopen", "remove_next_time"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        active = Count("members", filter=Q(members__state=MemberStatus.ACTIVE))
        return super().get_queryset(request).annotate(member_count=active)

    @admin.display(description=_("members"), ordering="member_count")
    def member_count(self, club: Club) -> str:
        url = reverse("admin:games_member_changelist", query={"club__id__exact": club.pk})
        return format_html('<a href="{}">{}</a>', url, vars(club)["member_count"])

    @admin.display(description=_("Next time"))
    def next_time(self, club: Club) -> str:
        return str(Gathering.objects.filter(club=club).first() or "–")

    @admin.display(description=_("Message board"))
    def message_board(self, club: Club) -> str:
        url = reverse("admin:games_message_changelist", query={"member__club": club.pk})
        return format_html('<a href="{}">{}</a>', url, messages_at(None, club.pk).count())

    @admin.display(description=_("Old games"))
    def old_games(self, club: Club) -> int:
        return club.games.exclude(past_import=None).count()

    @admin.display(description=_("Champions"))
    def entered_champions(self, club: Club) -> str:
        champions = club.champions.select_related("member").order_by("year")
        return ", ".join(f"{champion.year} {champion}" for champion in champions) or "–"

    @does(_("The time and its line of text go from the club's page."))
    @admin.action(description=_("Remove the next time"), permissions=["change"])
    def remove_next_time(self, request: HttpRequest, queryset: QuerySet[Club]) -> None:
        def change(club: Club) -> None:
            with locked_club(club.pk):
                if not Gathering.objects.filter(club=club).delete()[0]:
                    raise Skip(_("No next time is set."))

        change_each(self, request, queryset, change, _("Next times removed"))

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
