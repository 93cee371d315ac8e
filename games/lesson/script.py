"""The lesson's set deal, and the script that both seats follow."""

from django.utils.translation import gettext_noop

from games import rummy
from games.rummy.record import read_record
from games.tables.kinds import Advice

DEAL = (
    read_record("""
    Round 1
    Hand 1: 5H 6H 9C JC KS 2D
    Hand 2: JS JH JD QS AS 4C 8D
    Pile: 9S
    Stock: 7H 3D 9D 10C 6S 2C KD 4H 8S 5C QH 7D
    """)
    .rounds[0]
    .deal
)


_WATCH = gettext_noop("Watch: every turn is a draw, perhaps some cards laid out, and a discard.")
_WATCH_THE_PILE = gettext_noop("The discard pile is spread out, so you can see every card in it.")

SCRIPT = [
    Advice(rummy.parse_move(move), advice)
    for move, advice in [
        ("draw", gettext_noop("A turn starts with a new card. Tap the stock to draw one.")),
        (
            "meld 5H 6H 7H",
            gettext_noop(
                "Three in a row in one suit make a run. "
                "Tap the five, six and seven of hearts, then “Lay out”."
            ),
        ),
        (
            "discard KS",
            gettext_noop(
                "That scores 15. A turn ends with a discard: tap the king, then “Discard”."
            ),
        ),
        ("draw", _WATCH),
        ("meld JS JH JD", _WATCH),
        ("discard QS", gettext_noop("Three of a kind make a set.")),
        ("draw", gettext_noop("Draw from the stock again.")),
        (
            "add JC to 2",
            gettext_noop(
                "You may add to anyone's meld, and the points are yours. "
                "Tap your jack, then the highlighted set."
            ),
        ),
        ("discard 2D", gettext_noop("Keep your nines, which may become a set. Discard the two.")),
        ("draw", _WATCH_THE_PILE),
        ("discard AS", _WATCH_THE_PILE),
        (
            "take 9S",
            gettext_noop(
                "You may dig for a card that you can lay out, and take every card above it too. "
                "Tap the nine in the discard pile."
            ),
        ),
        (
            "meld 9C 9D 9S",
            gettext_noop("The card that you dug for must be laid out. Lay out the nines."),
        ),
        (
            "meld QS KS AS",
            gettext_noop(
                "The other cards were a bonus: lay out the queen, king and ace for 35 points."
            ),
        ),
        ("discard 2D", gettext_noop("Discard your last card to end the round.")),
    ]
]


def current_step(position: rummy.Game | rummy.SeatView) -> Advice:
    return SCRIPT[len(position.history)]
