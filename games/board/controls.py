"""The line that says what to do next, the buttons under the hand, and what lights up."""

from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.common.cards import mention
from games.common.markup import as_name, format_sentence, join_markup
from games.rummy import Add, Call, Discard, Draw, End, Lay, Move, Reason, SeatView, Step, Take
from games.rummy.judge import can_settle, debt_of, depth_of
from games.rummy.legal import calls, take_of
from games.rummy.scoring import scored_cards
from games.rummy.state import lost_gambles
from games.tables.kinds import Advice
from games.tables.moves import why_not_undo

from .players import Player, Players
from .selection import Selection, legal_meanings
from .sentences import describe_reasons, move_label


class Button(NamedTuple):
    id: str
    label: str
    name: str = ""
    value: str = ""
    style: str = ""  # "main", "off" or plain
    action: str = ""  # the table action that it posts to, if not `move`
    reason: str = ""  # why it is off

    @property
    def route(self) -> str:
        return f"table-{self.action}"


class Offer(NamedTuple):
    """What a viewer may do in a round, beyond what the rules of the cards say."""

    url: str  # of the page
    why_not_play: str = ""  # untranslated
    waits_for_calls: bool = False  # of Rummy
    hints: bool = False
    undo: bool = True
    advice: Advice | None = None

    def url_of(self, action: str) -> str:
        return f"{self.url}{action}/"


class Controls(NamedTuple):
    prompt: str
    buttons: tuple[Button, ...] = ()
    lit_melds: frozenset[int] = frozenset()


def whose_turn(view: SeatView, players: Players) -> SafeString:
    if view.on_turn:
        return format_sentence(_("Your turn."))
    return format_sentence(_("%(name)s's turn."), name=players[view.turn - 1].name)


def get_controls(
    offer: Offer, view: SeatView, players: Players, selection: Selection, takeable: list[int]
) -> Controls:
    if selection.shown_seat:
        return _scored(view, players[selection.shown_seat - 1])
    if why_not := offer.why_not_play:
        return Controls(_(why_not), _play_buttons(offer, why_not))
    if selection.hint:
        move = selection.hint.move
        return Controls(
            describe_reasons(selection.hint.reasons, players),
            (_move_button(view, move), _cancel_button()),
            target_melds([move]),
        )
    if selection.asking and (question := _question(view, selection)):
        return question
    if not selection.depth and (possible := calls(view)):
        return _calling(offer, view, possible)
    if not view.on_turn:
        shown = _waiting(
            offer, view.step, view.seat is not None, bool(players[view.turn - 1].level)
        )
    elif view.step is Step.DRAW:
        shown = _drawing(offer, view, selection, takeable)
    else:
        shown = _playing(offer, view)
    if offer.advice and not selection.depth:
        return _with_advice(view, shown, offer.advice)
    return shown


def _with_advice(view: SeatView, usual: Controls, step: Advice) -> Controls:
    move, advice = step
    if view.on_turn and isinstance(move, Take):
        take = _take_button(depth_of(view.pile, move))._replace(style="main")
        return Controls(_(advice), (_draw_button(True, ""), take))
    return usual._replace(prompt=_(advice))


def _take_button(depth: int) -> Button:
    return Button("take", _("Take from discard pile"), "pick", str(depth))


def _waiting(offer: Offer, step: Step, seated: bool, for_computer: bool) -> Controls:
    if not seated:
        return Controls(_("You are watching."))
    if for_computer:
        prompt = _("Thinking…")
    else:
        prompt = _("About to draw.") if step is Step.DRAW else _("Choosing what to play.")
    return Controls(prompt, _play_buttons(offer, Reason.NOT_YOUR_TURN.value))


def _drawing(offer: Offer, view: SeatView, selection: Selection, takeable: list[int]) -> Controls:
    if selection.depth:
        return Controls(
            _take_question(view, selection.depth),
            (_move_button(view, take_of(view, selection.depth)), _cancel_button()),
        )
    if offer.waits_for_calls:
        return Controls(
            _("Wait a moment: someone may still call Rummy."),
            (_draw_button(view.stock_size > 0, "off"),),
        )
    if view.pile_is_stacked and takeable:
        return _ways_to_gamble(view, takeable)
    return _ways_to_draw(view.stock_size > 0, takeable[0] if takeable else 0)


def _ways_to_gamble(view: SeatView, takeable: list[int]) -> Controls:
    buttons, prompt = [_draw_button(True, "main")], _("Draw from the stock, or take the top card.")
    for depth in takeable:
        if debt_of(view, depth):
            buttons.append(Button("gamble", _("Gamble"), "pick", str(depth)))
            prompt = _("Draw from the stock, or gamble on the discard pile.")
        else:
            buttons.append(_take_button(depth)._replace(label=_("Take the top card")))
    return Controls(prompt, tuple(buttons))


def _ways_to_draw(has_stock: bool, first_take: int) -> Controls:
    if not first_take:
        return Controls(_("Draw a card from the stock."), (_draw_button(has_stock, "main"),))
    take = _take_button(first_take)
    if has_stock:
        return Controls(
            _("Draw from the stock, or tap a highlighted card in the discard pile."),
            (_draw_button(has_stock, "main"), take),
        )
    return Controls(
        _("The stock is empty. Tap a highlighted card, or end the round."),
        (take, _draw_button(has_stock, "")),
    )


