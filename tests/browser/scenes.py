"""Pages that between them show every kind of submit button. Each scene sets its own site up."""

from datetime import date
from functools import cache
from typing import NamedTuple

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.contrib.auth.hashers import make_password
from django.urls import reverse

from accounts import moderation, pairing, relations
from accounts.models import Bond, Measure, PairingCode, User
from games import rummy
from games.challenges import services as challenges
from games.clubs import members, message_board, places, playing
from games.evenings import services as evenings
from games.lobby import saved_rules
from games.models import Clock, ComputerResult, Sheet
from games.past import seasons
from games.puzzles.book import all_puzzles
from games.tables import create, hosting, joining, latecomers, seats, votes
from games.tables.create import TableSetup
from tests import clubs, factories
from tests.factories import guest, make, open_connection, table_at, won_against
from tests.past import bring_in
from tests.positions import DIG, LAST_TURN, MID_GAME, TWO_ROUNDS

TYPED = {
    "name": "Örjan",
    "username": "Örjan",
    "login": "Anna",
    "email": "ny@example.org",
    "club": "Söndagsbordet",
    "season": "Våren",
    "text": "Hej!",
    "games": "2023-12-25 Anna 510, Örjan 20",
    "record": TWO_ROUNDS,
    "name1": "Åsa",
    "name2": "Bo",
    "score1": "85",
    "score2": "-15",
    "reason": "Rude",
}


class Scene(NamedTuple):
    user: User | None
    urls: list[str]
    cookies: dict = {}


def account(name, **more):
    """With a password that the real server can check."""
    user = factories.account(name, **more)
    user.password = _real_hash()
    user.save()
    return user


@cache
def _real_hash():
    return make_password(factories.PASSWORD, hasher="pbkdf2_sha256")


def urls(*things):
    return [thing if isinstance(thing, str) else thing.get_absolute_url() for thing in things]


def waiting(host, *others, seats=4):
    table = create.create_table(host, TableSetup(rummy.Rules(), seats))
    for other in others:
        joining.join(table.pk, other, other.name)
    return table


def code_of(user):
    pairing.make_code(user.browsers.create(key="2" * 64))
    return PairingCode.objects.get(browser__user=user)


def newcomer():
    anna = account("Anna")
    organiser, farmor = clubs.club_of(anna, "Farmor")
    game = table_at([guest("Bo"), anna], *DIG)
    sheet = Sheet.objects.create(names=["A", "B"], rules_text="swedish", is_offered=True)
    address = EmailAddress.objects.create(user=anna, email=anna.email)
    pages = "/ /play/ /learn/ /tables/ /clubs/ /daily/ /score-sheet/ /study/ /feedback/".split()
    return Scene(
        None,
        urls(
            waiting(anna),
            "/accounts/signup/",
            reverse("account_confirm_email", args=[EmailConfirmationHMAC(address).key]),
            "/accounts/login/",
            moderation.reset_path(anna),
            *pages,
            organiser.club,
            reverse("club-place", args=[farmor.key]),
            game,
            f"/accounts/code/?code={code_of(game.seating[0].user)}",
            sheet,
        ),
    )


def puzzle():
    number = next(n for n, one in all_puzzles().items() if one.kind == "dig-or-draw")
    return Scene(guest("Bo"), [f"/puzzles/{number}/", "/puzzles/choose/"])


def laid_twice():
    anna = account("Anna")
    table = table_at([anna, guest("Bo")], *MID_GAME, "1 take 7H", "1 meld 7H 8H 9H")
    return Scene(anna, urls(table))


def between_rounds():
    anna, bo = account("Anna"), guest("Bo")
    table = table_at([anna, bo], "Hand 2: KS", *LAST_TURN)
    table.seats.filter(user=bo).update(ready=True)
    return Scene(anna, urls(table))


def player():
    anna, maja, bo = account("Anna"), account("Maja"), guest("Bo")
    saved_rules.save(anna, rummy.Rules(), "Farmors")
    saved_rules.save(anna, rummy.Rules(), "Mormors")
    moderation.sanction(anna, Measure.WARN, "Be kind", None)
    won, changed = won_against(anna, [maja]), waiting(maja, anna)
    hosting.change_setup(changed.pk, maja, TableSetup(rummy.Rules(), 4, Clock.STEADY))
    left, paused, claimed = (table_at([anna, bo], *MID_GAME) for _ in range(3))
    seats.leave(left.pk, anna)
    for number in (1, 2):
        votes.agree(paused.pk, number, "pause")
    seats.claim(claimed.pk, maja, 2)
    idle = make(table_at([anna, bo], *MID_GAME), "1 draw", "1 discard 2C")
    idle.seats.update(seen_at=idle.created_at.replace(year=2020))
    pages = "/accounts/ /accounts/email/ /accounts/password/change/ /accounts/erase/ /friends/"
    pages += " /accounts/reauthenticate/ /notices/"
    return Scene(
        anna,
        urls(
            *pages.split(),
            *("/players/Maja/", "/lobby/", "/my-tables/"),
            *(host := waiting(anna, maja), f"/t/{host.code}/settings/"),
            *(won, f"/t/{won.code}/replay/?at=0", changed, left, paused, claimed, idle),
            table_at([anna, "easy"], *DIG),
        ),
    )


