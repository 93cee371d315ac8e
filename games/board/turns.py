"""A round's history as turns: the log, each seat's last turn, and what is new on the table."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.cards import mention
from games.common.markup import format_sentence, join_markup
from games.rummy import Add, Call, Card, Discard, Draw, End, Event, Gamble, Lay, SeatView, Take
from games.rummy.stacked import FACE_DOWN

Turn = tuple[Event, ...]  # what one seat did before another moved
NewCards = frozenset[tuple[int, Card]]  # each with the number of its meld

MAX_NAMED = 2  # cards that were taken; more are counted


def split_turns(history: tuple[Event, ...]) -> list[Turn]:
    return [tuple(events) for _seat, events in groupby(history, key=itemgetter(0))]


def turns_since(history: tuple[Event, ...], seat: int) -> tuple[Turn, ...]:
    """Return the turns after that seat's last one. A Rummy call is no turn."""
    since: list[Turn] = []
    for turn in split_turns(history):
        is_own = turn[0].seat == seat and not isinstance(turn[-1].move, Call)
        since = [] if is_own else [*since, turn]
    return tuple(since)


def new_cards(view: SeatView, turns: Sequence[Turn]) -> NewCards:
    """What others have laid since the viewer's last turn or, for a spectator, in the latest."""
    found, meld_count = [], len(view.melds)
    for turn in reversed(turns if view.seat else turns[-1:]):
        is_own = turn[0].seat == view.seat
        if is_own and isinstance(turn[-1].move, Discard):
            break
        for move in (event.move for event in reversed(turn)):
            if isinstance(move, Lay):
                laid = [(meld_count, card) for card in move.cards]
                meld_count -= 1
            elif isinstance(move, Add):
                laid = [(move.meld, card) for card in move.cards]
            else:
                laid = [(move.meld, move.card)] if isinstance(move, Call) else []
            found += [] if is_own else laid
    return frozenset(found)


def in_brief(turn: Turn) -> SafeString:
    """Describe a turn in the few words that fit on a plate."""
    parts, laid = [], 0
    for _seat, move, taken, gamble in turn:
        match move:
            case Draw():
                parts.append(format_sentence(_("drew")))
            case Take() if gamble:
                is_won = gamble is Gamble.WON
                parts.append(format_sentence(_("won a gamble") if is_won else _("lost a gamble")))
            case Take() if len(taken) <= MAX_NAMED and FACE_DOWN not in taken:
                parts.append(format_sentence(_("took %(cards)s"), cards=mention(taken)))
            case Take():
                took = ngettext("took %(count)s card", "took %(count)s cards", len(taken))
                parts.append(format_sentence(took, count=len(taken)))
            case End():
                parts.append(format_sentence(_("ended the round")))
            case Call():
                parts.append(format_sentence(_("called Rummy")))
            case Lay(cards) | Add(cards):
                laid += len(cards)
    if laid:
        parts.append(format_sentence(_("laid %(count)s"), count=laid))
    if isinstance(last := turn[-1].move, Discard) and last.card != FACE_DOWN:
        parts.append(format_sentence(_("discarded %(card)s"), card=mention((last.card,))))
    brief = join_markup(parts, ", ")
    return SafeString(brief[:1].upper() + brief[1:])
