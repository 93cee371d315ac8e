"""Clubs for tests."""

from datetime import timedelta

from django.utils import timezone

from games import rummy
from games.clubs import members, message_board, playing, services
from games.evenings import services as evenings
from games.gatherings import services as gatherings
from games.models import Gathering
from games.rummy.record import read_record
from games.scoresheet.services import write_round
from games.tables import dealing
from games.tables.locking import locked_table
from tests.factories import client_of, fresh, guest, make
from tests.pages import post
from tests.positions import LAST_TURN

NAMES = "Bo Cilla David Eva Folke Greta Hasse Ingrid Jonas Karin Lasse Märta Nils".split()
STUCK = ["5S", "KS", "QS JD"]


def club_of(founder, *others, name="Söndagsbordet", rules="swedish"):
    """Its members, the organiser first. A name in place of a user is one who never goes online."""
    club = services.create_club(founder, name, rummy.parse_rules(rules))
    organiser = club.members.get()
    for other in others:
        if isinstance(other, str):
            members.add_offline(organiser, other)
        else:
            members.join(club.pk, other)
    return list(club.members.order_by("pk"))


def guests(count):
    return [guest(NAMES[n] if n < len(NAMES) else f"Spelare {n}") for n in range(count)]


def on_paper(totals):
    """A whole game with real cards, in one round. `totals` has each member's."""
    sheet = playing.start_sheet(next(iter(totals)), [member.pk for member in totals])
    write_round(sheet.code, 1, list(totals.values()))
    return sheet.club.games.get(sheet=sheet)


def evening_of(organiser, players, *, seated=True, **choices):
    evening = evenings.create_evening(organiser, **{"name": "Julcupen", "deals": 1, **choices})
    evenings.check_in(organiser, evening.pk, [member.pk for member in players])
    if seated:
        evenings.seat_round(organiser, evening.pk, 1)
    evening.refresh_from_db()
    return evening


def write_down(game):
    """Every deal at a table with real cards. The first seat wins, and the last one loses."""
    for number in range(1, game.sheet.deals + 1):
        write_round(game.sheet.code, number, [90 - 25 * n for n in range(len(game.seating))])


def deal_last_turn(table, scores=None):
    """Deals a round in which seat 1 goes out at once, and each later seat loses more."""
    hands = [f"Hand {seat}: {STUCK[seat - 2]}" for seat in range(2, len(table.seating) + 1)]
    record = read_record("\n".join(["Rules: swedish", "Round 1", *hands, *LAST_TURN[:2]]))
    with locked_table(table.pk) as table:
        game = rummy.Game(table.game.rules, scores) if scores else table.game
        table.rounds.filter(number__gt=len(game.results)).delete()
        table.hold(rummy.Game(game.rules, game.opening_scores, game.results))
        dealing.open_round(table, record.rounds[0].deal)
    return fresh(table)


def play_last_turn(table):
    return make(deal_last_turn(table), *LAST_TURN[2:])


def gathering_of(organiser, start=None, **choices):
    """Unless it has a `start`, it is in three days."""
    start = start or timezone.localtime().replace(second=0, microsecond=0) + timedelta(days=3)
    gatherings.arrange(organiser, gatherings.GatheringPlan(start, **choices))
    return Gathering.objects.get(club=organiser.club)


def play_online(*members, computer=False, ends=True):
    """The first wins, and the last one loses."""
    for member in members:
        table = playing.play_now(member, is_another=True)
    client = client_of(members[-1].user)
    if computer:
        post(client, table, "computer", level="easy", empty=8 - len(members))
    post(client, table, "start")
    for member in members:
        client_of(member.user).get(table.get_absolute_url())  # which shows them the deal
    return win_at_once(table) if ends else fresh(table)


def busy_club(organiser):
    """With a season, a result, a message, a next time, and an evening in its first round."""
    everyone = club_of(organiser, *guests(3))
    services.start_season(everyone[0], "Hösten")
    on_paper({everyone[0]: 510, everyone[1]: 200})
    message_board.post(everyone[1], "Vem tar med bullar?")
    gathering_of(everyone[0], is_weekly=True)
    evening_of(everyone[0], everyone)
    return everyone[0].club


def win_at_once(table):
    """Seat 1 wins a game that has just been dealt, and each later seat loses more."""
    with locked_table(table.pk) as table:
        scores = (table.game.rules.target - 5,) + (0,) * (len(table.seating) - 1)
        table.hold(rummy.Game(table.game.rules, scores))
    return play_last_turn(table)
