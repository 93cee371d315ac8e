"""What a player has tapped but not yet played, and the move that a button then means."""

from dataclasses import dataclass, replace
from typing import Protocol
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from games import rummy
from games.bots import Advice
from games.rummy import Add, Card, Cards, Discard, Fault, IllegalMove, Lay, Move, Reason, SeatView
from games.rummy.cards import UnknownCard, parse_card
from games.rummy.judge import check, depth_of, refusal
from games.rummy.legal import calls, payments, readings, take_of
from games.services.refusals import Refused


class Fields(Protocol):
    def getlist(self, key: str, /) -> list[str]: ...


@dataclass(frozen=True, slots=True)
class Choice:
    cards: Cards = ()
    depth: int = 0  # a take that is shown before it is made
    asking: str = ""  # a verb that needs another word from the player
    player: int = 0  # whose scored cards are shown
    hint: Advice | None = None

    def query(self) -> str:
        """Without scripts, a choice lives in the page's address."""
        fields = {
            "card": self.cards,
            "pick": self.depth,
            "asking": self.asking,
            "show": self.player,
        }
        return urlencode({name: value for name, value in fields.items() if value}, doseq=True)


def field(fields: Fields, name: str) -> str:
    return (fields.getlist(name) or [""])[-1]


def number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


def ticked(fields: Fields) -> Cards:
    try:
        return tuple(map(parse_card, fields.getlist("card")))
    except UnknownCard as word:
        raise rummy.Unreadable(Fault.UNKNOWN_CARD, text=str(word)) from None


def read_choice(fields: Fields, view: SeatView) -> Choice:
    """As much of a choice as still holds."""
    left, cards = [str(card) for card in view.hand], []
    for name in fields.getlist("card"):
        if name in left:
            left.remove(name)
            cards.append(parse_card(name))
    depth, player = number(field(fields, "pick")) or 0, number(field(fields, "show")) or 0
    return Choice(
        tuple(cards),
        depth if depth and depth in rummy.takeable(view) else 0,
        field(fields, "asking")[:10],
        player if player <= view.seats else 0,
    )


def first_choice(view: SeatView) -> Choice:
    """After a take, the owed card is selected, with its meld if there is only one."""
    if not (view.on_turn and view.owed):
        return Choice()
    ways = sorted(payments(view), key=lambda way: len(way.cards))
    cards = tuple(card.held for card in ways[-1].cards)
    # A run of four can also be laid as a run of three, which is no other way to speak of.
    if all(set(way.cards) <= set(ways[-1].cards) for way in ways):
        return Choice(cards)
    return Choice(tuple(view.owed) if len(view.owed) == 1 else ())


def shown_on_cards(view: SeatView, move: Move) -> Choice:
    cards: tuple[Card, ...] = (move.card,) if isinstance(move, Discard) else ()
    if isinstance(move, Lay | Add):
        cards = tuple(card.held for card in move.cards)
    return Choice(cards, depth_of(view.pile, move) if isinstance(move, rummy.Take) else 0)


def choice_for(view: SeatView, advice: Advice) -> Choice:
    return replace(shown_on_cards(view, advice.move), hint=advice)


def meanings(view: SeatView, verb: str, cards: Cards) -> list[Move]:
    """The legal moves that `verb` can mean for these cards."""
    return [move for move in _candidates(view, verb, cards) if not refusal(view, move)]


def interpret(view: SeatView, fields: Fields) -> Move | Choice:
    """The move that a submitted form means, or the question that it raises."""
    if text := field(fields, "move"):
        return rummy.parse_move(text)
    cards, verb = ticked(fields), field(fields, "verb")
    if fields.getlist("pick"):
        depth = number(field(fields, "pick")) or 0
        if not 1 <= depth <= len(view.pile):
            raise IllegalMove(Reason.PILE_EMPTY)
        check(view, take_of(view, depth))
        return Choice(cards, depth)
    moves = meanings(view, verb, cards)
    if not moves:
        raise _why_no_move(view, verb, cards)
    if len(moves) > 1 or (verb == "discard" and meanings(view, "add", cards)):
        return Choice(cards, asking=verb)
    return moves[0]


def _candidates(view: SeatView, verb: str, cards: Cards) -> list[Move]:
    match verb.split():
        case ["meld"]:
            return [*readings(view, cards)]
        case ["discard"] if len(cards) == 1:
            return [Discard(cards[0])]
        case ["rummy"]:
            return [*calls(view)]
        case ["add", meld] if calls(view):
            return [call for call in calls(view) if str(call.meld) == meld]
        case ["add", meld] if cards and number(meld):
            return [*readings(view, cards, int(meld))]
        case ["add"] if cards:
            numbers = range(1, len(view.melds) + 1)
            return [move for meld in numbers for move in readings(view, cards, meld)]
    return []


def _why_no_move(view: SeatView, verb: str, cards: Cards) -> Exception:
    word = verb.partition(" ")[0]
    if word not in ("meld", "add", "discard", "rummy"):
        return rummy.Unreadable(Fault.UNKNOWN_MOVE, text=verb)
    if word == "rummy":
        return IllegalMove(Reason.NOTHING_TO_CALL)
    for move in _candidates(view, verb, cards) or [Lay(())]:
        illegal = refusal(view, move)
        if illegal and (move != Lay(()) or illegal.reason is not Reason.TOO_FEW_CARDS):
            return illegal
    if word == "discard":
        return Refused(_("Choose exactly one card to discard."))
    return Refused(_("First choose the cards in your hand."))
