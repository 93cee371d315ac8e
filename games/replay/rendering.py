"""One position of a finished round, on the real table."""

from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import rummy
from games.board.layout import Board
from games.board.players import Player, Players
from games.board.sentences import (
    describe_last_move,
    describe_reasons,
    describe_turn,
    move_label,
)
from games.board.turns import split_turns
from games.coach import Hint
from games.common import cards
from games.common.markup import as_name, format_sentence, join_markup
from games.models import Review, Study, Table
from games.rummy.record import Record
from games.tables.state import SeatState

from .playback import Playback
from .reviews import explanation_of, notes_of

MAX_LOG_TURNS = 60  # more than a real round has


class Cursor(NamedTuple):
    """A position in a replay. As a string, it is the query that shows that position."""

    round: int  # from 1
    at: int  # the number of moves made
    seat: int  # whose view is shown; 0 shows every hand

    def __str__(self) -> str:
        return f"?round={self.round}&at={self.at}&as={self.seat}"


class CoachNote(NamedTuple):
    """Something that the coach points out."""

    cursor: Cursor
    is_mistake: bool
    move: rummy.Move
    move_label: SafeString
    points: int  # 0 if it was the game that was at stake
    reason: SafeString


def seat_states(subject: Table | Study, record: Record) -> tuple[SeatState, ...]:
    if isinstance(subject, Table):
        return tuple(
            SeatState(seat.number, seat.user_id, seat.name, seat.level, connected=True)
            for seat in subject.seating
        )
    return tuple(
        SeatState(n, 0, name or _("Player %(number)d") % {"number": n}, 0, connected=True)
        for n, name in enumerate(record.names, start=1)
    )


def coach_notes(review: Review, played: Playback, players: Players) -> list[CoachNote]:
    summary, notes = notes_of(review), []
    for verdict in (*summary.mistakes, *filter(None, [summary.best])):
        cursor, move = (
            Cursor(*played.find(verdict.line), review.seat),
            verdict.better or verdict.move,
        )
        view = rummy.seat_view(played.position(cursor.round, cursor.at).game, review.seat)
        notes.append(
            CoachNote(
                cursor,
                verdict.better is not None,
                move,
                move_label(view, move),
                0 if verdict.at_stake else verdict.points or verdict.gain,
                addressed_to(players[review.seat - 1], explanation_of(review, verdict, players)),
            )
        )
    return notes


def addressed_to(player: Player, words: SafeString) -> SafeString:
    """The coach says "you", so a reader who is not the player is told to whom."""
    if player.is_viewer:
        return words
    return format_sentence(_("To %(name)s: “%(words)s”"), name=as_name(player.name), words=words)


def score_rows(played: Playback, cursor: Cursor) -> list[tuple[int, Cursor, tuple[int, ...]]]:
    """Return each round's number, the position of its deal, and its scores if it has any."""
    results = [*played.scores.results, ()]
    return [
        (recorded.number, Cursor(index + 1, 0, cursor.seat), results[index])
        for index, recorded in enumerate(played.record.rounds)
    ]


def position_context(
    played: Playback,
    seats: tuple[SeatState, ...],
    players: Players,
    cursor: Cursor,
    bottom_seat: int,
    note: CoachNote | None,
    hint: Hint | None,
) -> dict[str, Any]:
    """`bottom_seat` is the seat whose hand lies where a player's own does."""
    game, upcoming = played.position(cursor.round, cursor.at)
    view, turns = rummy.seat_view(game, bottom_seat), split_turns(game.history)
    is_open = not cursor.seat or game.round_over
    shown_move = hint.move if hint else note.move if note else None
    if hint:
        sentence = format_sentence(
            _("The expert's move: %(move)s."), move=move_label(view, hint.move)
        )
        prompt = join_markup([sentence, describe_reasons(hint.reasons, players)], " ")
    elif note:
        assert upcoming is not None
        played_label = move_label(view, upcoming.move)
        last_word = _("Played: %(played)s.") if note.is_mistake else _("The best move of the game.")
        prompt = join_markup([note.reason, format_sentence(last_word, played=played_label)], " ")
    elif game.history:
        prompt = describe_last_move(game.history, players)
    else:
        prompt = format_sentence(_("The cards are dealt."))
    return {
        "view": view,
        "board": Board.picking_out(shown_move, view, seats, players),
        "own": players[bottom_seat - 1],
        "open_hands": [
            (player, cards.pictures(cards.in_hand_order(hand)))
            for player, hand in zip(players, game.hands, strict=True)
            if is_open and player.number != bottom_seat and hand
        ],
        "prompt": prompt,
        "log": [describe_turn(players[turn[0].seat - 1], turn) for turn in turns[-MAX_LOG_TURNS:]],
    }
