"""A position as the numbers that a network judges it by, scaled to about 0 to 1.

Nothing here reads the stock or another seat's hand. The rival is the next seat, which gets the
first chance at the pile. A change here calls for new weights.
"""

from math import exp, log

from .bits import ACES, HIGH, JOKERS, completers, count, hopeful, neighbours, thirds
from .layout import Layout, addable, fitting, meldable, size
from .table import ModelTable, next_seat, partner_of, unseen_by, worth

# The moments of a turn at which a position is judged.
BEFORE_DRAW, BEFORE_DISCARD, AFTER_DISCARD = range(3)

# Where each group of inputs starts.
RULES, OTHERS, HAND, RIVALS_HAND, MY_PILE, RIVALS_PILE, SIDES = 0, 11, 28, 57, 69, 85, 104


def describe_turn(table: ModelTable, seat: int) -> None:
    """Set the inputs that no choice of this seat can change."""
    _describe_rules(table)
    _describe_others(table, seat)


def describe_choice(
    table: ModelTable, seat: int, layout: Layout, pile_size: int, moment: int
) -> None:
    """Set the rest, for a hand and a pile as some choice would leave them."""
    unseen, rival, pile = unseen_by(table, seat), next_seat(table, seat), 0
    for index in range(pile_size):
        pile |= table.pile[index]
    ready = meldable(table, layout, layout.hand)
    _describe_hand(table, layout, ready, unseen, pile, moment)
    _describe_rivals_hand(table, rival, layout, layout.hand & ~ready, unseen, pile)
    prize = _describe_my_pile(table, layout, ready, unseen, pile, pile_size)
    _describe_rivals_pile(table, rival, layout, unseen, pile, pile_size, prize)
    if table.sides < table.seats:
        _describe_sides(table, seat, layout, pile)


def _describe_rules(table: ModelTable) -> None:
    x, at = table.inputs, RULES
    x[at] = min(table.seats - 2, 1)
    x[at + 1] = (table.seats - 2) / 6
    x[at + 2] = table.whole_pile
    x[at + 3] = table.rummy_call
    x[at + 4] = table.free_turns > 0
    x[at + 5] = table.must_discard
    x[at + 6] = table.take_needs_meld
    x[at + 7] = table.out_bonus / 50
    x[at + 8] = 1 - (table.places >> HIGH & 1)
    x[at + 9] = (worth(table, 1) - 15) / 10
    x[at + 10] = count(table.unshown & JOKERS) / 2


def _describe_others(table: ModelTable, seat: int) -> None:
    x, at, rival = table.inputs, OTHERS, next_seat(table, seat)
    shortest, cards = table.held[rival], 0
    for other in range(table.seats):
        if other != seat:
            shortest, cards = min(shortest, table.held[other]), cards + table.held[other]
    stock, known = table.stock_size, table.known[rival]
    x[at] = stock / 25
    x[at + 1] = stock == 0
    x[at + 2] = stock < table.seats
    x[at + 3] = stock <= table.seats
    x[at + 4] = max(0.0, 1 - stock / (4 * table.seats))
    x[at + 5] = stock % table.seats == 0
    x[at + 6] = table.held[rival] / 13
    x[at + 7] = 1 / shortest
    x[at + 8] = shortest <= 2
    x[at + 9] = max(0.0, 1 - shortest / 7)
    x[at + 10] = cards / (table.seats - 1) / 13
    x[at + 11] = count(known) / 8
    x[at + 12] = worth(table, known) / 60
    x[at + 13] = table.laid[rival] / 100
    x[at + 14] = min(table.volunteered[rival], 6) / 6
    x[at + 15] = table.takes[rival] / 4
    x[at + 16] = 1 - table.may_add[rival]


