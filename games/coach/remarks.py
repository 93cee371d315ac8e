"""A sentence of the coach's, with the cards and the player that fill it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.rummy import Add, Call, Cards, Discard, Draw, End, Lay, Move, SeatView, Take
from games.rummy.cards import write_cards
from games.rummy.judge import depth_of
from games.rummy.melds import LARGEST_SET, SHORTEST

from .sentences import Because, Doing, Instead, Tense, Wording


class Phrase(NamedTuple):
    """A move, as a sentence names it."""

    doing: Doing
    cards: Cards = ()
    meld: Cards = ()  # that they are added to


def phrase_for(view: SeatView, move: Move) -> Phrase:
    match move:
        case Draw() | End():
            return Phrase(Doing.DRAW if isinstance(move, Draw) else Doing.END)
        case Take():
            depth = depth_of(view.pile, move)
            if view.rules.takes_whole_pile and depth > 1:
                return Phrase(Doing.TAKE_ALL)
            if view.pile.count(view.pile[-depth]) > 1:  # its name would not say which
                return Phrase(Doing.TAKE, view.pile[-depth:])
            return Phrase(Doing.DIG if depth > 1 else Doing.TAKE, (view.pile[-depth],))
        case Lay(cards):
            return Phrase(Doing.LAY, cards)
        case Add(cards, meld):
            return Phrase(Doing.ADD, cards, view.melds[meld - 1].cards)
        case Discard(card):
            return Phrase(Doing.DISCARD, (card,))
        case Call():
            return Phrase(Doing.CALL)


@dataclass(frozen=True, slots=True)
class Remark:
    reason: Because | Doing | Instead
    cards: Cards = ()
    played: Cards = ()
    meld: Cards = ()
    seat: int | None = None  # whose name is %(name)s
    tense: Tense = Tense.NOW

    @property
    def sentence(self) -> str:
        wording: Wording = self.reason.value
        return wording.of(self.tense)

    def fillings(self, write: Callable[[Cards], str]) -> dict[str, str]:
        """Return the cards as `write` names them. A long meld on the table is named by its ends."""

        def by_its_ends(meld: Cards, longest: int) -> str:
            return "…".join(map(write, [meld] if len(meld) <= longest else [meld[:1], meld[-1:]]))

        return {
            "cards": by_its_ends(self.cards, LARGEST_SET),
            "played": write(self.played),
            "meld": by_its_ends(self.meld, SHORTEST),
        }

    def in_english(self, names: Sequence[str]) -> str:
        name = names[self.seat - 1] if self.seat else ""
        return self.sentence % (self.fillings(write_cards) | {"name": name})


Remarks = tuple[Remark, ...]


def advice_for(view: SeatView, move: Move) -> Remark:
    doing, cards, meld = phrase_for(view, move)
    return Remark(doing, played=cards, meld=meld)


def about_as_good(view: SeatView, move: Move) -> Remark:
    doing, cards, meld = phrase_for(view, move)
    return Remark(Instead[doing.name], played=cards, meld=meld)
