from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Season


class SeasonForm(forms.ModelForm[Season]):
    class Meta:
        help_texts = {
            "name": gettext_lazy(
                "A new season starts now, and ends the running one, whose lists can still be seen."
            )
        }

    def clean_name(self) -> str:
        """Or the form, sent twice, would start the season over."""
        name: str = self.cleaned_data["name"]
        if "name" in self.changed_data and Season.objects.filter(name=name).exists():
            raise forms.ValidationError(_("There is already a season with that name."))
        return name


@admin.register(Season)
class SeasonAdmin(admin.ModelAdmin[Season]):
    form = SeasonForm
    list_display = ["name", "started_at"]

    def has_delete_permission(self, request: HttpRequest, obj: Season | None = None) -> bool:
        return False