def unreviewed():
    won_against(anna := account("Anna"), ["easy"])
    return Scene(anna, ["/habits/"])


def kitchen_table():
    anna, bo = account("Anna"), guest("Bo")
    pairs = create.create_table(anna, TableSetup(rummy.Rules(partners=True), 4))
    joining.join(pairs.pk, bo, bo.name)
    lines = ("Hand 1: 7S 2C", "Hand 2: KS", "Laid 2: 4S 5S 6S", "Stock: 3H 4H")
    people = [anna, factories.Companion("Ulla")]
    called = table_at(people, *lines, "1 draw", "1 discard 7S", rules="classic")
    stacked = table_at([anna, bo], *DIG, rules="chansa")
    return Scene(anna, urls("/our-rules/", "/our-rules/set/?preset=chansa", pairs, called, stacked))


def shared_browser():
    bo, gosta = guest("Bo"), guest("Gösta")
    won_against(gosta, ["easy"])
    cookies = {"browser": gosta.browsers.create(key="0" * 64).key}
    won_against(bo, ["easy"])
    bo.browsers.create(key="1" * 64)
    sheet = Sheet.objects.create(names=["A", "B"], rules_text="swedish", keeper=bo)
    pages = ["/accounts/", reverse("merge-guest", args=[gosta.pk]), "/accounts/this-is-me/"]
    return Scene(
        bo, urls(*pages, f"/accounts/code/?code={code_of(guest('Bosse'))}", sheet), cookies
    )


def organiser():
    club = clubs.busy_club(anna := account("Anna"))
    own, bo, cilla, _ = club.members.order_by("pk")
    members.add_offline(own, "Farmor")
    members.remove(own, members.join(club.pk, guest("Nils")).pk)
    members.set_organiser(own, cilla.pk, True)
    places.take_place(club.members.get(pk=bo.pk).key, guest())
    blank = playing.start_sheet(own, [own.pk, cilla.pk])
    theirs = playing.start_sheet(cilla, [bo.pk, cilla.pk])
    for member in (own, cilla):
        table = playing.play_now(member)
        open_connection(member.user_id, table.pk)
    hosting.start_game(table.pk, anna)
    clubs.win_at_once(table)
    club.members.update(called_to=None)
    home, people = club.get_absolute_url(), (own, bo, club.members.get(name="Farmor"))
    pages = [f"{home}{path}" for path in ("", "history/", "settings/", "members/", "sheet/")]
    pages += [f"{home}members/{member.pk}/" for member in people]
    return Scene(anna, urls(*pages, blank, theirs, table, club.evenings.get()))


def past():
    own, _ = clubs.club_of(anna := account("Anna"), "Farmor")
    bring_in(own, "2023-12-24 Anna 510, Farmor 20")
    season = seasons.set_season(own, None, "Julen", date(2023, 12, 1), date(2023, 12, 31))
    seasons.set_champion(own, 1998, "Farmor")
    home = f"{own.club.get_absolute_url()}past/"
    return Scene(anna, urls(home, f"{home}seasons/{season.pk}/", f"{home}champions/"))


def sunday():
    own, bo, cilla = clubs.club_of(anna := account("Anna"), *clubs.guests(2))
    clubs.gathering_of(own, is_weekly=True)
    for member in (bo, cilla):
        message_board.post(member, "Hej!")
    relations.set_relation(anna, cilla.user_id, Bond.MUTE, wanted=True)
    theirs = clubs.play_online(bo, cilla, computer=True, ends=False)
    latecomers.wait_for_next(theirs.pk, anna, is_wanted=True)
    also_theirs = clubs.play_online(bo, cilla, ends=False)
    home, message = own.club.get_absolute_url(), bo.messages.get()
    pages = [home, f"{home}next/", f"{home}messages/{message.pk}/"]
    return Scene(anna, urls(*pages, theirs, also_theirs, playing.play_now(own, is_another=True)))


def challenged():
    anna, bo = account("Anna"), guest("Bo")
    won = won_against(anna, ["easy"])
    ComputerResult.objects.create(seat=won.seating[0], level=2, won=False, before=1300, after=900)
    first, second = (
        challenges.challenge_from(won_against(bo, ["easy"]).pk, bo, 1) for _ in range(2)
    )
    make(challenges.take_up(first, anna), *LAST_TURN[2:])
    return Scene(anna, urls("/", won, f"/t/{won.code}/replay/", first, second, "/challenges/"))


def check_in():
    own, *others = clubs.club_of(anna := account("Anna"), *clubs.guests(5))
    evening = clubs.evening_of(own, others[:4], seated=False)
    evenings.change_evening(own, evening.pk, rounds=2)
    return Scene(anna, urls(evening, f"{evening.get_absolute_url()}settings/"))


def admin():
    root, anna = account("Root", is_staff=True, is_superuser=True), account("Anna")
    pages = [f"accounts/user/{anna.pk}/sanction/", "games/season/add/"]
    return Scene(root, [f"/admin/{page}" for page in pages])


SCENES = [newcomer, puzzle, laid_twice, between_rounds, player, shared_browser]
SCENES += [kitchen_table, organiser, past, sunday, challenged, unreviewed, check_in, admin]
