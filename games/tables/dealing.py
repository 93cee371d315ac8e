"""Shuffling and dealing. docs/fair-deals.md describes the seed and the players' randomness."""

import re
import secrets

from django.utils.crypto import salted_hmac

from games import rummy
from games.models import Round, Seat, Status, Table
from games.models.tokens import new_seed
from games.rummy import scoring
from games.rummy.shuffle import Proof, digest, next_deal
from games.rummy.snapshot import dump_deal

from . import events, results
from .kinds import kind_of

_RANDOMNESS = re.compile("[0-9a-f]{8,64}")


def new_ticket() -> tuple[str, str]:
    """For a page that deals before there is a table: a ticket, and the digest of its seed."""
    ticket = secrets.token_hex(16)
    return ticket, digest(_seed_of(ticket))


def seed_for_ticket(ticket: str) -> str:
    return unused_seed(_seed_of(ticket)) if ticket else new_seed()


def unused_seed(seed: str) -> str:
    """This seed, or a new one if it has been used: its cards would be known."""
    return new_seed() if Round.objects.filter(seed=seed).exclude(seed="").exists() else seed


def set_randomness(seat: Seat | None, randomness: str) -> None:
    if seat and _RANDOMNESS.fullmatch(randomness):
        seat.randomness = randomness
        seat.save(update_fields=["randomness"])


def deal_round(table: Table) -> None:
    if table.status == Status.WAITING:
        table.rated &= table.count_sides(table.people) > 1
        _note_who_sees_the_deal(table)
        _note_who_plays_for_a_rating(table)
        table.gives_awards &= not table.is_friendly
        if head_starts := kind_of(table).head_starts(table):
            rules = table.game.rules
            table.hold(rummy.Game(rules, scoring.averaged(rules, head_starts)))
        kind_of(table).begin(table)
    proof = Proof.of(table.next_seed, tuple(seat.randomness for seat in table.seating))
    table.next_seed = new_seed()
    open_round(table, next_deal(table.game, proof), proof)


def open_round(table: Table, cards: rummy.Deal, proof: Proof | None = None) -> None:
    table.rounds.create(
        number=len(table.game.results) + 1,
        cards=dump_deal(cards),
        seed=proof.seed if proof else "",
        randomness=list(proof.randomness) if proof else [],
    )
    table.status = Status.PLAYING
    table.advance(rummy.open_round(table.game, cards))
    for seat in table.seating:
        seat.ready, seat.randomness = False, ""
    table.seats.update(ready=False, randomness="")
    results.drop_last_round_proposal(table)
    events.announce(events.round_dealt, table)
    if table.game.round_over:
        results.end_round(table)


def _note_who_sees_the_deal(table: Table) -> None:
    """An open socket is sent the deal at once. Any other page has yet to fetch it."""
    on_sockets = set(table.connections.filter(polled_at=None).values_list("user", flat=True))
    for seat in () if table.against_computers else table.people:
        seat.saw_deal = seat.user_id in on_sockets
        seat.save(update_fields=["saw_deal"])


def _note_who_plays_for_a_rating(table: Table) -> None:
    """The levels' ratings are from games of two, so no other game counts."""
    kind = kind_of(table)
    is_a_duel = table.against_computers and len(table.seating) == 2 and not table.deals
    for seat in (
        table.people if is_a_duel and kind.is_whole_game and kind.rates_against_computers else ()
    ):
        seat.plays_for_rating = True
        seat.save(update_fields=["plays_for_rating"])


def _seed_of(ticket: str) -> str:
    return salted_hmac("deal", ticket.encode(errors="replace"), algorithm="sha256").hexdigest()
