"""Every route that the site has, so that a new one cannot escape the tests of all."""

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.urls import URLResolver, get_resolver, resolve, reverse

from accounts import mail, moderation
from games.models import Sheet, Study
from games.scoresheet import keepers
from tests.factories import account, won_against


def patterns(resolver=None):
    """All but the admin's, and the public pages' second addresses."""
    for entry in (resolver or get_resolver()).url_patterns:
        if not isinstance(entry, URLResolver):
            yield entry
        elif entry.app_name not in ("admin", "localized"):
            yield from patterns(entry)


def is_table_route(name):
    return name == "table" or name.startswith("table-")


def table_routes(table):
    """Each route of one table, as name and URL. The private link is that of seat 2."""
    for name in filter(is_table_route, (pattern.name for pattern in patterns())):
        key = [table.seating[1].key] if name == "table-seat" else []
        yield name, reverse(name, args=[table.code, *key])


def site_routes():
    """The other routes, with keys that exist. /healthz is left out, as it needs a ticker."""
    user = account("Bystander")
    address = EmailAddress.objects.create(user=user, email=user.email)
    sheet = Sheet.objects.create(names=["A", "B"], rules_text="swedish")
    study = Study.objects.create(text="Round 1\nHand 1: 2C\nHand 2: 3C\nStock: 4C 5C")
    table = won_against(user, ["easy"])
    arguments = {
        "sheet": [sheet.code],
        "pass-sheet": [sheet.code, keepers.pass_token(sheet)],
        "study": [study.code],
        "puzzle": [1],
        "puzzle-action": [1, "answer"],
        "mistake": [table.code, 1, 1],
        "mistake-action": [table.code, 1, 1, "answer"],
        "study-mistake": [study.code, 1, 1],
        "study-mistake-action": [study.code, 1, 1, "answer"],
        "profile": [user.name],
        "stop-mail": [mail.stop_signer.sign(str(user.pk))],
        "account_confirm_email": [EmailConfirmationHMAC(address).key],
        "account_reset_password_from_key": [*resolve(moderation.reset_path(user)).kwargs.values()],
    }
    for pattern in patterns():
        if not is_table_route(pattern.name) and pattern.name != "healthz":
            yield pattern.name, reverse(pattern.name, args=arguments.get(pattern.name, ()))
