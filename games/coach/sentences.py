"""What the coach can say. games/puzzles/puzzles.jsonl refers to the effects by name.

Each is a whole sentence to the player, and has no figure. `%(played)s` are the cards of the move
that it is about, and `%(meld)s` is the meld that they are added to.
"""

from enum import Enum, IntEnum
from typing import NamedTuple

from games.rummy.text import gettext_noop as _


class Tense(IntEnum):
    NOW = 0  # the move is still to be made
    MISSED = 1  # the worse move was made
    MADE = 2  # the better one was


class Wording(NamedTuple):
    now: str
    past: str = ""  # if it differs
    made: str = ""  # if it differs from the past of a missed move

    def of(self, tense: Tense) -> str:
        return next(text for text in reversed(self[: tense + 1]) if text)


class Doing(Enum):
    """The advice to make a move."""

    DRAW = Wording(
        _("Draw from the stock."),
        _("It would have been better to draw from the stock."),
        _("You were right to draw from the stock."),
    )
    END = Wording(
        _("End the round."),
        _("It would have been better to end the round."),
        _("You were right to end the round."),
    )
    TAKE = Wording(
        _("Take the %(played)s."),
        _("It would have been better to take the %(played)s."),
        _("You were right to take the %(played)s."),
    )
    DIG = Wording(
        _("Dig down to the %(played)s."),
        _("It would have been better to dig down to the %(played)s."),
        _("You were right to dig down to the %(played)s."),
    )
    TAKE_ALL = Wording(
        _("Take the whole discard pile."),
        _("It would have been better to take the whole discard pile."),
        _("You were right to take the whole discard pile."),
    )
    LAY = Wording(
        _("Lay out %(played)s."),
        _("It would have been better to lay out %(played)s."),
        _("You were right to lay out %(played)s."),
    )
    ADD = Wording(
        _("Add the %(played)s to %(meld)s."),
        _("It would have been better to add the %(played)s."),
        _("You were right to add the %(played)s."),
    )
    DISCARD = Wording(
        _("Discard the %(played)s."),
        _("It would have been better to discard the %(played)s."),
        _("You were right to discard the %(played)s."),
    )
    HOLD = Wording(  # a discard, rather than laying out %(cards)s
        _("Keep %(cards)s for now, and discard the %(played)s."),
        _("It would have been better to keep %(cards)s, and discard the %(played)s."),
        _("You were right to keep %(cards)s, and discard the %(played)s."),
    )
    CALL = Wording(
        _("Call Rummy."),
        _("It would have been better to call Rummy."),
        _("You were right to call Rummy."),
    )


class Instead(Enum):
    """A hint's rival that is not clearly worse. Each has the name of its `Doing`."""

    DRAW = Wording(_("Drawing from the stock is about as good."))
    END = Wording(_("Ending the round is about as good."))
    TAKE = Wording(_("Taking the %(played)s is about as good."))
    DIG = Wording(_("Digging down to the %(played)s is about as good."))
    TAKE_ALL = Wording(_("Taking the whole discard pile is about as good."))
    LAY = Wording(_("Laying out %(played)s is about as good."))
    ADD = Wording(_("Adding the %(played)s to %(meld)s is about as good."))
    DISCARD = Wording(_("Discarding the %(played)s is about as good."))
    CALL = Wording(_("Calling Rummy is about as good."))


