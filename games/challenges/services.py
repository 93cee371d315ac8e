"""Making a challenge, taking one up, and sending one back."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import User
from games.common.errors import ActionError
from games.models import Challenge, ChallengeTry, Table
from games.tables import create, dealing, history, joining
from games.tables.access import require_seat
from games.tables.create import TableSetup
from games.tables.kinds import kind_of
from games.tables.locking import locked_table

from . import rounds
from .kinds import ChallengeKind, ReturnKind


@transaction.atomic
def challenge_from(table_id: int, player: User | None, number: int) -> Challenge:
    """Return the challenge of one finished round, which is made the first time only."""
    table = Table.objects.select_for_update().get(pk=table_id)
    sender, _seat = require_seat(table, player)
    is_offered = table.against_computers and kind_of(table).is_whole_game
    if not (is_offered and 1 <= number <= history.shown_rounds(table)):
        raise ActionError(_("A challenge is made from a finished round against the computer."))
    if challenge := table.challenges.filter(round=number).first():
        return challenge
    limits.TABLES.hit(sender.pk)
    levels = [seat.level for seat in table.seating]
    challenge = Challenge(sender=sender, table=table, round=number, levels=levels)
    rounds.fill_in(challenge, table)
    challenge.save()
    return challenge


@transaction.atomic
def take_up(challenge: Challenge, player: User) -> Table:
    """Return the player's table, which is dealt the first time only."""
    User.objects.select_for_update(no_key=True).get(pk=player.pk)  # against a double tap
    if attempt := challenge.tries.filter(user=player).first():
        return attempt.table
    if player == challenge.sender:
        raise ActionError(_("This is your own challenge."))
    with locked_table(_seat_as_in(challenge, player, kind=ChallengeKind.name).pk) as table:
        dealing.open_round(table, rounds.read(challenge.record)[0])
        challenge.tries.create(user=player, table=table)
    return table


@transaction.atomic
def send_back(attempt: ChallengeTry, ticket: str = "", randomness: str = "") -> Table:
    """Deal a new round against the same computers, unless one to be sent back is going on."""
    player, challenge = attempt.user, attempt.challenge
    User.objects.select_for_update(no_key=True).get(pk=player.pk)
    unplayed = player.challenges.filter(recipient=challenge.sender, record="").first()
    if unplayed and unplayed.table:
        return unplayed.table
    seed = dealing.seed_for_ticket(ticket)
    with locked_table(
        _seat_as_in(challenge, player, kind=ReturnKind.name, next_seed=seed).pk
    ) as table:
        player.challenges.create(recipient=challenge.sender, table=table, levels=challenge.levels)
        dealing.set_randomness(table.seat_of(player.pk), randomness)
        dealing.deal_round(table)
    return table


def _seat_as_in(challenge: Challenge, player: User, **fields: str) -> Table:
    """Create a waiting table with the challenge's rules and computers."""
    limits.TABLES.hit(player.pk)
    rules = rounds.read(challenge.record)[1][0].game.rules
    setup = TableSetup(rules, len(challenge.levels), spectators=False)
    with locked_table(create.create_table(player, setup, challenge.seat, **fields).pk) as table:
        for seat, level in zip(table.seating, challenge.levels, strict=True):
            if level:
                joining.seat_computer(table, seat, level)
    return table
