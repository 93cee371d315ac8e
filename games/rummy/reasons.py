"""Why a move is refused."""

from collections.abc import Iterable
from enum import Enum

from .cards import Card, write_cards
from .text import gettext_noop


class Reason(Enum):
    NO_SUCH_SEAT = gettext_noop("That seat is not in this game.")
    ROUND_OVER = gettext_noop("The round is over.")
    NOT_YOUR_TURN = gettext_noop("It is not your turn.")
    DRAW_FIRST = gettext_noop("First draw from the stock or take from the discard pile.")
    ALREADY_DRAWN = gettext_noop("You have already drawn this turn.")
    STOCK_EMPTY = gettext_noop("The stock is empty. Take from the discard pile or end the round.")
    STOCK_NOT_EMPTY = gettext_noop("The round can only be ended when the stock is empty.")
    PILE_EMPTY = gettext_noop("The discard pile is empty.")
    NOT_IN_PILE = gettext_noop("The %(cards)s is not at that place in the discard pile.")
    WHOLE_PILE_ONLY = gettext_noop("At this table you take the whole discard pile or none of it.")
    OPEN_FIRST = gettext_noop(
        "At this table you lay out a meld before you take from the discard pile."
    )
    CANNOT_BE_LAID = gettext_noop("You can only take the %(cards)s if you can lay it out.")
    NONE_CAN_BE_LAID = gettext_noop(
        "You can only take the discard pile if you can lay out one of its cards."
    )
    NOT_IN_HAND = gettext_noop("You do not hold the %(cards)s.")
    TOO_FEW_CARDS = gettext_noop("A set or a run needs at least three cards.")
    NOT_A_MELD = gettext_noop("Those cards are neither a set nor a run.")
    SUIT_TWICE = gettext_noop("A set has at most four cards, all of different suits.")
    ACE_IS_LOW = gettext_noop("At this table aces are always low.")
    ROUND_THE_CORNER = gettext_noop("A run cannot go on from the king past the ace to the two.")
    ONLY_JOKERS = gettext_noop("A meld needs at least one card that is not a joker.")
    JOKER_UNNAMED = gettext_noop("Give the joker a rank in a set, or a card in a run.")
    NO_SUCH_MELD = gettext_noop("There is no such meld on the table.")
    DOES_NOT_FIT = gettext_noop("You cannot add %(cards)s to that meld.")
    OWN_MELD_FIRST = gettext_noop("Lay out a meld of your own first.")
    MUST_DISCARD = gettext_noop("Keep one card: at this table you go out by discarding.")
    OWED = gettext_noop("The %(cards)s must be laid out first.")
    ONE_IS_OWED = gettext_noop("One of the cards that you took must be laid out first.")
    NEEDS_NEW_MELD = gettext_noop(
        "At this table a card from the discard pile must go into a new meld."
    )
    STRANDS_OWED = gettext_noop("Then you could not lay out the card that you took.")
    JUST_TAKEN = gettext_noop("You just took the %(cards)s, so discard another card.")
    NO_CALLS = gettext_noop("Nobody calls Rummy at this table.")
    NOTHING_TO_CALL = gettext_noop(
        "You can only call the card just discarded, and only before the next player draws."
    )
    OWN_DISCARD = gettext_noop("You cannot call your own discard.")
    PARTNERS_DISCARD = gettext_noop("You cannot call your partner's discard.")


class IllegalMove(Exception):
    def __init__(self, reason: Reason, cards: Iterable[Card] = ()) -> None:
        self.reason, self.cards = reason, tuple(cards)

    def __str__(self) -> str:
        return self.reason.value % {"cards": write_cards(self.cards)}