def _describe_hand(
    table: ModelTable, layout: Layout, ready: int, unseen: int, pile: int, moment: int
) -> None:
    x, at, places = table.inputs, HAND, table.places
    hand, jokers = layout.hand, count(layout.hand & JOKERS)
    loose = hand & ~ready & ~JOKERS
    loose_count = count(loose) + count(layout.twins)
    # What is left once the jokers have found pairs and the discard is made.
    paired = count(hopeful(loose, ~loose, places))
    to_go = loose_count - min(2 * jokers, paired) - (moment == BEFORE_DISCARD)
    ready_points = (worth(table, ready) + worth(table, hand & JOKERS)) / 100
    loose_points = (worth(table, loose) + worth(table, layout.twins)) / 100
    waiting = hopeful(loose, unseen, places)
    outs, fits = completers(loose, places) & unseen, fitting(table, layout)
    x[at] = moment == BEFORE_DRAW
    x[at + 1] = moment == BEFORE_DISCARD
    x[at + 2] = size(layout) / 13
    x[at + 3] = ready_points
    x[at + 4] = count(ready) / 10
    x[at + 5] = loose_points
    x[at + 6] = loose_count / 10
    x[at + 7] = to_go <= 0
    x[at + 8] = to_go <= 1
    x[at + 9] = to_go <= 2
    x[at + 10] = max(0.0, 1 - to_go / 6)
    x[at + 11] = jokers
    x[at + 12] = 1 - layout.may_add
    x[at + 13] = count(waiting) / 8
    x[at + 14] = worth(table, waiting) / 60
    x[at + 15] = count(outs) / 8
    x[at + 16] = worth(table, outs) / 60
    x[at + 17] = count(completers(hand, places) & unseen) / 10
    x[at + 18] = count(completers(ready, places) & unseen) / 5
    x[at + 19] = count(loose & ~waiting & completers(unseen | pile, places)) / 5
    x[at + 20] = worth(table, loose & ~completers(unseen | pile | hand, places)) / 30
    x[at + 21] = count(loose & addable(table, layout, loose | unseen)) / 4
    x[at + 22] = count(fits & unseen) / 5
    x[at + 23] = count(fits & hand) / 3
    x[at + 24] = count(loose & ACES) / 2
    x[at + 25] = ready_points * x[OTHERS + 2]
    x[at + 26] = ready_points * x[OTHERS + 7] * 2
    x[at + 27] = loose_points * x[OTHERS + 7] * 2
    x[at + 28] = loose_points * x[OTHERS + 4]


def _describe_rivals_hand(
    table: ModelTable, rival: int, layout: Layout, loose: int, unseen: int, pile: int
) -> None:
    """What the rival can do with the cards that it is known to hold, and those that it may."""
    x, at, known = table.inputs, RIVALS_HAND, table.known[rival]
    holds, ready = _share_held(table, rival, unseen), meldable(table, layout, known)
    wanted = completers(known, table.places)
    at_best = meldable(table, layout, known | unseen | pile)
    x[at] = worth(table, ready) / 50
    x[at + 1] = 1 / (1 + max(0, table.held[rival] - count(ready)))
    x[at + 2] = count(known & ~ready) / 5
    x[at + 3] = count(wanted & unseen) / 5
    x[at + 4] = count(wanted & loose) / 2
    x[at + 5] = holds
    x[at + 6] = count(fitting(table, layout) & unseen) * holds / 2
    x[at + 7] = worth(table, addable(table, layout, known | unseen)) * holds / 40
    x[at + 8] = worth(table, unseen) * holds / 80
    x[at + 9] = worth(table, meldable(table, layout, known | unseen)) * holds * holds / 50
    x[at + 10] = (count(known & ~at_best) + count(unseen & ~at_best) * holds) / 3
    x[at + 11] = worth(table, loose & neighbours(known, table.places)) / 50


def _share_held(table: ModelTable, rival: int, unseen: int) -> float:
    """The chance that a given unseen card is in the rival's hand."""
    return min(0.95, max(0, table.held[rival] - count(table.known[rival])) / max(1, count(unseen)))


def _describe_my_pile(
    table: ModelTable, layout: Layout, ready: int, unseen: int, pile: int, pile_size: int
) -> float:
    """How deep this hand reaches, and which draws would open more. Returns the points in reach."""
    x, at, places, hand = table.inputs, MY_PILE, table.places, layout.hand
    may_add = layout.may_add and not table.take_needs_meld
    fits = addable(table, layout, hand | pile) if may_add else 0
    over = pile if table.whole_pile else 0
    reach = keys = deep_keys = 0
    for index in range(pile_size - 1, -1, -1):
        card = table.pile[index]
        over |= card
        missing = thirds(card, hand | over, places)
        if missing & (hand | over) or card & (fits | JOKERS) or (missing and hand & JOKERS):
            reach, keys, deep_keys = over, 0, 0
        else:
            keys |= missing & unseen
            deep_keys += count(missing & unseen) * count(over & ~reach)
    ready_points = worth(table, ready)
    after = meldable(table, layout, hand | reach) if reach else ready
    at_best = meldable(table, layout, hand | pile)
    prize = (worth(table, after) - ready_points) / 50
    left = count((hand | reach) & ~after & ~JOKERS)
    x[at] = pile_size / 10
    x[at + 1] = worth(table, pile) / 100
    x[at + 2] = reach != 0
    x[at + 3] = count(reach) / 10
    x[at + 4] = prize
    x[at + 5] = worth(table, reach & ~after) / 50
    x[at + 6] = left / 10
    x[at + 7] = reach != 0 and left <= 1
    x[at + 8] = count(keys) / 8
    x[at + 9] = deep_keys / 40
    x[at + 10] = (worth(table, at_best) - worth(table, after)) / 50
    x[at + 11] = count(completers(hand | pile, places) & unseen) / 12
    x[at + 12] = count(hopeful((hand | reach) & ~after, unseen, places)) / 8
    x[at + 13] = count(hand & ~after & ~neighbours(hand | pile, places)) / 4
    x[at + 14] = count(pile & completers(hand, places)) / 3
    x[at + 15] = worth(table, meldable(table, layout, pile)) / 50
    return prize


