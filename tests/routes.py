"""Every route that the site has, so that a new one cannot escape the tests of all."""

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.mfa.models import Authenticator
from django.urls import URLResolver, get_resolver, resolve, reverse
from django.utils import timezone

from accounts import mail, moderation
from games.challenges import services as challenges
from games.evenings.access import screen_key
from games.models import Message, Sheet, Study
from tests import clubs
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
    """Each route of one table, as name and URL."""
    for name in filter(is_table_route, (pattern.name for pattern in patterns())):
        yield name, reverse(name, args=[table.code])


def club_routes(club):
    """Each route of a `clubs.busy_club`, as name and URL."""
    evening, game = club.evenings.get(), club.games.filter(table__isnull=False).last()
    member = club.members.filter(user__is_guest=True).first()
    values = {
        "code": club.code,
        "evening_id": evening.pk,
        "game_id": game.pk,
        "member_id": member.pk,
        "season_id": club.seasons.get().pk,
        "gathering_id": club.gathering.pk,
        "message_id": Message.objects.filter(member__club=club).last().pk,
        "year": timezone.localdate().year,
        "number": evening.round + 1,
    }
    own = {
        "club-place": {"key": member.key},
        "evening-screen": {"key": screen_key(evening)},
        "club-of-table": {"code": game.table.code},
        "evening-of-table": {"code": game.table.code},
        "club-play-from-table": {"code": game.table.code},
    }
    yield "keep-sheet", reverse("keep-sheet", args=[club.sheets.first().code])
    for pattern in [
        *patterns(get_resolver("games.clubs.urls")),
        *patterns(get_resolver("games.evenings.urls")),
        *patterns(get_resolver("games.past.urls")),
        *patterns(get_resolver("games.gatherings.urls")),
        *patterns(get_resolver("games.chronicle.urls")),
    ]:
        ((_format, names),) = get_resolver().reverse_dict[pattern.name][0]
        known = values | own.get(pattern.name, {})
        yield pattern.name, reverse(pattern.name, kwargs={name: known[name] for name in names})


def site_routes(member=None):
    """The other routes, with keys that exist. /healthz is left out, as it needs a ticker."""
    user = account("Bystander")
    address = EmailAddress.objects.create(user=user, email=user.email)
    sheet = Sheet.objects.create(names=["A", "B"], rules_text="swedish")
    study = Study.objects.create(text="Round 1\nHand 1: 2C\nHand 2: 3C\nStock: 4C 5C")
    table = won_against(user, ["easy"])
    challenge = challenges.challenge_from(table.pk, user, 1)
    attempt = challenges.take_up(challenge, member or account("Rival")).challenge_try
    passkey = Authenticator.objects.create(user=member or user, type="webauthn", data={"name": ""})
    arguments = {
        "sheet": [sheet.code],
        "offer-sheet": [sheet.code],
        "sign-out-browser": [1],
        "notice-table": [table.pk],
        "mfa_remove_webauthn": [passkey.pk],
        "study": [study.code],
        "challenge": [challenge.code],
        "challenge-try": [challenge.code, attempt.pk],
        "challenge-of-table": [table.code],
        "new-challenge": [table.code],
        "puzzle": [1],
        "puzzle-action": [1, "answer"],
        "mistake": [table.code, 1, 1],
        "mistake-action": [table.code, 1, 1, "answer"],
        "study-mistake": [study.code, 1, 1],
        "study-mistake-action": [study.code, 1, 1, "answer"],
        "habit": [table.code, 1, "no-takes", 1],
        "habit-action": [table.code, 1, "no-takes", 1, "answer"],
        "study-habit": [study.code, 1, "no-takes", 1],
        "study-habit-action": [study.code, 1, "no-takes", 1, "answer"],
        "switch-guest": [user.pk],
        "merge-guest": [user.pk],
        "profile": [user.name],
        "first-admin": [
            "a.1xjOtG.LejFfHHzLLMoENjMUi4G"
        ],  # a real one would change the visitor's role
        "stop-mail": [mail.stop_signer.sign(str(user.pk))],
        "account_confirm_email": [EmailConfirmationHMAC(address).key],
        "confirm-link": [EmailConfirmationHMAC(address).key],
        "account_reset_password_from_key": [*resolve(moderation.reset_path(user)).kwargs.values()],
    }
    of_a_club = dict(club_routes(clubs.busy_club(member or user)))
    for pattern in patterns():
        if pattern.name in of_a_club:
            yield pattern.name, of_a_club[pattern.name]
        elif not is_table_route(pattern.name) and pattern.name != "healthz":
            yield pattern.name, reverse(pattern.name, args=arguments.get(pattern.name, ()))
