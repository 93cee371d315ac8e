"""What the coach can say. games/puzzles/puzzles.jsonl refers to these by name.

Anyone may read a review, so only a hint's own sentences say "you".
"""

from enum import Enum
from typing import NamedTuple

from games.rummy.text import gettext_noop

ANYONE, EVERYONE = gettext_noop("an opponent"), gettext_noop("each opponent")
EACH_SIDE = gettext_noop("an opposing side")


class Wording(NamedTuple):
    present: str
    would_have: str = ""  # for a move that was not made


class Doing(Enum):
    """A move as `%(move)s` or `%(other)s` in a sentence."""

    DRAW = gettext_noop("drawing")
    END = gettext_noop("ending the round")
    TAKE = gettext_noop("taking the %(cards)s")
    DIG = gettext_noop("digging for the %(cards)s")
    TAKE_ALL = gettext_noop("taking the discard pile")
    LAY = gettext_noop("laying out %(cards)s")
    ADD = gettext_noop("adding %(cards)s to %(meld)s")
    DISCARD = gettext_noop("discarding the %(cards)s")
    CALL = gettext_noop("calling Rummy")
    AGAIN = gettext_noop("that")  # the move of the sentence before


class Because(Enum):
    # The parts of a difference, from the rollouts. A chance is in `points`, and the other move's
    # in `count`.
    LAID = Wording(
        gettext_noop(
            "%(move)s gets about %(points)s more points laid out in the round than %(other)s."
        ),
        gettext_noop(
            "%(move)s would have got about %(points)s more points laid out in the round than "
            "%(other)s."
        ),
    )
    CAUGHT = Wording(
        gettext_noop(
            "%(move)s leaves about %(points)s more points in hand at the end of the round than "
            "%(other)s."
        ),
        gettext_noop(
            "%(move)s would have left about %(points)s more points in hand at the end of the "
            "round than %(other)s."
        ),
    )
    THEY_LAID = Wording(
        gettext_noop(
            "%(move)s lets %(name)s lay out about %(points)s more points in the round than "
            "%(other)s."
        ),
        gettext_noop(
            "%(move)s would have let %(name)s lay out about %(points)s more points in the round "
            "than %(other)s."
        ),
    )
    THEY_WERE_CAUGHT = Wording(
        gettext_noop(
            "%(move)s catches %(name)s with about %(points)s more points in hand than %(other)s."
        ),
        gettext_noop(
            "%(move)s would have caught %(name)s with about %(points)s more points in hand than "
            "%(other)s."
        ),
    )
    WENT_OUT = Wording(
        gettext_noop(
            "%(move)s leads to going out first %(points)s%% of the time, compared with "
            "%(count)s%% for %(other)s."
        ),
        gettext_noop(
            "%(move)s would have led to going out first %(points)s%% of the time, compared with "
            "%(count)s%% for %(other)s."
        ),
    )
    THEY_TOOK = Wording(
        gettext_noop(
            "%(move)s lets %(name)s take from the discard pile straight away %(points)s%% of the "
            "time, compared with %(count)s%% for %(other)s."
        ),
        gettext_noop(
            "%(move)s would have let %(name)s take from the discard pile straight away "
            "%(points)s%% of the time, compared with %(count)s%% for %(other)s."
        ),
    )
    THEY_WENT_OUT = Wording(
        gettext_noop(
            "%(move)s lets %(name)s go out straight away %(points)s%% of the time, compared with "
            "%(count)s%% for %(other)s."
        ),
        gettext_noop(
            "%(move)s would have let %(name)s go out straight away %(points)s%% of the time, "
            "compared with %(count)s%% for %(other)s."
        ),
    )

    # Facts, from the rules engine.
    GOES_OUT = Wording(
        gettext_noop("%(move)s makes it possible to go out this turn."),
        gettext_noop("%(move)s would have made it possible to go out that turn."),
    )
    TAKE_SCORES = Wording(
        gettext_noop(
            "%(move)s brings up to %(points)s points at once, compared with %(count)s from the "
            "hand alone."
        ),
        gettext_noop(
            "%(move)s would have brought %(points)s points at once, compared with %(count)s from "
            "the hand alone."
        ),
    )
    LAYS_MORE = Wording(
        gettext_noop(
            "%(move)s brings up to %(points)s points this turn, compared with %(count)s for "
            "%(other)s."
        ),
        gettext_noop(
            "%(move)s would have brought %(points)s points that turn, compared with %(count)s for"
            " %(other)s."
        ),
    )
    BAIT = Wording(
        gettext_noop(
            "%(move)s sets a trap: with the %(cards)s in hand, the discard can be dug for later."
        ),
        gettext_noop(
            "%(move)s would have set a trap: with the %(cards)s in hand, the discard could be dug"
            " for later."
        ),
    )
    LOSES_KEY = Wording(
        gettext_noop("%(move)s gives up the chance to dig for the %(cards)s."),
        gettext_noop("%(move)s would have given up the chance to dig for the %(cards)s."),
    )
    BREAKS_PAIR = Wording(
        gettext_noop("%(move)s breaks up the pair %(cards)s."),
        gettext_noop("%(move)s would have broken up the pair %(cards)s."),
    )
    ENDS_ROUND = Wording(
        gettext_noop("%(move)s ends the round this turn."),
        gettext_noop("%(move)s would have ended the round that turn."),
    )
    TOO_DEEP = Wording(
        gettext_noop(
            "%(move)s adds at least %(points)s points to the hand that cannot be laid out yet."
        ),
        gettext_noop(
            "%(move)s would have added at least %(points)s points to the hand that could not be "
            "laid out yet."
        ),
    )
    TAKES_EARLY = Wording(
        gettext_noop(
            "%(move)s means laying out the %(cards)s now, rather than digging for it when the "
            "discard pile has grown."
        ),
        gettext_noop(
            "%(move)s would have meant laying out the %(cards)s at once, rather than digging for "
            "it when the discard pile had grown."
        ),
    )
    WARNS = Wording(
        gettext_noop(
            "%(move)s takes the hand down to %(points)s rather than %(count)s cards, which warns "
            "others to lay out."
        ),
        gettext_noop(
            "%(move)s would have taken the hand down to %(points)s rather than %(count)s cards, "
            "which warns others to lay out."
        ),
    )
    HOLDS_POINTS = Wording(
        gettext_noop("%(move)s keeps %(points)s points in hand that could be laid out."),
        gettext_noop("%(move)s would have kept %(points)s points in hand that could be laid out."),
    )
    KEEPS_COSTLY = Wording(
        gettext_noop(
            "%(move)s keeps the %(cards)s, which costs %(points)s points if it is still in hand "
            "at the end."
        ),
        gettext_noop(
            "%(move)s would have kept the %(cards)s, which costs %(points)s points if it is still"
            " in hand at the end."
        ),
    )
    OPENS = Wording(
        gettext_noop("%(move)s lets others add the %(cards)s."),
        gettext_noop("%(move)s would have let others add the %(cards)s."),
    )
    OPENS_WAY_OUT = Wording(
        gettext_noop("%(move)s lets others add the %(cards)s, and %(name)s has one card left."),
        gettext_noop(
            "%(move)s would have let others add the %(cards)s, and %(name)s had one card left."
        ),
    )
    FEEDS_MELD = Wording(
        gettext_noop("%(move)s gives away a card that fits the %(cards)s on the table."),
        gettext_noop(
            "%(move)s would have given away a card that fitted the %(cards)s on the table."
        ),
    )
    FEEDS_HAND = Wording(
        gettext_noop("%(move)s completes a meld with the %(cards)s, which %(name)s has picked up."),
        gettext_noop(
            "%(move)s would have completed a meld with the %(cards)s, which %(name)s had picked up."
        ),
    )
    FEEDS_PILE = Wording(
        gettext_noop(
            "%(move)s completes a meld with the %(cards)s in the discard pile, for anyone to take."
        ),
        gettext_noop(
            "%(move)s would have completed a meld with the %(cards)s in the discard pile, for "
            "anyone to take."
        ),
    )
    PAIRS_IN_PILE = Wording(
        gettext_noop(
            "%(move)s puts it with the %(cards)s in the discard pile, one card short of a meld."
        ),
        gettext_noop(
            "%(move)s would have put it with the %(cards)s in the discard pile, one card short of "
            "a meld."
        ),
    )
    LEAVES_PILE = Wording(
        gettext_noop(
            "%(move)s leaves the %(cards)s in the discard pile, where %(name)s can dig for it."
        ),
        gettext_noop(
            "%(move)s would have left the %(cards)s in the discard pile, where %(name)s could dig "
            "for it."
        ),
    )

    LOSES_GAMBLE = Wording(
        gettext_noop("%(move)s costs %(points)s points, as no card in it can be laid out."),
        gettext_noop(
            "%(move)s would have cost %(points)s points, as no card in it could be laid out."
        ),
    )

    # The whole difference, which opens an explanation.
    OVERALL = Wording(
        gettext_noop("%(move)s is worth about %(points)s points more than %(other)s."),
        gettext_noop("%(move)s would have been worth about %(points)s points more than %(other)s."),
    )

    # Only in hints.
    BEST = Wording(gettext_noop("%(move)s is best."))
    CLOSE_CALL = Wording(
        gettext_noop("%(move)s is the expert's choice, but %(other)s is not clearly worse.")
    )
    FOR_THE_GAME = Wording(
        gettext_noop("%(move)s gives fewer points than %(other)s, but a better chance to win.")
    )
    NOTHING_TO_TAKE = Wording(gettext_noop("There is nothing you can take from the discard pile."))
    PAY_DEBT = Wording(gettext_noop("You must lay out the %(cards)s that you took."))
    SAFE_GAMBLE = Wording(
        gettext_noop("You can lay out the %(cards)s on top, so this gamble cannot be lost.")
    )
    BLIND_GAMBLE = Wording(
        gettext_noop("The top card alone does not win a gamble. The rest is for you to remember.")
    )
    NO_CHOICE = Wording(gettext_noop("There is no real choice here."))