def _take_question(view: SeatView, depth: int) -> SafeString:
    owed, taken = debt_of(view, depth), view.pile[-depth:]
    if not owed:
        return format_sentence(_("Take the %(card)s?"), card=mention(taken))
    if view.pile_is_stacked and depth == 1 and not can_settle(view, depth):  # as anyone can see
        warning = _("You cannot lay out the %(card)s. Take it anyway, and pay %(points)s points?")
        return format_sentence(warning, card=mention(taken), points=view.rules.gamble)
    if view.pile_is_stacked and depth > 1:
        question = _(
            "Take all %(count)s cards? If none of them can be laid out, you pay %(points)s points."
        )
        return format_sentence(question, count=depth, points=view.rules.gamble)
    if len(owed) > 1:
        return format_sentence(_("Take all %(count)s cards and lay out one of them?"), count=depth)
    question = ngettext(
        "Take the %(card)s and lay it out?", "Take %(count)s cards and lay out the %(card)s?", depth
    )
    return format_sentence(question, count=depth, card=mention(taken[:1]))


def _playing(offer: Offer, view: SeatView) -> Controls:
    """Return the controls with no card selected. play/controls.js follows a selection from here."""
    owed = view.owed
    if len(owed) == 1:
        prompt = format_sentence(
            _("Choose cards to lay out with the %(card)s."), card=mention((*owed,))
        )
    elif owed:
        prompt = format_sentence(_("Lay out one of the cards you took."))
    else:
        prompt = format_sentence(_("Choose cards to lay out, or one to discard."))
    reason = gettext_noop("First choose the cards in your hand.")
    return Controls(prompt, _play_buttons(offer, reason, why_not_undo(view)))


def _play_buttons(offer: Offer, reason: str, no_undo: str | None = None) -> tuple[Button, ...]:
    """Return the buttons while no card is chosen. Then play/script_texts.html has the others."""
    buttons = (
        Button("lay", _("Lay out"), "verb", "meld", "off", reason=_(reason)),
        Button("discard", _("Discard"), "verb", "discard", "off", reason=_(reason)),
    )
    if not offer.undo:
        return buttons
    undo = Button("undo", _("Undo"), action="undo")
    no_undo = reason if no_undo is None else no_undo
    return *buttons, undo._replace(style="off", reason=_(no_undo)) if no_undo else undo


def _calling(offer: Offer, view: SeatView, possible: list[Call]) -> Controls:
    buttons = [Button("rummy", _("Rummy!"), "verb", "rummy", "main")]
    if view.on_turn:
        buttons.append(_draw_button(view.stock_size > 0, "off" if offer.waits_for_calls else ""))
    prompt = format_sentence(_("The %(card)s fits a meld. Call it!"), card=mention(view.pile[-1:]))
    return Controls(prompt, tuple(buttons), target_melds([*possible]))


def _question(view: SeatView, selection: Selection) -> Controls | None:
    if selection.asking == "hint":
        prompt = _(
            "With hints, a win gives half the experience points. "
            "The game counts for no rating or list of wins."
        )
        return Controls(
            prompt,
            (Button("do", _("Show a hint"), "sure", "yes", "main", "hint"), _cancel_button()),
        )
    if selection.asking == "undo" and not why_not_undo(view):
        prompt = _("If you undo, this game does not count for your rating against the computers.")
        undo = Button("do", _("Undo anyway"), "sure", "yes", "main", "undo")
        return Controls(prompt, (undo, _cancel_button()))
    moves = legal_meanings(view, selection.asking, selection.cards)
    if not moves:
        return None
    if isinstance(moves[0], Discard):
        prompt = format_sentence(
            _("The %(card)s fits a meld. Discard it anyway?"), card=mention(selection.cards)
        )
        buttons = (
            Button("add", _("Add it"), "verb", "add", "main"),
            _cancel_button(),  # where "Discard" was, so that a double tap throws nothing away
            Button("do", _("Discard anyway"), "move", str(moves[0])),
        )
        return Controls(prompt, buttons, target_melds(legal_meanings(view, "add", selection.cards)))
    lit = target_melds(moves)
    if len(lit) > 1:
        question, labels = _("Which meld?"), [move_label(view, move) for move in moves]
    else:
        question, labels = _("What does the joker stand for?"), [*map(_jokers_in, moves)]
    options = (
        Button(f"do{index or ''}", labels[index], "move", str(move))
        for index, move in enumerate(moves)
    )
    return Controls(question, (*options, _cancel_button()), lit)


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
        listed = join_markup((mention((card,)) for card in cards), " ")
        sentence = _("%(name)s: %(points)s points for %(cards)s.")
        prompt = format_sentence(
            sentence, name=as_name(player.name), cards=listed, points=sum(points)
        )
    else:
        prompt = format_sentence(
            _("%(name)s has not laid out any cards this round."), name=as_name(player.name)
        )
    if fine := lost_gambles(view.history, view.seats)[player.number - 1] * view.rules.gamble:
        paid = format_sentence(_("Lost gambles have cost %(points)s points."), points=fine)
        prompt = join_markup([prompt, paid], " ")
    return Controls(prompt, (_cancel_button()._replace(label=_("Close")),))


def target_melds(moves: list[Move]) -> frozenset[int]:
    return frozenset(move.meld for move in moves if isinstance(move, Add | Call))


def _move_button(view: SeatView, move: Move) -> Button:
    return Button("do", move_label(view, move), "move", str(move), "main")


def _draw_button(has_stock: bool, style: str) -> Button:
    reason = _("Wait a moment: someone may still call Rummy.") if style == "off" else ""
    move, label = (Draw(), _("Draw a card")) if has_stock else (End(), _("End the round"))
    return Button("draw", label, "move", str(move), style, reason=reason)


def _cancel_button() -> Button:
    return Button("cancel", _("Cancel"), action="look")
