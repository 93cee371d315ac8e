from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import moderation
from accounts.bans import barring_sanction
from accounts.guests import require_account
from accounts.models import Measure, Sanction, User

from .actions import Skip, change_each, does, skip_protected
from .utils import ReadOnlyMixin, user_link


class SanctionInline(ReadOnlyMixin, admin.TabularInline[Sanction, User]):
    model = Sanction
    fk_name = "user"
    fields = readonly_fields = ("made_at", "kind", "reason", "until", "former_name", "by")


@admin.register(Sanction)
class SanctionAdmin(ReadOnlyMixin, admin.ModelAdmin[Sanction]):
    list_display = ("made_at", "player", "kind", "keeps_out", "reason", "until", "by", "seen")
    list_filter = ["kind"]
    list_select_related = ["user", "by"]
    search_fields = ["user__name", "former_name", "reason"]
    fields = (*list_display, "former_name")
    actions = ["lift"]

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.moderate_user")

    @admin.display(description=_("user"), ordering="user")
    def player(self, sanction: Sanction) -> str:
        return user_link(sanction.user)

    @admin.display(description=_("blocks sign-in"), boolean=True)
    def keeps_out(self, sanction: Sanction) -> bool:
        """Its player, or the address of one who has deleted their account."""
        if sanction.user:
            return barring_sanction(sanction.user) == sanction
        has_ended = sanction.until and sanction.until <= timezone.now()
        return bool(sanction.address_hash) and not has_ended

    @does(_("The player, or a deleted player's address, is let in again. A mute stays."))
    @admin.action(description=_("Lift the ban or suspension"), permissions=["moderate"])
    def lift(self, request: HttpRequest, queryset: QuerySet[Sanction]) -> None:
        def change(sanction: Sanction) -> None:
            if sanction.user:
                skip_protected(request, sanction.user)
            by = require_account(request)
            if not (self.keeps_out(sanction) and moderation.lift_ban(sanction, by)):
                raise Skip(_("These block nobody."))

        change_each(self, request, queryset, change, Measure.LIFT.label)
