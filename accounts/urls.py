from allauth.mfa.webauthn import views as passkeys
from django.urls import path, re_path, reverse_lazy

from . import browser_views, guest_views, views

remove_passkey = passkeys.RemoveWebAuthnView.as_view(success_url=reverse_lazy("mfa_index"))

urlpatterns = [
    path("", views.overview, name="account"),
    path("name/", views.name, name="guest-name"),
    path("guests/<int:guest_id>/switch/", guest_views.switch, name="switch-guest"),
    path("guests/<int:guest_id>/merge/", guest_views.merge, name="merge-guest"),
    path("this-is-me/", browser_views.this_is_me, name="this-is-me"),
    path("this-is-me/new/", browser_views.make_code, name="make-code"),
    path("this-is-me/watch/", browser_views.watch_code, name="watch-code"),
    path("code/", browser_views.use_code, name="use-code"),
    path("browsers/<int:browser_id>/sign-out/", browser_views.sign_out, name="sign-out-browser"),
    # Of allauth's routes for second factors, those that passkeys need, under allauth's names.
    path("passkeys/", passkeys.list_webauthn, name="mfa_index"),
    path("passkeys/add/", passkeys.add_webauthn, name="mfa_add_webauthn"),
    path("passkeys/<int:pk>/remove/", remove_passkey, name="mfa_remove_webauthn"),
    path("passkeys/login/", passkeys.login_webauthn, name="mfa_login_webauthn"),
    path("looks/", views.preferences, name="preferences"),
    path("language/", views.language, name="language"),
    path("relation/", views.relation, name="relation"),
    # In the place of allauth's `account_email_verification_sent`, and of its next one.
    path("confirm-email/", views.confirm_address, name="confirm-address"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        views.ConfirmEmailView.as_view(),
        name="confirm-link",
    ),
    path("barred/", views.still_barred, name="still-barred"),
    path("turn-mail/", views.turn_mail, name="turn-mail"),
    path("stop-mail/<str:token>/", views.stop_mail, name="stop-mail"),
    path("export/", views.export, name="export"),
    path("erase/", views.erase, name="erase"),
]
