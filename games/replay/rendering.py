"""One position of a finished round, on the real table."""

from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import coach, rummy
from games.board import regions
from games.board.controls import melds_of
from games.board.players import Players, players_of
from games.board.selection import Selection, selection_for_move
from games.board.sentences import command, describe_reason, describe_turn, last_turns
from games.common import cards
from games.common.markup import fill, joined
from games.models import Review
from games.rummy.record import Record, Replay
from games.rummy.scoring import laid_points
from games.tables.state import SeatState


class Cursor(NamedTuple):
    """A position's address."""

    round: int  # from 1
    at: int  # the number of moves made
    seat: int  # whose eyes; 0 shows every hand

    def __str__(self) -> str:
        return f"?round={self.round}&at={self.at}&as={self.seat}"


class CoachNote(NamedTuple):
    """Something that the coach points out."""

    cursor: Cursor
    is_mistake: bool
    move: rummy.Move
    command: SafeString
    points: int
    reason: SafeString


def seat_states(record: Record, levels: list[str]) -> tuple[SeatState, ...]:
    return tuple(
        SeatState(
            number, 0, name or _("Player %(number)d") % {"number": number}, level, connected=True
        )
        for number, (name, level) in enumerate(zip(record.names, levels, strict=True), start=1)
    )


def coach_notes(review: Review, played: Replay, players: Players) -> list[CoachNote]:
    cursors = {
        position.next_move.line: (Cursor(number, at, review.seat), position.game)
        for number, positions in enumerate(played.rounds, start=1)
        for at, position in enumerate(positions)
        if position.next_move
    }
    summary = coach.summarise(map(coach.Verdict.load, review.verdicts))
    notes = []
    for finding in (*summary.mistakes, *filter(None, [summary.best])):
        cursor, game = cursors[finding.line]
        doing = command(rummy.seat_view(game, review.seat), finding.move)
        is_mistake = finding is not summary.best
        notes.append(
            CoachNote(
                cursor,
                is_mistake,
                finding.move,
                doing,
                finding.points,
                describe_reason(finding.reason, players),
            )
        )
    return notes


def position(
    played: Replay, seats: tuple[SeatState, ...], cursor: Cursor, below: int, note: CoachNote | None
) -> dict[str, Any]:
    """`below` is the seat whose hand lies where a player's own does."""
    game, upcoming = played.rounds[cursor.round - 1][cursor.at]
    view, players = rummy.seat_view(game, below), players_of(seats)
    selection = selection_for_move(view, note.move) if note else Selection()
    laid = laid_points(view.rules, view.melds, view.seats)
    is_open = not cursor.seat or game.round_over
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
        prompt = describe_turn(players[game.history[-1].seat - 1], game.history[-1:])
    else:
        prompt = fill(_("The cards are dealt."))
    return {
        "view": view,
        "below": players[below - 1],
        "laid": laid[below - 1],
        "total": view.totals[below - 1],
        "seats": regions.clockwise(regions.seats(view, seats, players, laid), below),
        "open_hands": [
            (player, cards.faces(cards.in_hand_order(hand)))
            for player, hand in zip(players, game.hands, strict=True)
            if is_open and player.number != below and hand
        ],
        "melds": regions.melds(view.melds, players, melds_of([note.move] if note else [])),
        "pile": regions.pile(view.pile, (), selection.depth),
        "lit_stock": bool(note and isinstance(note.move, rummy.Draw)),
        "hand": regions.hand(view.hand, view.fresh, frozenset(), selection.cards),
        "prompt": prompt,
        "log": last_turns(game.history, players, view.seats + 3),
    }
