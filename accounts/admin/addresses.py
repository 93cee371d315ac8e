"""Correcting a player's email address. This takes the place of allauth's page."""

from typing import Any

from allauth.account import admin as allauth_admin
from allauth.account.models import EmailAddress
from allauth.mfa import admin as mfa_admin
from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import addresses, bans


class AddressForm(forms.ModelForm[EmailAddress]):
    class Meta:
        help_texts = {"email": _("It becomes the account's only address, and signs in.")}

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        is_new = email != self.instance.email
        if is_new and (addresses.is_taken(email, self.instance.user) or bans.is_kept_out(email)):
            raise forms.ValidationError(
                _("The address belongs to another player, or is kept out by a ban.")
            )
        return email


admin.site.unregister(EmailAddress)
admin.site.unregister(mfa_admin.Authenticator)  # a passkey is for its owner alone


@admin.register(EmailAddress)
class EmailAddressAdmin(allauth_admin.EmailAddressAdmin):  # type: ignore[misc]
    form = AddressForm
    fields = ["user", "email", "verified"]
    readonly_fields = ["user"]
    actions = None  # Users has "Confirm the email address"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: EmailAddress, form: Any, change: bool) -> None:
        address = addresses.set_address(obj.user, obj.email)
        address.verified, obj.pk = obj.verified, address.pk
        address.save(update_fields=["verified"])