class Because(Enum):
    # What made the better move possible.
    ON_TOP = Wording(
        _("You have %(cards)s, and the %(played)s lies on top of the discard pile."),
        _("You had %(cards)s, and the %(played)s lay on top of the discard pile."),
    )
    IN_PILE = Wording(
        _("You have %(cards)s, and the discard pile holds %(played)s."),
        _("You had %(cards)s, and the discard pile held %(played)s."),
    )
    MELD_IN_PILE = Wording(
        _("The discard pile holds a whole meld: %(played)s."),
        _("The discard pile held a whole meld: %(played)s."),
    )
    PILE_FITS = Wording(
        _("The %(played)s in the discard pile fits %(meld)s on the table."),
        _("The %(played)s in the discard pile fitted %(meld)s on the table."),
    )
    PILE_EXTENDS = Wording(
        _("The discard pile holds %(played)s, which fit %(meld)s on the table."),
        _("The discard pile held %(played)s, which fitted %(meld)s on the table."),
    )
    FREE_CARD = Wording(
        _("You may take the %(played)s without laying it out."),
        _("You were free to take the %(played)s without laying it out."),
    )
    HAS_MELD = Wording(_("You have a meld in your hand."), _("You had a meld in your hand."))
    CAN_ADD = Wording(
        _("You have %(played)s, and %(meld)s is on the table."),
        _("You had %(played)s, and %(meld)s was on the table."),
    )
    CAN_CALL = Wording(
        _("The %(played)s has just been discarded, and it fits %(meld)s."),
        _("The %(played)s had just been discarded, and it fitted %(meld)s."),
    )
    LONER = Wording(
        _("The %(played)s goes with nothing else in your hand."),
        _("The %(played)s went with nothing else in your hand."),
    )
    EITHER = Wording(
        _("You can discard the %(played)s or the %(cards)s."),
        _("You could discard the %(played)s or the %(cards)s."),
    )
    LAY_CAN_WAIT = Wording(
        _("You can lay out %(cards)s, but there is no hurry."),
        _("There was no hurry to lay out %(cards)s."),
    )
    ADD_CAN_WAIT = Wording(
        _("You can add the %(cards)s to a meld, but there is no hurry."),
        _("There was no hurry to add the %(cards)s to a meld."),
    )
    OWN_BAIT = Wording(
        _("You can lay out the %(played)s, but it does more as bait to pick up later."),
        _("The %(played)s could be laid out, but it did more as bait to pick up later."),
    )
    PILE_CAN_WAIT = Wording(
        _("You can take from the discard pile, but it may be worth more later."),
        _("The discard pile could wait, and might be worth more later."),
    )
    NO_STOCK = Wording(_("The stock is empty."), _("The stock was empty."))

    # What holds for only one of the two moves.
    BAIT = Wording(
        _("You have %(cards)s, so the %(played)s is bait that you can dig for later."),
        _("You had %(cards)s, so the %(played)s was bait that you could dig for later."),
    )
    LOSES_KEY = Wording(
        _("As long as you hold %(played)s, you can dig for the %(cards)s."),
        _("As long as you held %(played)s, you could dig for the %(cards)s."),
    )
    BREAKS_PAIR = Wording(
        _("Your %(cards)s lack only one card to be a meld."),
        _("Your %(cards)s lacked only one card to be a meld."),
    )
    ENDS_ROUND = Wording(
        _("If you play %(played)s, the round ends this turn."),
        _("Playing %(played)s meant that the round ended that turn."),
    )
    TOO_DEEP = Wording(
        _("The discard pile also holds %(cards)s, which you cannot lay out yet."),
        _("The discard pile also held %(cards)s, which you could not lay out yet."),
    )
    TAKES_EARLY = Wording(
        _("The %(cards)s can wait: dig for it later, and you get more cards with it."),
        _("The %(cards)s could wait: by digging for it later you would get more cards with it."),
    )
    WARNS = Wording(
        _("If you lay out %(played)s, your shorter hand warns the others."),
        _("Laying out %(played)s meant a shorter hand, which warns the others."),
    )
    KEEPS_COSTLY = Wording(
        _("The %(cards)s costs more than the %(played)s if you are caught with it."),
        _("The %(cards)s was costlier to be caught with than the %(played)s."),
    )
    OPENS = Wording(
        _("If you lay out %(played)s, others can add the %(cards)s."),
        _("With %(played)s on the table, others could add the %(cards)s."),
    )
    OPENS_WAY_OUT = Wording(
        _("%(name)s has a single card left, and can add the %(cards)s if you lay out %(played)s."),
        _("%(name)s had a single card left, and the %(cards)s would fit %(played)s."),
    )
    FEEDS_MELD = Wording(
        _("The %(played)s fits %(cards)s on the table, where anyone can add it."),
        _("The %(played)s fitted %(cards)s on the table, where anyone could add it."),
    )
    FEEDS_HAND = Wording(
        _("%(name)s has picked up %(cards)s, so the %(played)s is just the card for a meld."),
        _("%(name)s had picked up %(cards)s, so the %(played)s was just the card for a meld."),
    )
    FEEDS_PILE = Wording(
        _("The %(played)s makes a meld with %(cards)s in the discard pile, for anyone to take."),
        _("The %(played)s made a meld with %(cards)s in the discard pile, for anyone to take."),
    )
    PAIRS_IN_PILE = Wording(
        _("The %(played)s and the %(cards)s in the discard pile are one card short of a meld."),
        _("The %(played)s and the %(cards)s in the discard pile were one card short of a meld."),
    )
    LEAVES_PILE = Wording(
        _("%(name)s can dig for the %(cards)s if you leave it."),
        _("%(name)s could dig for the %(cards)s if you left it."),
    )
    CAN_USE = Wording(
        _("%(name)s has picked up cards that make the %(played)s useful."),
        _("%(name)s had picked up cards that made the %(played)s useful."),
    )
    CAN_USE_BOTH = Wording(
        _("%(name)s can use both, but the %(played)s is worth more than the %(cards)s."),
        _("%(name)s could use both, but the %(played)s was worth more than the %(cards)s."),
    )
    LOSES_GAMBLE = Wording(
        _("No card in the discard pile can be laid out, so a gamble is lost."),
        _("No card in the discard pile could be laid out, so a gamble was bound to be lost."),
    )

    # Where a risk comes from, when it is not from cards that have been seen.
    ONE_UNSEEN = Wording(
        _("You have not seen the %(cards)s, and whoever holds it can use the %(played)s."),
        _("You had not seen the %(cards)s, and whoever held it could use the %(played)s."),
    )
    TWO_UNSEEN = Wording(
        _("You have not seen %(cards)s, and whoever holds both can use the %(played)s."),
        _("You had not seen %(cards)s, and whoever held both could use the %(played)s."),
    )
    FEW_CARDS = Wording(_("%(name)s has few cards left."), _("%(name)s had few cards left."))
    FEW_TO_ADD = Wording(
        _("%(name)s has few cards left, and may get rid of them on what you lay out."),
        _("%(name)s had few cards left, and might get rid of them on what you laid out."),
    )
    FEW_TO_FEED = Wording(
        _("%(name)s has few cards left, and the %(played)s is more likely to be of use to them."),
        _("%(name)s had few cards left, and the %(played)s was more likely to be of use to them."),
    )
    HIDDEN = Wording(
        _("The risk lies in cards that you cannot see."),
        _("The risk lay in cards that you could not see."),
    )

    # What follows from the better move this turn.
    GOES_OUT = Wording(
        _("Then you can go out at once."),
        _("Then you could have gone out at once."),
        _("Then you could go out at once."),
    )
    LAYS_MORE = Wording(
        _("Then you can lay out more points this turn."),
        _("Then you could have laid out more points that turn."),
        _("Then you could lay out more points that turn."),
    )

    # Its effects, which the rollouts find.
    LAID = Wording(_("That usually gets you more points on the table in the end."))
    CAUGHT = Wording(_("That usually leaves less in your hand when the round ends."))
    THEY_LAID = Wording(_("That usually gives away fewer points."))
    THEY_WERE_CAUGHT = Wording(_("That more often catches an opponent with points in hand."))
    WENT_OUT = Wording(_("That gives you a better chance of going out first."))
    THEY_TOOK = Wording(_("That lowers the risk of someone picking up the pile."))
    THEY_WENT_OUT = Wording(_("That lowers the risk of someone going out before your next turn."))
    MISSED_WIN = Wording(_("That would almost surely have won you the whole game."))
    GAVE_AWAY = Wording(_("Your move made it far likelier that you would lose the whole game."))

    # Only in hints, and of a try.
    CLOSE_CALL = Wording(_("The coach prefers another move, but yours is not clearly worse."))
    BETTER_CHANCE = Wording(_("That gives you a better chance to win the whole game."))
    FOR_THE_GAME = Wording(_("That gives fewer points, but a better chance to win the game."))
    NOTHING_TO_TAKE = Wording(_("There is nothing you can take from the discard pile."))
    PAY_DEBT = Wording(_("You must lay out the %(cards)s that you took."))
    SAFE_GAMBLE = Wording(_("You can lay out the %(cards)s on top, so this gamble cannot be lost."))
    BLIND_GAMBLE = Wording(
        _("The top card alone does not win a gamble. The rest is for you to remember.")
    )
    NO_CHOICE = Wording(_("There is no real choice here."))
