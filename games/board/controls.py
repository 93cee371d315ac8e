"""The line that says what to do next, the buttons under the hand, and what lights up."""

from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.cards import mention
from games.common.markup import cache_per_language, fill, joined
from games.models import Kind
from games.rummy import Add, Call, Discard, Draw, End, Lay, Move, SeatView, Step
from games.rummy.judge import debt_of
from games.rummy.legal import calls, take_of
from games.rummy.scoring import scored_cards
from games.tables import lesson
from games.tables.moves import can_undo
from games.tables.state import TableState

from .players import Player, Players
from .selection import Selection, legal_meanings
from .sentences import command, describe_reason


class Button(NamedTuple):
    id: str
    label: str
    name: str = ""
    value: str = ""
    look: str = ""  # "main", "off" or plain
    action: str = ""  # where it posts, if not to `move`


class Controls(NamedTuple):
    prompt: str
    buttons: tuple[Button, ...] = ()
    lit_melds: frozenset[int] = frozenset()


def whose_turn(view: SeatView, players: Players) -> SafeString:
    return _turn_of(None if view.on_turn else players[view.turn - 1].name)


def controls(
    state: TableState, view: SeatView, players: Players, selection: Selection, takeable: list[int]
) -> Controls:
    if selection.player:
        return _scored(view, players[selection.player - 1])
    if selection.hint:
        move = selection.hint.move
        return Controls(
            describe_reason(selection.hint, players),
            (_doing(view, move), _cancel()),
            melds_of([move]),
        )
    if selection.asking and (question := _question(view, selection)):
        return question
    if possible := calls(view):
        return _calling(state, view, possible)
    if not view.on_turn:
        shown = _waiting(view.step, view.seat is not None)
    elif view.step is Step.DRAW:
        shown = _drawing(state, view, selection, takeable)
    else:
        shown = _playing(view, selection)
    if state.kind == Kind.LESSON and view.seat and not selection.depth:
        return shown._replace(prompt=_(lesson.current_step(view).advice))
    return shown


@cache_per_language(2048)
def _turn_of(name: str | None) -> SafeString:
    return fill(_("Your turn.")) if name is None else fill(_("%(name)s's turn."), name=name)


@cache_per_language(16)
def _waiting(step: Step, seated: bool) -> Controls:
    if not seated:
        return Controls(_("You are watching."))
    prompt = _("Waiting for the draw.") if step is Step.DRAW else _("Waiting for the discard.")
    return Controls(prompt, (_lay_out("off"), _discard(_("Discard"), "off"), _undo("off")))


def _drawing(
    state: TableState, view: SeatView, selection: Selection, takeable: list[int]
) -> Controls:
    if selection.depth:
        return Controls(
            _take_question(view, selection.depth),
            (_doing(view, take_of(view, selection.depth)), _cancel()),
        )
    if state.calls_until:
        return Controls(_("Wait a moment: the discard can still be called."), (_draw(view, "off"),))
    if not takeable:
        return Controls(_("Draw a card from the stock."), (_draw(view, "main"),))
    take = Button("take", _("Take from the pile"), "pick", str(takeable[0]))
    if view.stock_size:
        return Controls(
            _("Draw from the stock, or tap a lit card in the pile."), (_draw(view, "main"), take)
        )
    return Controls(
        _("The stock is empty. Tap a lit card, or end the round."), (take, _draw(view, ""))
    )


def _take_question(view: SeatView, depth: int) -> SafeString:
    owed, taken = debt_of(view, depth), view.pile[-depth:]
    if not owed:
        return fill(_("Take the %(card)s?"), card=mention(taken))
    if len(owed) > 1:
        return fill(_("Take all %(count)s cards and lay out one of them?"), count=depth)
    question = ngettext(
        "Take the %(card)s and lay it out?", "Take %(count)s cards and lay out the %(card)s?", depth
    )
    return fill(question, count=depth, card=mention(taken[:1]))


