"""The admin, with its pages grouped by job and not by the app that holds their model."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.forms import AdminLoginForm

SECTIONS = {
    "inbox": (_("From the players"), ["Report", "Feedback"]),
    "people": (_("People"), ["User", "Sanction", "EmailAddress", "Group"]),
    "games": (_("Games"), ["Table", "Message"]),
    "clubs": (_("Clubs"), ["Club", "Member"]),
    "results": (_("Results"), ["Standing", "Award", "DailyEntry", "Season"]),
    "site": (_("The site"), ["Site"]),
}


class AdminSite(admin.AdminSite):
    site_header = site_title = "Spelbordet"
    index_title = _("The beta at a glance")
    login_form = AdminLoginForm

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        pages = {page["object_name"]: page for app in apps for page in app["models"]}
        for page in pages.values():
            page["name"] = getattr(self.get_model_admin(page["model"]), "title", page["name"])
        if app_label:
            return apps
        return [
            {"name": name, "app_label": key, "app_url": shown[0]["admin_url"], "models": shown}
            for key, (name, models) in SECTIONS.items()
            if (shown := [pages[model] for model in models if model in pages])
        ]
