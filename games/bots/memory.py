"""What the round's public moves tell a seat about the cards that it cannot see."""

from collections import Counter

from games.rummy import Add, Card, Cards, Discard, Lay, SeatView


def known_hands(view: SeatView) -> tuple[Cards, ...]:
    """For each seat, the cards that everyone saw it take and that it must still hold."""
    known: list[list[Card]] = [[] for _ in range(view.seats)]
    for seat, move, taken, _gamble in view.history:
        held = known[seat - 1]
        held += taken
        gone = move.cards if isinstance(move, Lay | Add) else ()
        for card in (move.card,) if isinstance(move, Discard) else gone:
            if card.held in held:
                held.remove(card.held)
    return tuple(map(tuple, known))


def unseen_cards(view: SeatView) -> Cards:
    """The cards that may be in the stock or hidden in another hand."""
    left = Counter(view.rules.deck(view.seats))
    left.subtract(view.hand + view.pile)
    left.subtract(card.held for meld in view.melds for card in meld.cards)
    for seat, known in enumerate(known_hands(view), start=1):
        if seat != view.seat:
            left.subtract(known)
    return tuple(left.elements())