def _playing(view: SeatView, selection: Selection) -> Controls:
    cards = selection.cards
    melds, adds, discards = (
        legal_meanings(view, verb, cards) if cards else [] for verb in ("meld", "add", "discard")
    )
    buttons = []
    if adds:
        buttons.append(
            Button("add", fill(_("Add %(cards)s"), cards=mention(cards)), "verb", "add", "main")
        )
    if melds or not adds:
        buttons.append(_lay_out("" if adds else "main" if melds else "off"))
    if discards:
        buttons.append(_discard(command(view, discards[0]), "" if adds else "main"))
    elif len(buttons) == 1:
        buttons.append(_discard(_("Discard"), "off"))
    buttons.append(_undo("" if can_undo(view) else "off"))

    if adds:
        prompt = fill(_("Tap a lit meld to add %(cards)s."), cards=mention(cards))
    elif melds:
        prompt = fill(_("These cards make a meld. Lay them out."))
    elif len(view.owed) == 1:
        prompt = fill(_("Choose cards to lay out with the %(card)s."), card=mention((*view.owed,)))
    elif view.owed:
        prompt = fill(_("Lay out one of the cards that you took."))
    elif discards:
        prompt = fill(_("Discard the %(card)s, or choose more cards."), card=mention(cards))
    else:
        prompt = fill(_("Choose cards to lay out, or one to discard."))
    return Controls(prompt, tuple(buttons), melds_of(adds))


def _calling(state: TableState, view: SeatView, possible: list[Call]) -> Controls:
    buttons = [Button("rummy", _("Rummy!"), "verb", "rummy", "main")]
    if view.on_turn:
        buttons.append(_draw(view, "off" if state.calls_until else ""))
    prompt = fill(_("The %(card)s fits a meld. Call it!"), card=mention(view.pile[-1:]))
    return Controls(prompt, tuple(buttons), melds_of([*possible]))


def _question(view: SeatView, selection: Selection) -> Controls | None:
    if selection.asking == "hint":
        prompt = _("With hints, a win gives half the points and stays off the lists of wins.")
        return Controls(
            prompt, (Button("do", _("Show a hint"), "sure", "yes", "main", "hint"), _cancel())
        )
    moves = legal_meanings(view, selection.asking, selection.cards)
    if not moves:
        return None
    if isinstance(moves[0], Discard):
        prompt = fill(
            _("The %(card)s fits a meld. Discard it anyway?"), card=mention(selection.cards)
        )
        buttons = (
            Button("add", _("Add it"), "verb", "add", "main"),
            _cancel(),  # where "Discard" was, so that a double tap throws nothing away
            Button("do", _("Discard anyway"), "move", str(moves[0])),
        )
        return Controls(prompt, buttons, melds_of(legal_meanings(view, "add", selection.cards)))
    lit = melds_of(moves)
    if len(lit) > 1:
        question, labels = _("Which meld?"), [command(view, move) for move in moves]
    else:
        question, labels = _("What does the joker stand for?"), [*map(_jokers_in, moves)]
    options = (
        Button(f"do{index or ''}", labels[index], "move", str(move))
        for index, move in enumerate(moves)
    )
    return Controls(question, (*options, _cancel()), lit)


def _jokers_in(move: Move) -> SafeString:
    assert isinstance(move, Lay | Add | Call)
    cards = (move.card,) if isinstance(move, Call) else move.cards
    return mention(tuple(card for card in cards if card.joker))


def _scored(view: SeatView, player: Player) -> Controls:
    scored = [
        (card, points)
        for seat, card, points in scored_cards(view.rules, view.melds)
        if seat == player.number
    ]
    if scored:
        cards, points = zip(*scored, strict=True)
        listed = joined((mention((card,)) for card in cards), " ")
        sentence = _("%(name)s: %(points)s points for %(cards)s.")
        prompt = fill(sentence, name=player.name, cards=listed, points=sum(points))
    else:
        prompt = fill(_("%(name)s has not scored any cards this round."), name=player.name)
    return Controls(prompt, (_cancel()._replace(label=_("Close")),))


def melds_of(moves: list[Move]) -> frozenset[int]:
    return frozenset(move.meld for move in moves if isinstance(move, Add | Call))


def _doing(view: SeatView, move: Move) -> Button:
    return Button("do", command(view, move), "move", str(move), "main")


def _draw(view: SeatView, look: str) -> Button:
    return _doing(view, Draw() if view.stock_size else End())._replace(id="draw", look=look)


def _lay_out(look: str) -> Button:
    return Button("lay", _("Lay out"), "verb", "meld", look)


def _discard(label: str, look: str) -> Button:
    return Button("discard", label, "verb", "discard", look)


def _undo(look: str) -> Button:
    return Button("undo", _("Undo"), look=look, action="undo")


def _cancel() -> Button:
    return Button("cancel", _("Cancel"), action="look")
