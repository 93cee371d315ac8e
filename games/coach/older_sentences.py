"""What the coach of version 0.1 said. Stored reviews hold these names."""

from enum import Enum

from games.rummy.text import gettext_noop


class OlderSentence(Enum):
    TAKE_WOULD_LAY = gettext_noop(
        "Digging for the %(cards)s would have let you lay out %(points)s points."
    )
    PILE_WOULD_LAY = gettext_noop(
        "Taking the discard pile would have let you lay out %(points)s points."
    )
    TAKE_LET_LAY = gettext_noop("Digging for the %(cards)s let you lay out %(points)s points.")
    PILE_LET_LAY = gettext_noop("Taking the discard pile let you lay out %(points)s points.")
    FREE_CARD = gettext_noop("The %(cards)s was free: it did not have to be laid out.")
    TOO_DEEP = gettext_noop(
        "Digging down to the %(cards)s meant %(points)s more points left in your hand "
        "after laying out."
    )
    PILE_COULD_WAIT = gettext_noop("The discard pile could wait: drawing was the better bet.")
    TIME_TO_END = gettext_noop(
        "The stock was empty, and ending the round was better than playing on."
    )
    CALL = gettext_noop("The %(cards)s fitted a meld, so you could have called Rummy.")

    WAY_OUT = gettext_noop("Laying out the %(cards)s was the way to go out that turn.")
    LAYS_MORE = gettext_noop("By starting with the %(cards)s you could lay out %(points)s points.")
    FITTED_RUN = gettext_noop("The %(cards)s fitted %(name)s's run.")
    FITTED_SET = gettext_noop("The %(cards)s fitted %(name)s's set.")
    FITTED_OWN = gettext_noop("The %(cards)s fitted your own meld.")
    LAY_IN_TIME = gettext_noop("%(name)s was close to going out, so it was time to lay out.")
    LAY_BEFORE_END = gettext_noop("The stock was running out, so it was time to lay out.")
    SCORES = gettext_noop("Laying out the %(cards)s was worth %(points)s points at once.")

    STAY_IN = gettext_noop("Going out could wait: there was more to gain by playing on.")
    HOLD_BACK = gettext_noop("The %(cards)s could wait: nobody can add to cards in your hand.")
    KEEP_OPTIONS = gettext_noop("The %(cards)s was worth more in your hand than on the table.")

    FEEDS_RUN = gettext_noop("The %(cards)s fitted %(name)s's run, so it was a bad discard.")
    FEEDS_SET = gettext_noop("The %(cards)s fitted %(name)s's set, so it was a bad discard.")
    FEEDS_OWN = gettext_noop("The %(cards)s fitted your own meld, so it was a bad discard.")
    FEEDS_HAND = gettext_noop("The %(cards)s made a meld with cards that %(name)s had picked up.")
    FEEDS_PILE = gettext_noop(
        "The %(cards)s made a meld with cards in the discard pile, which anyone could take."
    )
    BREAKS_MELD = gettext_noop("The %(cards)s belonged to a meld in your hand.")
    BAIT = gettext_noop(
        "The %(cards)s was bait: it made a meld with cards in your hand, so you could use"
        " it to take the discard pile later."
    )
    SHED_POINTS = gettext_noop(
        "The %(cards)s would have cost %(points)s points if %(name)s had gone out."
    )
    LONER = gettext_noop("The %(cards)s had no partner in your hand, so it was the one to discard.")
    LEAST_MISSED = gettext_noop("The %(cards)s was the card you needed least.")