def _describe_rivals_pile(
    table: ModelTable,
    rival: int,
    layout: Layout,
    unseen: int,
    pile: int,
    pile_size: int,
    prize: float,
) -> None:
    """The chance that the rival can take, and the points that it would pick up.

    Cards that it has already passed over are counted apart, as it is less likely to want those.
    """
    x, at, places, known = table.inputs, RIVALS_PILE, table.places, table.known[rival]
    fits = bridged = 0
    if table.may_add[rival] and not table.take_needs_meld:
        fits = addable(table, layout, known | pile)
        bridged = addable(table, layout, known | pile | unseen & fitting(table, layout))
    holds = _share_held(table, rival, unseen)
    lacks_one, lacks_pair = log(1 - holds), log(1 - holds * holds)
    over = pile if table.whole_pile else 0
    sure = 0
    new_chance = new_haul = old_chance = old_haul = top_chance = 0.0
    for index in range(pile_size - 1, -1, -1):
        card = table.pile[index]
        over |= card
        missing = thirds(card, known | over, places)
        if missing & (known | over) or card & (fits | JOKERS):
            sure, chance = over, 1.0
        else:
            pairs = count(thirds(card, unseen, places) & unseen) / 2
            singles = count(missing & unseen) + count(card & bridged)
            chance = 1 - exp(singles * lacks_one + pairs * lacks_pair)
        if index == pile_size - 1:
            top_chance = chance
        haul = worth(table, over) / 50
        if card & table.passed[rival] and not missing & over & ~table.passed[rival]:
            old_chance += chance * (1 - old_chance)
            old_haul += chance * (haul - old_haul)
        else:
            new_chance += chance * (1 - new_chance)
            new_haul += chance * (haul - new_haul)
    top = table.pile[pile_size - 1] if pile_size else 0
    theirs = worth(table, meldable(table, layout, known))
    second_chance = x[MY_PILE + 2] * (1 - new_chance) * (1 - old_chance)
    x[at] = sure != 0
    x[at + 1] = count(sure) / 10
    x[at + 2] = (worth(table, meldable(table, layout, known | sure)) - theirs) / 50 if sure else 0.0
    x[at + 3] = (worth(table, meldable(table, layout, known | pile)) - theirs) / 50
    x[at + 4] = new_chance
    x[at + 5] = new_haul
    x[at + 6] = old_chance
    x[at + 7] = old_haul
    x[at + 8] = top_chance
    x[at + 9] = top_chance * worth(table, top) / 10
    x[at + 10] = worth(table, top & (fitting(table, layout) | JOKERS)) / 10
    x[at + 11] = prize * (1 - new_chance)
    x[at + 12] = prize * (1 - new_chance) * (1 - old_chance)
    x[at + 13] = x[HAND + 3] * (table.stock_size <= table.seats) * (1 - second_chance) * 2
    x[at + 14] = count(completers(known | pile, places) & unseen) * holds / 3
    x[at + 15] = count(top & neighbours(table.thrown[rival], places))
    x[at + 16] = count(top & neighbours(known, places))
    x[at + 17] = second_chance
    x[at + 18] = (1 - new_chance) * (1 - old_chance) * (table.stock_size == 0)


def _describe_sides(table: ModelTable, seat: int, layout: Layout, pile: int) -> None:
    """Set the inputs that only the partners' network has."""
    x, at, partner = table.inputs, SIDES, partner_of(table, seat)
    known = table.known[partner]
    ready = worth(table, meldable(table, layout, known))
    shortest, cards, theirs = table.held[next_seat(table, seat)], 0, 0
    for other in range(table.seats):
        if other % table.sides != seat % table.sides:
            shortest, cards = min(shortest, table.held[other]), cards + table.held[other]
            theirs += worth(table, table.known[other])
    x[at] = table.held[partner] / 13
    x[at + 1] = 1 / table.held[partner]
    x[at + 2] = worth(table, known) / 60
    x[at + 3] = ready / 50
    x[at + 4] = (worth(table, meldable(table, layout, known | pile)) - ready) / 50
    x[at + 5] = 1 / shortest
    x[at + 6] = cards / (table.seats - 2) / 13
    x[at + 7] = theirs / (table.seats - 2) / 60
