"""A passkey is made and used, with Chromium's stand-in for a phone's lock."""

from playwright.sync_api import expect

from tests.factories import PASSWORD

from .scenes import account

PHONE_LOCK = {
    "protocol": "ctap2",
    "transport": "internal",
    **dict.fromkeys(["hasResidentKey", "hasUserVerification", "isUserVerified"], True),
}


def sign_in_with_password(me, site):
    me.page.goto(f"{site}/accounts/login/?next=/accounts/passkeys/")
    me("[name=login]").fill("Anna")
    me("[name=password]").fill(PASSWORD)
    me.button("Sign in").click()
    expect(me("h1")).to_have_text("Passkeys")


def confirm_password(me, heading):
    expect(me("h1")).to_have_text("Is it you?")
    me("[name=password]").fill(PASSWORD)
    me("[name=password]").press("Enter")
    expect(me("h1")).to_have_text(heading)
    me.page.wait_for_load_state()


def test_a_passkey_signs_in_and_the_password_still_does(visit, server):
    account("Anna")
    me, site = visit("/accounts/login/"), server.url.replace("127.0.0.1", "localhost")
    expect(me("#passkey_login")).to_be_hidden()  # an address can have no passkey
    devtools = me.page.context.new_cdp_session(me.page)
    devtools.send("WebAuthn.enable")
    devtools.send("WebAuthn.addVirtualAuthenticator", {"options": PHONE_LOCK})

    def sign_out():
        me.page.context.clear_cookies()
        me.page.goto(f"{site}/accounts/login/?next=/my-tables/")

    sign_in_with_password(me, site)
    me.link("Add a passkey").press("Enter")
    confirm_password(me, "Add a passkey")
    me.shoot("passkey-add")
    me.button("Make the passkey").click()
    expect(me("#passkeys li")).to_contain_text("Linux")
    me.shoot("passkey-list")

    sign_out()
    me.shoot("passkey-login")
    me.button("Sign in with a passkey").click()
    expect(me("h1")).to_have_text("My tables")
    expect(me("#me")).to_contain_text("Anna")

    sign_out()
    sign_in_with_password(me, site)
    me.link("Remove").press("Enter")
    confirm_password(me, "Remove the passkey?")
    me("#remove-passkey").press("Enter")
    expect(me("#notices")).to_have_text("The passkey has been removed.")
    sign_out()
    me.button("Sign in with a passkey").click()
    expect(me("#notices")).to_contain_text("That passkey did not work")
