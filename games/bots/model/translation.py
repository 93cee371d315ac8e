"""Between the engine's views and moves and the model's numbers."""

from collections.abc import Iterable

from games.rummy import Add, Call, Card, Discard, Draw, Lay, Meld, Rules, SeatView, Step, Take
from games.rummy.cards import DECK, JOKER, SUITS
from games.rummy.melds import LARGEST_SET, LONGEST_RUN
from games.rummy.rules import IDLE_TURNS
from games.rummy.scoring import laid_points, points
from games.rummy.state import lost_gambles

from ..memory import known_hands, unseen_cards
from .bits import ACES, HIGH, JOKERS, LANE, NATURALS, count, in_runs, in_sets, lowest, ranks_held
from .layout import Layout
from .table import DRAWING, PLAYING, POINT_BITS, ModelTable, partner_of

BITS = {card: 1 << LANE * SUITS.index(card.suit) + card.rank - 1 for card in DECK}


def naturals(cards: Iterable[Card]) -> int:
    return sum({BITS.get(card, 0) for card in cards})


def bit_in(hand: int, card: Card) -> int:
    return lowest(hand & JOKERS) if card.joker else BITS[card]


def empty_table(rules: Rules, seats: int) -> ModelTable:
    table = ModelTable(
        seats=seats,
        places=NATURALS if rules.ace == "low" else NATURALS | ACES << HIGH,
        low_ace_loss=rules.high_ace - rules.low_ace,
        out_bonus=rules.out_bonus,
        whole_pile=rules.takes_whole_pile,
        sides=len(rules.sides(seats)),
        rummy_call=rules.rummy_call,
        take_needs_meld=rules.take_needs_meld,
        free_turns=IDLE_TURNS if rules.top_card_free else 0,
        must_discard=rules.must_discard,
    )
    worths = [(bits, points(rules, card)) for card, bits in (*BITS.items(), (JOKER, JOKERS))]
    for digit in range(POINT_BITS):
        table.point_bits[digit] = sum(bits for bits, worth in worths if worth >> digit & 1)
    table.may_add[:seats] = [not rules.own_meld_first] * seats
    table.may_take[:seats] = [not rules.open_first] * seats
    return table


class Numbering:
    """Gives cards their bits. Each joker gets one of its own."""

    def __init__(self) -> None:
        self._jokers = JOKERS

    def bit(self, card: Card) -> int:
        if not card.joker:
            return BITS[card]
        joker = lowest(self._jokers)
        self._jokers ^= joker
        return joker

    def bits(self, cards: Iterable[Card]) -> tuple[int, int]:
        """The cards, and those of them that come twice."""
        once = twice = 0
        for bit in map(self.bit, cards):
            once, twice = once | bit, twice | once & bit
        return once, twice


def table_of(view: SeatView) -> ModelTable:
    """What the viewer knows. The stock and the others' hidden cards are left out."""
    assert view.seat is not None
    table, me, seats = empty_table(view.rules, view.seats), view.seat - 1, view.seats
    table.target, table.turn, table.idle_turns = view.rules.target, view.turn - 1, view.idle_turns
    table.step = DRAWING if view.step is Step.DRAW else PLAYING
    table.stock_size, table.pile_size = view.stock_size, len(view.pile)
    table.totals[:seats] = view.totals
    table.held[:seats] = view.hand_sizes
    table.laid[:seats] = laid_points(view.rules, view.melds, seats)
    for seat, lost in enumerate(lost_gambles(view.history, seats)):
        table.laid[seat] -= lost * view.rules.gamble

    numbering, known = Numbering(), known_hands(view)
    unseen, table.unshown_twins = numbering.bits(unseen_cards(view))
    # The viewer comes last, so that the others' jokers keep their bits whatever it lays.
    for seat in sorted(range(seats), key=lambda seat: seat == me):
        cards = view.hand if seat == me else known[seat]
        table.hands[seat], table.twins[seat] = numbering.bits(cards)
        table.known[seat] = table.hands[seat]
    table.known[me] = naturals(known[me])
    table.pile[: len(view.pile)] = map(numbering.bit, view.pile)
    hidden = table.hands[me] & ~table.known[me]
    table.unshown, table.unshown_twins = unseen | hidden, table.unshown_twins | unseen & hidden

    hand = table.hands[table.turn]
    table.owed = sum(bit_in(hand, card) for card in view.owed)
    table.kept = (hand & JOKERS if view.kept.joker else BITS[view.kept]) if view.kept else 0
    for meld in view.melds:
        _note_meld(table, meld)
    _note_habits(table, view)
    return table


def _note_meld(table: ModelTable, meld: Meld) -> None:
    for seat in (meld.owner - 1, partner_of(table, meld.owner - 1)):
        table.may_add[seat] = table.may_take[seat] = 1
    if meld.is_run and len(meld.cards) < LONGEST_RUN:
        start = BITS[Card(meld.low, meld.cards[0].suit)]
        table.below |= start >> 1 & table.places
        table.above |= start << len(meld.cards) & table.places
    elif len(meld.cards) < LARGEST_SET:
        cards = naturals(meld.cards)
        table.gaps |= ranks_held(cards, 1) & ~cards


def _note_habits(table: ModelTable, view: SeatView) -> None:
    pile = _opening_pile(view)
    for number, move, taken, _gamble in view.history:
        seat = number - 1
        match move:
            case Draw() | Take():
                del pile[len(pile) - len(taken) :]
                table.took = bool(taken)
                table.takes[seat] += table.took
                table.passed[seat] = naturals(pile)
            case Lay(cards) | Add(cards):
                table.volunteered[seat] += 0 if table.took else len(cards)
                table.news = [news | naturals(cards) for news in table.news]
            case Discard(card):
                pile.append(card)
                table.last_thrown[seat], table.news[seat] = naturals([card]), 0
                table.thrown[seat] |= naturals([card])
            case Call():
                pile.pop()


def _opening_pile(view: SeatView) -> list[Card]:
    pile = list(view.pile)
    for _seat, move, taken, _gamble in reversed(view.history):
        if isinstance(move, Discard):
            pile.pop()
        pile += [move.card.held] if isinstance(move, Call) else taken
    return pile


def first_lay(
    lays: list[Lay | Add], view: SeatView, table: ModelTable, plan: Layout
) -> Lay | Add | None:
    """The legal move that begins a plan, if there is one.

    The model lays three cards and adds the rest. A person lays them together, and so does this.
    """
    seat, first = table.turn, plan.first & NATURALS
    laid = table.hands[seat] & ~plan.hand | table.twins[seat] & ~plan.twins
    sets, runs = in_sets(laid), in_runs(laid, table.places)

    def is_run(lay: Lay | Add) -> bool:
        if isinstance(lay, Add):
            return view.melds[lay.meld - 1].is_run
        return lay.cards[0].rank != lay.cards[1].rank

    def begins_plan(lay: Lay | Add) -> bool:
        cards = naturals(lay.cards)
        spare = laid & ~(sets if is_run(lay) else runs)
        same_jokers = len(lay.cards) - count(cards) == count(plan.first & JOKERS)
        return same_jokers and cards & first == first and not cards & ~(first | spare)

    def preference(lay: Lay | Add) -> tuple[bool, int, bool]:
        return isinstance(lay, Lay) == (count(plan.first) > 2), len(lay.cards), not is_run(lay)

    return max(filter(begins_plan, lays), key=preference, default=None)
