"""A sentence of the coach's with what fills it, and its JSON in the book of puzzles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple, Self

from games.rummy import Add, Call, Cards, Discard, Draw, End, Lay, Move, SeatView, Take
from games.rummy.cards import parse_cards, write_cards
from games.rummy.judge import depth_of
from games.rummy.melds import SHORTEST

from .sentences import ANYONE, EACH_SIDE, EVERYONE, Because, Doing

_AVERAGES = (Because.THEY_LAID, Because.THEY_WERE_CAUGHT)


class Phrase(NamedTuple):
    """A move, as a sentence names it."""

    doing: Doing
    cards: Cards = ()
    meld: Cards = ()  # that they are added to

    def __str__(self) -> str:
        return self.doing.value % self.fillings(write_cards)

    def fillings(self, write: Callable[[Cards], str]) -> dict[str, str]:
        """Return the cards as `write` names them. A long meld is named by its ends."""
        meld = self.meld
        shown = [meld] if len(meld) <= SHORTEST else [meld[:1], meld[-1:]]
        return {"cards": write(self.cards), "meld": "…".join(map(write, shown))}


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
    reason: Because
    cards: Cards = ()
    seat: int | None = None  # whose name is %(name)s
    points: int = 0
    count: int = 0
    move: Phrase | None = None
    other: Phrase | None = None
    would_have: bool = False  # `move` was not made
    is_of_side: bool = False  # its figure is a sum for two partners
    worth: int = 0  # how many points of the difference this accounts for

    @property
    def sentence(self) -> str:
        wording = self.reason.value
        return wording.would_have if self.would_have else wording.present

    @property
    def nobody_in_particular(self) -> str:
        """What stands for %(name)s when there is no `seat`."""
        if self.reason in _AVERAGES:
            return EACH_SIDE if self.is_of_side else EVERYONE
        return ANYONE

    def in_english(self, names: Sequence[str]) -> str:
        text = self.sentence % {
            "cards": write_cards(self.cards),
            "name": names[self.seat - 1] if self.seat else self.nobody_in_particular,
            "points": self.points,
            "count": self.count,
            "move": self.move,
            "other": self.other,
        }
        return text[0].upper() + text[1:] if self.move else text

    def dump(self) -> dict[str, Any]:
        """Return it for the book, in which no explained move is an add, or is in the past."""
        data = {
            "because": self.reason.name,
            "cards": write_cards(self.cards),
            "seat": self.seat,
            "points": self.points,
            "count": self.count,
            "move": _dump_phrase(self.move),
            "other": _dump_phrase(self.other),
            "worth": self.worth,
        }
        return {key: value for key, value in data.items() if value}

    @classmethod
    def load(cls, data: dict[str, Any]) -> Self:
        return cls(
            Because[data["because"]],
            parse_cards(data.get("cards", "")),
            data.get("seat"),
            data.get("points", 0),
            data.get("count", 0),
            _load_phrase(data.get("move", "")),
            _load_phrase(data.get("other", "")),
            worth=data.get("worth", 0),
        )


Remarks = tuple[Remark, ...]


def as_played(remarks: Remarks, made: Phrase) -> Remarks:
    """What is said of any other move than the one `made` is told as what would have been."""
    return tuple(replace(remark, would_have=remark.move != made) for remark in remarks)


def without_repeats(remarks: Remarks) -> Remarks:
    """For reading: a move becomes "that" after a sentence that named no other."""

    def is_repeat(before: Remark, remark: Remark) -> bool:
        return remark.move == before.move and "%(other)s" not in before.sentence

    return remarks[:1] + tuple(
        replace(remark, move=Phrase(Doing.AGAIN)) if is_repeat(before, remark) else remark
        for before, remark in pairwise(remarks)
    )


def _dump_phrase(phrase: Phrase | None) -> str:
    return f"{phrase.doing.name} {write_cards(phrase.cards)}".strip() if phrase else ""


def _load_phrase(text: str) -> Phrase | None:
    doing, _, cards = text.partition(" ")
    return Phrase(Doing[doing], parse_cards(cards)) if doing else None
