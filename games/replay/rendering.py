"""One position of a finished round, on the real table."""

from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import coach, rummy
from games.models import Review
from games.rummy.record import Record, Replay
from games.rummy.scoring import laid_points
from games.services.scenes import Chair

from . import board, cards
from .choice import Choice, shown_on_cards
from .controls import melds_of
from .markup import fill, joined
from .players import Players, players_of
from .sentences import command, last_turns, told, why


class Place(NamedTuple):
    """A position's address."""

    round: int  # from 1
    at: int  # the number of moves made
    seat: int  # whose eyes; 0 shows every hand

    def __str__(self) -> str:
        return f"?round={self.round}&at={self.at}&as={self.seat}"


class Note(NamedTuple):
    """Something that the coach points out."""

    place: Place
    is_mistake: bool
    move: rummy.Move
    command: SafeString
    points: int
    reason: SafeString


def chairs_of(record: Record, levels: list[str]) -> tuple[Chair, ...]:
    return tuple(
        Chair(number, 0, name or _("Player %(number)d") % {"number": number}, level, connected=True)
        for number, (name, level) in enumerate(zip(record.names, levels, strict=True), start=1)
    )


def notes_of(review: Review, played: Replay, players: Players) -> list[Note]:
    places = {
        position.next_move.line: (Place(number, at, review.seat), position.game)
        for number, positions in enumerate(played.rounds, start=1)
        for at, position in enumerate(positions)
        if position.next_move
    }
    summary = coach.summarise(map(coach.Verdict.load, review.verdicts))
    notes = []
    for finding in (*summary.mistakes, *filter(None, [summary.best])):
        place, game = places[finding.line]
        doing = command(rummy.seat_view(game, review.seat), finding.move)
        is_mistake = finding is not summary.best
        notes.append(
            Note(
                place, is_mistake, finding.move, doing, finding.points, why(finding.reason, players)
            )
        )
    return notes


def position(
    played: Replay, chairs: tuple[Chair, ...], place: Place, below: int, note: Note | None
) -> dict[str, Any]:
    """`below` is the seat whose hand lies where a player's own does."""
    game, upcoming = played.rounds[place.round - 1][place.at]
    view, players = rummy.seat_view(game, below), players_of(chairs)
    choice = shown_on_cards(view, note.move) if note else Choice()
    laid = laid_points(view.rules, view.melds, view.seats)
    is_open = not place.seat or game.round_over
    if note:
        assert upcoming is not None
        sentence = (
            _("Better: %(better)s. Played: %(played)s.")
            if note.is_mistake
            else _("Best move of the game: %(better)s.")
        )
        prompt = joined(
            [fill(sentence, better=note.command, played=command(view, upcoming.move)), note.reason],
            " ",
        )
    elif game.history:
        prompt = told(players[game.history[-1].seat - 1], game.history[-1:])
    else:
        prompt = fill(_("The cards are dealt."))
    return {
        "view": view,
        "below": players[below - 1],
        "laid": laid[below - 1],
        "total": view.totals[below - 1],
        "seats": board.clockwise(board.seats(view, chairs, players, laid), below),
        "open_hands": [
            (player, cards.faces(cards.in_hand_order(hand)))
            for player, hand in zip(players, game.hands, strict=True)
            if is_open and player.number != below and hand
        ],
        "melds": board.melds(view.melds, players, melds_of([note.move] if note else [])),
        "pile": board.pile(view.pile, (), choice.depth),
        "lit_stock": bool(note and isinstance(note.move, rummy.Draw)),
        "hand": board.hand(view.hand, view.fresh, frozenset(), choice.cards),
        "prompt": prompt,
        "log": last_turns(game.history, players, view.seats + 3),
    }
