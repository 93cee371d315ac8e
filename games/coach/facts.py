"""The facts that an explanation can point to. Each is true of one move and false of the other."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from games.bots.memory import known_hands, unseen_cards
from games.bots.sight import fits_a_meld, partners
from games.rummy import (
    Add,
    Call,
    Card,
    Cards,
    Discard,
    Draw,
    End,
    Gamble,
    Lay,
    Move,
    SeatView,
    Step,
    Take,
)
from games.rummy.cards import without
from games.rummy.judge import can_pay
from games.rummy.layouts import TooManyLayoutsError, WayToLay, layouts, view_after
from games.rummy.lays import Hand
from games.rummy.scoring import hand_points, points

from .remarks import Remark, phrase_for
from .sentences import Because

NOTABLE = 10  # points
MOST_NAMED = 4  # cards


@dataclass(frozen=True)
class Prospect:
    """A move, and what follows from it this turn. May raise TooManyLayoutsError."""

    view: SeatView
    move: Move

    @cached_property
    def after(self) -> SeatView:
        """A card that is drawn is left out, as the seat could not know it."""
        if isinstance(self.move, Take | Lay | Add):
            return view_after(self.view, self.move)
        if self.discard:
            hand, pile = without(self.view.hand, (self.discard,)), (*self.view.pile, self.discard)
            return replace(self.view, hand=hand, pile=pile)
        return self.view

    @property
    def discard(self) -> Card | None:
        return self.move.card if isinstance(self.move, Discard) else None

    @property
    def fine(self) -> int:
        """What the move costs, if it is a lost gamble."""
        is_lost = isinstance(self.move, Take) and self.after.history[-1].gamble is Gamble.LOST
        return self.view.rules.gamble if is_lost else 0

    @cached_property
    def layouts(self) -> list[WayToLay]:
        if isinstance(self.move, Take | Lay | Add):
            return layouts(self.view, self.move)
        if self.discard:
            return [WayToLay((), 0, self.after.hand)]
        return layouts(replace(self.view, step=Step.PLAY))

    @property
    def most_points(self) -> int:
        return max(layout.points for layout in self.layouts)

    @property
    def least_left(self) -> int:
        return min(hand_points(self.view.rules, layout.left) for layout in self.layouts)

    @property
    def may_go_out(self) -> bool:
        if self.discard:
            return not self.after.hand
        return any(layout.goes_out for layout in self.layouts)

    @property
    def must_go_out(self) -> bool:
        return len(self.after.hand) <= (1 if isinstance(self.move, Lay | Add) else 0)

    def openings(self) -> set[Card]:
        """The cards that others may hold or get, and that fit a meld on the table."""
        held = (cards for seat, cards in self.opponents())
        theirs = {*unseen_cards(self.view), *self.view.pile, *(c for cards in held for c in cards)}
        return {card for card in theirs if not card.joker and fits_a_meld(self.after, card)}

    def opponents(self) -> list[tuple[int, Cards]]:
        """Return the opponents, each with the cards that they are known to hold."""
        hands = enumerate(known_hands(self.view), start=1)
        return [(seat, cards) for seat, cards in hands if seat not in self.view.side]

    def partners_of_discard(self, cards: Cards) -> Cards:
        """Two of `cards` that make a meld with the discard, if there are any."""
        if not self.discard:
            return ()
        wanted = {self.discard}
        pairs = combinations(sorted(cards), 2)
        return next((p for p in pairs if Hand(self.view.rules, (*p, *wanted)).can_meld(wanted)), ())

    def within_reach(self, seat: int | None, hand: Cards) -> set[Card]:
        """The cards of the pile that a seat with this hand could dig for after this move."""
        pile, rules = self.after.pile, self.view.rules
        theirs = replace(self.after, seat=seat)
        if rules.takes_whole_pile or not theirs.may_take:  # and so cannot dig
            return set()
        melds = self.after.melds if theirs.may_add else ()
        return {
            card
            for place, card in enumerate(pile)
            if can_pay(rules, hand + pile[place:], {card}, melds)
        }


@dataclass(frozen=True)
class Contrast:
    better: Prospect
    worse: Prospect

    @property
    def view(self) -> SeatView:
        return self.better.view

    def of_better(self, reason: Because, cards: Cards = (), seat: int | None = None) -> Remark:
        return Remark(reason, cards, phrase_for(self.view, self.better.move).cards, seat=seat)

    def of_worse(self, reason: Because, cards: Cards = (), seat: int | None = None) -> Remark:
        return Contrast(self.worse, self.better).of_better(reason, cards, seat)


def fact_behind(part: Because, pair: Contrast) -> Remark | None:
    if isinstance(pair.better.move, Call) or isinstance(pair.worse.move, Call):
        return None  # the turn is still to come after a call, so nothing follows from one
    for fact in FACTS.get(part, ()):
        with suppress(TooManyLayoutsError):
            if remark := fact(pair):
                return remark
    return None


def only_one_goes_out(view: SeatView, better: Move, worse: Move) -> bool:
    """Whether the better move, and only that, makes it possible to go out this turn."""
    if isinstance(better, Draw | End | Call) or isinstance(worse, Call):
        return False
    try:
        return Prospect(view, better).may_go_out and not Prospect(view, worse).may_go_out
    except TooManyLayoutsError:
        return False


def _goes_out(pair: Contrast) -> Remark | None:
    if isinstance(pair.better.move, Draw | End) or not pair.better.may_go_out:
        return None
    if isinstance(pair.worse.move, Draw):  # a lucky card might do it too
        view = pair.view
        if any(_goes_out_with(view, card) for card in set(unseen_cards(view))):
            return None
    return None if pair.worse.may_go_out else pair.of_better(Because.GOES_OUT)


def _goes_out_with(view: SeatView, card: Card) -> bool:
    return Prospect(replace(view, hand=tuple(sorted((*view.hand, card)))), Draw()).may_go_out


def _lays_more(pair: Contrast) -> Remark | None:
    better, worse = pair.better, pair.worse
    if not isinstance(better.move, Take | Lay | Add) or worse.discard:
        return None
    return pair.of_better(Because.LAYS_MORE) if better.most_points > worse.most_points else None


def _bait(pair: Contrast) -> Remark | None:
    held, also_held = (
        line.partners_of_discard(line.after.hand) for line in (pair.better, pair.worse)
    )
    return pair.of_better(Because.BAIT, cards=held) if held and not also_held else None


def _loses_key(pair: Contrast) -> Remark | None:
    if not (pair.better.discard and isinstance(pair.worse.move, Lay | Add)):
        return None
    seat = pair.view.seat
    kept, left = (line.within_reach(seat, line.after.hand) for line in (pair.better, pair.worse))
    lost = [card for card in pair.view.pile if card in kept - left]
    if not lost:
        return None
    laid = pair.worse.move.cards
    keys = tuple(partners(pair.view.rules, lost[0], laid)) or laid
    return Remark(Because.LOSES_KEY, (lost[0],), played=keys)


def _breaks_pair(pair: Contrast) -> Remark | None:
    if not (pair.worse.discard and pair.better.discard):
        return None
    broken, also_broken = (_pair_with(line, line.after.hand) for line in (pair.worse, pair.better))
    if not broken or also_broken or pair.worse.discard in pair.worse.after.hand:  # a twin stays
        return None
    return pair.of_worse(Because.BREAKS_PAIR, cards=tuple(sorted((*broken, pair.worse.discard))))


def _pair_with(line: Prospect, cards: Cards) -> Cards:
    """One of `cards` that makes a meld with the discard and a card that has not been seen."""
    unseen = set(unseen_cards(line.view))
    for card in cards:
        if any(line.partners_of_discard((card, third)) for third in unseen if not third.joker):
            return (card,)
    return ()


def _ends_round(pair: Contrast) -> Remark | None:
    is_only_one = pair.worse.must_go_out and not pair.better.must_go_out
    return pair.of_worse(Because.ENDS_ROUND) if is_only_one else None


def _too_deep(pair: Contrast) -> Remark | None:
    if not (isinstance(pair.worse.move, Take) and isinstance(pair.better.move, Draw | End | Take)):
        return None
    before = Prospect(pair.view, Draw()).least_left
    burden, other_burden = (line.least_left - before for line in (pair.worse, pair.better))
    if burden < max(other_burden, 0) + NOTABLE:
        return None
    extra = set(pair.better.after.pile) - set(pair.worse.after.pile)
    stuck = extra.intersection(*(way.left for way in pair.worse.layouts))
    costliest = sorted(stuck, key=lambda card: (-points(pair.view.rules, card), card))
    return pair.of_worse(Because.TOO_DEEP, tuple(costliest[:MOST_NAMED])) if stuck else None


def _takes_early(pair: Contrast) -> Remark | None:
    owed = pair.worse.after.owed
    if not (isinstance(pair.better.move, Draw) and len(owed) == 1):
        return None
    return pair.of_worse(Because.TAKES_EARLY, cards=tuple(owed))


def _warns(pair: Contrast) -> Remark | None:
    if not (pair.better.discard and isinstance(pair.worse.move, Lay | Add)):
        return None
    return pair.of_worse(Because.WARNS) if len(pair.worse.after.hand) > 1 else None


def _keeps_costly(pair: Contrast) -> Remark | None:
    costly, cheap, rules = pair.better.discard, pair.worse.discard, pair.view.rules
    if not (costly and cheap) or points(rules, costly) <= points(rules, cheap):
        return None
    if costly in pair.better.after.hand:  # a twin stays after either move
        return None
    return pair.of_worse(Because.KEEPS_COSTLY, cards=(costly,))


def _opens(pair: Contrast) -> Remark | None:
    if not isinstance(pair.worse.move, Lay | Add):
        return None
    places = pair.worse.openings() - pair.better.openings()
    if not places:
        return None
    in_sight = {*pair.view.pile, *(card for _, known in pair.worse.opponents() for card in known)}
    opened = (min(places & in_sight or places),)
    for seat, _known in pair.worse.opponents():
        if pair.view.hand_sizes[seat - 1] == 1:
            return pair.of_worse(Because.OPENS_WAY_OUT, cards=opened, seat=seat)
    return pair.of_worse(Because.OPENS, cards=opened)


def _feeds_meld(pair: Contrast) -> Remark | None:
    view, card, other = pair.view, pair.worse.discard, pair.better.discard
    if not card or (other and fits_a_meld(view, other)):
        return None
    fitted = [meld for meld in view.melds if Hand(view.rules, (card,)).can_add({card}, meld, 1)]
    return pair.of_worse(Because.FEEDS_MELD, cards=fitted[0].cards) if fitted else None


def _feeds_hand(pair: Contrast) -> Remark | None:
    for seat, known in pair.worse.opponents():
        cards = pair.worse.partners_of_discard(known)
        if cards and not pair.better.partners_of_discard(known):
            return pair.of_worse(Because.FEEDS_HAND, cards=cards, seat=seat)
    return None


def _feeds_pile(pair: Contrast) -> Remark | None:
    cards, also = (line.partners_of_discard(pair.view.pile) for line in (pair.worse, pair.better))
    return pair.of_worse(Because.FEEDS_PILE, cards=cards) if cards and not also else None


def _pairs_in_pile(pair: Contrast) -> Remark | None:
    if not (pair.worse.discard and pair.better.discard):
        return None
    cards, also = (_pair_with(line, pair.view.pile) for line in (pair.worse, pair.better))
    return pair.of_worse(Because.PAIRS_IN_PILE, cards=cards) if cards and not also else None


def _leaves_pile(pair: Contrast) -> Remark | None:
    if not isinstance(pair.better.move, Take):
        return None
    for seat, known in pair.worse.opponents():
        taken = pair.worse.within_reach(seat, known) - set(pair.better.after.pile)
        if left := [card for card in pair.view.pile if card in taken]:
            return pair.of_worse(Because.LEAVES_PILE, cards=(left[0],), seat=seat)
    return None


Fact = Callable[[Contrast], Remark | None]
_GIFTS: list[Fact] = [_feeds_meld, _feeds_hand, _feeds_pile, _opens, _leaves_pile]

# For each part, the facts that can lie behind it, the most telling first.
FACTS: dict[Because, list[Fact]] = {
    Because.LAID: [
        _lays_more,
        _ends_round,
        _bait,
        _loses_key,
        _breaks_pair,
        _takes_early,
    ],
    Because.CAUGHT: [_goes_out, _too_deep, _keeps_costly],
    Because.THEY_LAID: [_goes_out, *_GIFTS, _pairs_in_pile],
    Because.THEY_WERE_CAUGHT: [_goes_out, _warns],
    Because.WENT_OUT: [_goes_out, _too_deep, _breaks_pair],
    Because.THEY_TOOK: [_goes_out, *_GIFTS, _pairs_in_pile],
    Because.THEY_WENT_OUT: [_goes_out, *_GIFTS],
    Because.GAVE_AWAY: _GIFTS,
}
