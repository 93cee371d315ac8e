"""The ways in which a hand can be laid: as new melds, or on one that is there."""

from collections.abc import Iterable, Iterator, Set
from itertools import combinations

from .cards import ACE, DECK, HIGH_ACE, JOKER, KING, SUITS, Card, Cards
from .melds import LARGEST_SET, LONGEST_RUN, SHORTEST, Meld
from .rules import Rules

# A suit's cards by their place in a run, 1 to 14.
_PLACES = {
    suit: {place: Card((place - 1) % KING + 1, suit) for place in range(ACE, HIGH_ACE + 1)}
    for suit in SUITS
}
_AS_JOKER = {card: card._replace(joker=True) for card in DECK}


class Hand:
    """A hand as melds see it: twins are one card, and jokers are counted."""

    def __init__(self, rules: Rules, cards: Cards) -> None:
        self.top = rules.top_of_run
        self.jokers = cards.count(JOKER)
        self.naturals = set(cards) - {JOKER}

    def new_melds(self) -> Iterator[Cards]:
        # Most ranks and rows are too thin for a meld, and every update of a table asks for these.
        needed = SHORTEST - self.jokers
        ranks = [card.rank for card in self.naturals]
        for rank in range(ACE, KING + 1):
            if ranks.count(rank) < needed:
                continue
            for cards in self._groups(rank, SUITS, range(SHORTEST, LARGEST_SET + 1)):
                if not cards[0].joker:
                    yield cards
        for suit in SUITS:
            held = [card in self.naturals for card in _PLACES[suit].values()]
            for low in range(ACE, self.top - 1) if sum(held) >= needed else ():
                if sum(held[low - 1 : low - 1 + SHORTEST]) < needed:
                    continue
                # All thirteen are listed once, with the ace high.
                high = min(self.top, KING - 1 if low == ACE and self.top == HIGH_ACE else HIGH_ACE)
                for length, jokers, rows in self._rows(suit, range(low, high + 1)):
                    if length >= SHORTEST and jokers < length:
                        yield from rows

    def additions(self, meld: Meld) -> Iterator[Cards]:
        room = _room(meld)
        if not meld.is_run:
            yield from self._groups(meld.low, _missing_suits(meld), range(1, room + 1))
            return
        suit = meld.cards[0].suit
        nothing: tuple[int, int, list[Cards]] = (0, 0, [()])
        below, above = ([nothing, *self._rows(suit, end)] for end in self._ends(meld))
        for down, jokers_below, lower in below:
            for up, jokers_above, upper in above:
                ace_goes_high = down == meld.low - 1 > 0 and meld.high + up == KING < self.top
                fits = 0 < down + up <= room and jokers_below + jokers_above <= self.jokers
                if fits and not ace_goes_high:
                    yield from (low[::-1] + high for low in lower for high in upper)

    def can_meld(self, wanted: Set[Card]) -> bool:
        """Whether three cards make a meld that holds one of `wanted`."""
        # A joker can stand in for a partner of any card that can be melded at all.
        centres = self.naturals if self.jokers and JOKER in wanted else self.naturals & wanted
        return any(self._partners(card) + self.jokers >= 2 for card in centres)

    def can_add(self, wanted: Set[Card], meld: Meld, most: int) -> bool:
        """Whether at most `most` cards, one of them in `wanted`, can be added to `meld`."""
        most = min(most, _room(meld))
        if most < 1:
            return False
        if self.jokers and JOKER in wanted:
            return True
        wanted = self.naturals & wanted
        if not meld.is_run:
            return any(Card(meld.low, suit) in wanted for suit in _missing_suits(meld))
        places = _PLACES[meld.cards[0].suit]
        for end in self._ends(meld):
            gaps = 0
            for place in end[:most]:
                if places[place] in wanted:
                    return True
                gaps += places[place] not in self.naturals
                if gaps > self.jokers:
                    break
        return False

    def _ends(self, run: Meld) -> tuple[range, range]:
        return range(run.low - 1, 0, -1), range(run.high + 1, self.top + 1)

    def _partners(self, card: Card) -> int:
        """The most other natural cards that lie with `card` in a meld of three."""
        best = sum(Card(card.rank, suit) in self.naturals for suit in SUITS)
        places = _PLACES[card.suit]
        for place in (ACE, HIGH_ACE) if card.rank == ACE else (card.rank,):
            for low in range(max(ACE, place - 2), min(place, self.top - 2) + 1):
                best = max(best, sum(places[low + step] in self.naturals for step in range(3)))
        return best - 1

    def _groups(self, rank: int, suits: Iterable[str], sizes: range) -> Iterator[Cards]:
        held = [card for suit in suits if (card := Card(rank, suit)) in self.naturals]
        for size in sizes:
            for jokers in range(min(size, self.jokers) + 1):
                for cards in combinations(held, size - jokers):
                    yield cards + (Card(rank, "", joker=True),) * jokers

    def _rows(self, suit: str, places: range) -> Iterator[tuple[int, int, list[Cards]]]:
        """Ways to fill the first of `places`, by how many are filled and the jokers used."""
        by_jokers: dict[int, list[Cards]] = {0: [()]}
        for length, place in enumerate(places, start=1):
            card = _PLACES[suit][place]
            natural, wild = (card,), (_AS_JOKER[card],)
            shorter, by_jokers = by_jokers.items(), {}
            if card in self.naturals:
                by_jokers = {jokers: [row + natural for row in rows] for jokers, rows in shorter}
            for jokers, rows in shorter:
                if jokers < self.jokers:
                    by_jokers.setdefault(jokers + 1, []).extend([row + wild for row in rows])
            if not by_jokers:
                return
            for jokers, rows in by_jokers.items():
                yield length, jokers, rows


def _room(meld: Meld) -> int:
    return (LONGEST_RUN if meld.is_run else LARGEST_SET) - len(meld.cards)


def _missing_suits(meld: Meld) -> list[str]:
    present = {card.suit for card in meld.cards}
    return [suit for suit in SUITS if suit not in present]
