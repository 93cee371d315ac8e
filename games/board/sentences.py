"""Moves and their reasons in words."""

import html
import re

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.coach.remarks import Remarks, advice_for
from games.common.cards import mention
from games.common.markup import as_name, format_sentence, join_markup
from games.rummy import (
    Add,
    Call,
    Cards,
    Discard,
    Draw,
    End,
    Event,
    Gamble,
    Lay,
    Move,
    SeatView,
    Take,
)
from games.rummy.cards import parse_cards, write_cards
from games.rummy.judge import debt_of, depth_of
from games.rummy.stacked import FACE_DOWN

from .players import Player, Players


def describe_reasons(remarks: Remarks, players: Players) -> SafeString:
    return fill_in(write_out(remarks), players)


def describe_difference(remarks: Remarks, points: int, players: Players) -> SafeString:
    """Give the reasons for a move, and then by how much it is better, if it is."""
    sentences = [describe_reasons(remarks, players)]
    if points:
        sentence = _("On average, that is about %(points)s points better.")
        sentences.append(format_sentence(sentence, points=points))
    return join_markup(sentences, " ")


def write_out(remarks: Remarks) -> str:
    """Put remarks into the active language, with `{7H 8H}` for cards and `{2}` for a name."""
    return " ".join(
        _(remark.sentence) % (remark.fillings(_in_braces) | {"name": f"{{{remark.seat}}}"})
        for remark in remarks
    )


def describe_move(sentence: str, view: SeatView, move: Move) -> SafeString:
    """Fill in a sentence about a move, which names its cards as the coach's advice does."""
    return fill_in(sentence % advice_for(view, move).fillings(_in_braces), ())


def _in_braces(cards: Cards) -> str:
    return f"{{{write_cards(cards)}}}"


def fill_in(text: str, players: Players) -> SafeString:
    """Turn what `write_out` wrote into markup, with the cards and the players' present names."""

    def filling(found: re.Match[str]) -> str:
        inside = found[1]
        return (
            as_name(players[int(inside) - 1].name)
            if inside.isdigit()
            else mention(parse_cards(inside))
        )

    return SafeString(re.sub(r"\{(.*?)\}", filling, html.escape(text, quote=False)))


def move_label(view: SeatView, move: Move) -> SafeString:
    """A move that could be made, as on a button."""
    match move:
        case Draw():
            return format_sentence(_("Draw a card"))
        case End():
            return format_sentence(_("End the round"))
        case Take():
            count = depth_of(view.pile, move)
            if view.pile_is_stacked and debt_of(view, count):
                return format_sentence(_("Turn the pile over"))
            return format_sentence(
                ngettext("Take %(count)s card", "Take %(count)s cards", count), count=count
            )
        case Lay(cards):
            return format_sentence(_("Lay out %(cards)s"), cards=mention(cards))
        case Discard(card):
            return format_sentence(_("Discard %(card)s"), card=mention((card,)))
        case Add() | Call():
            cards, meld = (
                move.cards if isinstance(move, Add) else (move.card,),
                view.melds[move.meld - 1],
            )
            shown = meld.cards if len(meld.cards) <= 3 else (meld.cards[0], meld.cards[-1])
            target = join_markup(
                (mention((card,)) for card in shown), " " if len(shown) == 3 else "…"
            )
            return format_sentence(
                _("Add %(cards)s to %(meld)s"), cards=mention(cards), meld=target
            )


def describe_last_move(history: tuple[Event, ...], players: Players) -> SafeString:
    return describe_turn(players[history[-1].seat - 1], history[-1:]) if history else SafeString("")


def describe_turn(player: Player, events: tuple[Event, ...]) -> SafeString:
    *earlier, last = map(_describe_event, events)
    if earlier:
        last = format_sentence(
            _("%(first)s and %(last)s"), first=join_markup(earlier, ", "), last=last
        )
    return SafeString(f"{player.tag} {last}.")


def named_or_counted(cards: Cards) -> SafeString:
    """Name the cards or, if they are face down, say how many they are."""
    if FACE_DOWN not in cards:
        return mention(cards)
    return format_sentence(ngettext("a card", "%(count)s cards", len(cards)), count=len(cards))


def _describe_event(event: Event) -> SafeString:
    match event.move:
        case Draw():
            return format_sentence(_("drew a card"))
        case Take():
            wordings = {
                None: _("took %(cards)s"),
                Gamble.WON: _("won a gamble on %(cards)s"),
                Gamble.LOST: _("lost a gamble on %(cards)s"),
            }
            return format_sentence(wordings[event.gamble], cards=named_or_counted(event.taken))
        case Lay(cards):
            return format_sentence(_("laid out %(cards)s"), cards=mention(cards))
        case Add(cards):
            return format_sentence(_("added %(cards)s"), cards=mention(cards))
        case Discard(card):
            return format_sentence(_("discarded %(card)s"), card=named_or_counted((card,)))
        case Call(card):
            return format_sentence(_("called Rummy on %(card)s"), card=mention((card,)))
        case End():
            return format_sentence(_("ended the round"))
