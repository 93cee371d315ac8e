"""Sets of cards as the bits of one integer.

Each suit has a lane of 16 bits: the ace, two to king, the ace's place above the king, a joker,
and a spare bit, so that a shift by two never reaches a card of the next suit.
"""

LANE = 16
EVERY_SUIT = 0x0001_0001_0001_0001
RANKS = 0x1FFF
HIGH = 13  # from an ace to its place above the king

ACES = EVERY_SUIT
NATURALS = RANKS * EVERY_SUIT
JOKERS = ACES << 14
EVERY_CARD = NATURALS | JOKERS


def count(cards: int) -> int:
    return cards.bit_count()


def lowest(cards: int) -> int:
    return cards & -cards


def to_places(cards: int, places: int) -> int:
    """Where these cards can lie in a run. `places` are all that the rules allow."""
    return (cards | (cards & ACES) << HIGH) & places


def to_cards(spots: int, places: int) -> int:
    spots &= places
    return spots & NATURALS | spots >> HIGH & ACES


def ranks_held(cards: int, times: int) -> int:
    """Every card of each rank that `cards` has in at least one, two or three suits."""
    a, b, c, d = cards, cards >> LANE, cards >> 2 * LANE, cards >> 3 * LANE
    if times == 1:
        ranks = a | b | c | d
    elif times == 2:
        ranks = a & b | c & d | (a | b) & (c | d)
    else:
        ranks = a & b & (c | d) | c & d & (a | b)
    return (ranks & RANKS) * EVERY_SUIT


def in_sets(cards: int) -> int:
    return cards & ranks_held(cards, 3)


def in_runs(cards: int, places: int) -> int:
    held = to_places(cards, places)
    starts = held & held >> 1 & held >> 2
    return to_cards(starts | starts << 1 | starts << 2, places)


def completers(cards: int, places: int) -> int:
    """The cards that make a meld with two of `cards`."""
    held = to_places(cards, places)
    runs = held << 1 & held << 2 | held >> 1 & held >> 2 | held << 1 & held >> 1
    return to_cards(runs, places) | ranks_held(cards, 2) & ~cards | ranks_held(cards, 3)


def neighbours(cards: int, places: int) -> int:
    """The cards that could share a meld of three with one of `cards`."""
    held = to_places(cards, places)
    runs = held << 1 | held << 2 | held >> 1 | held >> 2
    return to_cards(runs, places) | ranks_held(cards, 1) & ~cards | ranks_held(cards, 2)


def thirds(card: int, cards: int, places: int) -> int:
    """The cards that make a meld with `card` and one of `cards`."""
    spot, held = to_places(card, places), to_places(cards, places)
    up, down = spot << 1 & held, spot >> 1 & held
    runs = up << 1 | up >> 2 | down >> 1 | down << 2
    runs |= (spot << 2 & held) >> 1 | (spot >> 2 & held) << 1
    rank = ranks_held(card, 1) & ~card
    partner = lowest(rank & cards)
    return to_cards(runs, places) | (rank & ~partner if partner else 0)


def hopeful(cards: int, pool: int, places: int) -> int:
    """Those of `cards` that have a partner among them, and a third card in `pool`."""
    held, live = to_places(cards, places), to_places(pool, places)
    close = held & held >> 1 & (live << 1 | live >> 2)
    gapped = held & held >> 2 & live >> 1
    runs = to_cards(close | close << 1 | gapped | gapped << 2, places)
    return runs | cards & ranks_held(cards, 2) & ranks_held(pool & ~cards, 1)
