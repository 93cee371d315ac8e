"""The cards that a player has selected, and the move that a button means for them."""

from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from games import rummy
from games.coach import Hint
from games.common.errors import ActionError
from games.common.forms import FormData, get_field, parse_int
from games.rummy import Add, Card, Cards, Discard, Fault, IllegalMove, Lay, Move, Reason, SeatView
from games.rummy.cards import UnknownCard, parse_card
from games.rummy.judge import check, depth_of, refusal
from games.rummy.legal import calls, payments, readings, take_of


@dataclass(frozen=True, slots=True)
class Selection:
    cards: Cards = ()
    depth: int = 0  # a take that is shown before it is made
    asking: str = ""  # the verb that the player is being asked about
    shown_seat: int = 0  # whose scored cards are shown
    hint: Hint | None = None

    @property
    def has_panel(self) -> bool:
        """Whether it replaces the usual prompt and buttons, until it is answered or cancelled."""
        return bool(self.depth or self.asking or self.shown_seat or self.hint)

    def query(self) -> dict[str, Any]:
        """Without JavaScript, the selection is kept in the page's query string."""
        data = {
            "card": self.cards,
            "pick": self.depth,
            "asking": self.asking,
            "show": self.shown_seat,
        }
        return {name: value for name, value in data.items() if value}


NO_SELECTION = Selection()


def _selected_cards(data: FormData) -> Cards:
    try:
        return tuple(map(parse_card, data.getlist("card")))
    except UnknownCard as error:
        raise rummy.Unreadable(Fault.UNKNOWN_CARD, text=str(error)) from None


def _picked_depth(data: FormData, view: SeatView) -> int:
    """Where only the whole pile is taken, a tap on any of its cards means all of them."""
    depth = parse_int(get_field(data, "pick")) or 0
    means_all = view.rules.takes_whole_pile and 1 <= depth <= len(view.pile)
    return len(view.pile) if means_all and depth not in rummy.takeable(view) else depth


def read_selection(data: FormData, view: SeatView) -> Selection:
    """The selection that `data` names, without what is no longer possible."""
    left, cards = [str(card) for card in view.hand], []
    for name in data.getlist("card"):
        if name in left:
            left.remove(name)
            cards.append(parse_card(name))
    depth, shown_seat = _picked_depth(data, view), parse_int(get_field(data, "show")) or 0
    return Selection(
        tuple(cards),
        depth if depth and depth in rummy.takeable(view) else 0,
        get_field(data, "asking")[:10],
        shown_seat if shown_seat <= view.seats else 0,
    )


def default_selection(view: SeatView) -> Selection:
    """After a take, the owed card is selected, with its meld if there is only one."""
    if not (view.on_turn and view.owed):
        return Selection()
    ways = sorted(payments(view), key=lambda way: len(way.cards))
    cards = tuple(card.held for card in ways[-1].cards)
    # A run of four can also be laid as a run of three, which does not count as another way.
    if all(set(way.cards) <= set(ways[-1].cards) for way in ways):
        return Selection(cards)
    return Selection(tuple(view.owed) if len(view.owed) == 1 else ())


def selection_for_move(view: SeatView, move: Move) -> Selection:
    cards: tuple[Card, ...] = (move.card,) if isinstance(move, Discard) else ()
    if isinstance(move, Lay | Add):
        cards = tuple(card.held for card in move.cards)
    return Selection(cards, depth_of(view.pile, move) if isinstance(move, rummy.Take) else 0)


def selection_for_hint(view: SeatView, hint: Hint) -> Selection:
    return replace(selection_for_move(view, hint.move), hint=hint)


def legal_meanings(view: SeatView, verb: str, cards: Cards) -> list[Move]:
    """The legal moves that `verb` can mean for these cards."""
    return [move for move in _candidates(view, verb, cards) if not refusal(view, move)]


def interpret(view: SeatView, data: FormData) -> Move | Selection:
    """The move that a submitted form means, or the question that it raises."""
    if text := get_field(data, "move"):
        return rummy.parse_move(text)
    cards, verb = _selected_cards(data), get_field(data, "verb")
    if data.getlist("pick"):
        depth = _picked_depth(data, view)
        if not 1 <= depth <= len(view.pile):
            raise IllegalMove(Reason.PILE_EMPTY)
        check(view, take_of(view, depth))
        return Selection(cards, depth)
    moves = legal_meanings(view, verb, cards)
    if not moves:
        raise _why_no_move(view, verb, cards)
    if len(moves) > 1 or (verb == "discard" and legal_meanings(view, "add", cards)):
        return Selection(cards, asking=verb)
    return moves[0]


def look(view: SeatView, data: FormData) -> Selection:
    """Changes nothing. With `explain`, raises the error that the form would meet as a move."""
    if get_field(data, "explain"):
        meant = interpret(view, data)
        if not isinstance(meant, Selection):
            check(view, meant)
    return read_selection(data, view)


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
        case ["add", meld] if cards and parse_int(meld):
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
        return ActionError(_("Choose exactly one card to discard."))
    return ActionError(_("First choose the cards in your hand."))
