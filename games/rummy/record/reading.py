"""From lines to a record, or to the first line that cannot be read and why."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache

from ..cards import Card, Cards, UnknownCard, parse_cards
from ..faults import Fault, Unreadable
from ..melds import Meld, new_meld
from ..moves import parse_move
from ..reasons import IllegalMove
from ..rules import SEATS, Rules, parse_rules
from ..shuffle import Proof
from ..state import Deal
from .lines import Line, decode, meaningful_lines
from .model import MoveLine, Record, RecordedRound

_HEAD_KEYS = {"rules", "player", "scores"}
_MINUS_SIGNS = str.maketrans("−–—", "---")


@dataclass
class _Section:
    """The head of a record, or one round."""

    opening: Line
    lines: list[Line] = field(default_factory=list)
    moves: list[MoveLine] = field(default_factory=list)

    def find(self, key: str, seat: int = 0) -> Line | None:
        return next((line for line in self.lines if (line.key, line.number) == (key, seat)), None)

    def value(self, key: str, seat: int = 0) -> str:
        line = self.find(key, seat)
        return line.value if line else ""


def read_record(source: str | bytes) -> Record:
    """Raises Unreadable, with its line. Whether the moves are legal is left to `replay`."""
    return read_lines(meaningful_lines(decode(source)))


def read_lines(lines: Iterable[Line]) -> Record:
    head, *sections = _sections(lines)
    rules = Rules()
    if line := head.find("rules"):
        with _blaming(line):
            rules = parse_rules(line.value)
    seats = _count_seats(head, sections)
    if line and not rules.can_seat(seats):
        raise Unreadable(Fault.NO_SIDES, line.at)
    for section in (head, *sections):
        for line in section.lines:
            if line.key in ("player", "hand", "laid", "randomness"):
                _seat(line, line.number, seats)
    scores = _scores(head, rules, seats)
    rounds: list[RecordedRound] = []
    for section in sections:
        rounds.append(_round(section, rules, seats, rounds[-1] if rounds else None))
    names = tuple(head.value("player", seat) for seat in range(1, seats + 1))
    return Record(rules, names, scores, tuple(rounds))


def _sections(lines: Iterable[Line]) -> list[_Section]:
    sections = [_Section(Line(1, "head", 0, ""))]
    given: set[tuple[int, str, int]] = set()
    parse = cache(parse_move)  # equal moves share an object, so a long record has fewer to collect
    for line in lines:
        section, in_head = sections[-1], len(sections) == 1
        with _blaming(line):
            if line.key == "round":
                sections.append(_Section(line))
            elif in_head != (line.key in _HEAD_KEYS):
                raise Unreadable(Fault.BEFORE_ROUND if in_head else Fault.AFTER_ROUND)
            elif line.key == "move":
                section.moves.append(MoveLine(line.number, parse(line.value), line.at))
            elif section.moves:
                raise Unreadable(Fault.AFTER_MOVES)
            elif line.key != "laid" and (len(sections), line.key, line.number) in given:
                label = f"{line.key.title()} {line.number or ''}".strip()
                raise Unreadable(Fault.GIVEN_TWICE, text=label)
            else:
                given.add((len(sections), line.key, line.number))
                section.lines.append(line)
    return sections


def _count_seats(head: _Section, sections: list[_Section]) -> int:
    # A game with no finished round has only its players to go by.
    section, key = (sections[0], "hand") if sections else (head, "player")
    highest = max((line.number for line in section.lines if line.key == key), default=0)
    if not sections and highest < SEATS[0]:
        raise Unreadable(Fault.NO_ROUND, line=1)
    return min(max(highest, SEATS[0]), SEATS[-1])


def _scores(head: _Section, rules: Rules, seats: int) -> tuple[int, ...]:
    line = head.find("scores")
    if line is None:
        return (0,) * seats
    scores = tuple(_number(line, word) for word in line.value.replace(",", " ").split())
    if len(scores) != seats:
        raise Unreadable(Fault.SCORE_COUNT, line.at, seats=seats)
    if rules.partners and scores[: seats // 2] != scores[seats // 2 :]:
        raise Unreadable(Fault.UNEQUAL_SCORES, line.at)
    return scores


def _round(
    section: _Section, rules: Rules, seats: int, before: RecordedRound | None
) -> RecordedRound:
    opening = section.opening
    if before and opening.number != before.number + 1:
        raise Unreadable(Fault.ROUND_NUMBER, opening.at, number=before.number + 1)
    starter = before.deal.starter % seats + 1 if before else 1
    unused = Counter(rules.deck(seats))
    places: dict[tuple[str, int], Cards] = {}
    melds = []
    for line in section.lines:
        with _blaming(line):
            if line.key == "starts":
                starter = _seat(line, _number(line, line.value), seats)
            elif line.key == "laid":
                melds.append(_meld(line, rules, _cards(line, unused)))
            elif line.key in ("hand", "pile", "stock"):
                places[line.key, line.number] = _cards(line, unused)
    for seat in range(1, seats + 1):
        if ("hand", seat) not in places:
            raise Unreadable(Fault.MISSING_HAND, opening.at, seat=seat)
    hands = tuple(places["hand", seat] for seat in range(1, seats + 1))
    pile, stock = places.get(("pile", 0), ()), places.get(("stock", 0), ())
    deal = Deal(starter, hands, pile, stock, tuple(melds))
    proof = _proof(section, seats)
    return RecordedRound(deal, tuple(section.moves), proof, opening.number, opening.at)


def _cards(line: Line, unused: Counter[Card]) -> Cards:
    cards = parse_cards(line.value)
    if line.key == "hand" and not cards:
        raise Unreadable(Fault.EMPTY_HAND)
    for card in cards:
        if card != card.held and line.key != "laid":
            raise Unreadable(Fault.NAMED_JOKER)
        unused[card.held] -= 1
        if unused[card.held] < 0:
            raise Unreadable(Fault.TOO_MANY_COPIES, text=str(card.held))
    return cards


def _meld(line: Line, rules: Rules, cards: Cards) -> Meld:
    try:
        return new_meld(rules, line.number, cards)
    except IllegalMove:
        raise Unreadable(Fault.NOT_A_MELD, text=line.value) from None


def _proof(section: _Section, seats: int) -> Proof | None:
    commitment, seed = (section.value(key).lower() for key in ("commitment", "seed"))
    randomness = tuple(section.value("randomness", seat).lower() for seat in range(1, seats + 1))
    return Proof(commitment, seed, randomness) if commitment or seed or any(randomness) else None


def _seat(line: Line, seat: int, seats: int) -> int:
    if not 1 <= seat <= seats:
        raise Unreadable(Fault.NO_SUCH_SEAT, line.at, seat=seat)
    return seat


def _number(line: Line, word: str) -> int:
    plain = word.translate(_MINUS_SIGNS)
    if not re.fullmatch("[-+]?[0-9]{1,9}", plain):
        raise Unreadable(Fault.NOT_A_NUMBER, line.at, text=word)
    return int(plain)


@contextmanager
def _blaming(line: Line) -> Iterator[None]:
    try:
        yield
    except UnknownCard as word:
        raise Unreadable(Fault.UNKNOWN_CARD, line.at, text=str(word)) from None
    except Unreadable as unreadable:
        unreadable.line = line.at
        raise
