from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from . import signals
from .models import User


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    list_display = ["__str__", "email", "is_guest", "banned", "date_joined", "last_seen"]
    list_filter = ["is_guest", "banned", "is_staff"]
    search_fields = ["username", "name", "email"]
    fields = ["name", "email", "is_guest", "banned", "ban_reason", "is_staff", "groups"]
    readonly_fields = ["name", "email", "is_guest"]
    actions = ["ban", "lift_ban"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        signals.access_changed.send(User, user=obj)

    @admin.action(description=_("Ban"), permissions=["change"])
    def ban(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset.exclude(is_superuser=True):
            user.banned = True
            self.save_model(request, user, None, True)

    @admin.action(description=_("Lift the ban"), permissions=["change"])
    def lift_ban(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        queryset.update(banned=False, ban_reason="")
