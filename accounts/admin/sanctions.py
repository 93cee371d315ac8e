from django.contrib import admin

from accounts.models import Sanction, User

from .utils import ReadOnlyMixin


class SanctionInline(ReadOnlyMixin, admin.TabularInline[Sanction, User]):
    model = Sanction
    fk_name = "user"
    fields = readonly_fields = ("made_at", "kind", "reason", "until", "former_name", "by")


@admin.register(Sanction)
class SanctionAdmin(ReadOnlyMixin, admin.ModelAdmin[Sanction]):
    list_display = ["made_at", "user", "kind", "reason", "until", "by", "seen"]
    list_filter = ["kind"]
    list_select_related = ["user", "by"]
    search_fields = ["user__name", "former_name", "reason"]
