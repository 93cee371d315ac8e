import pytest

from games.rummy import Reason, judge, parse_move, seat_view

from .positions import position, refusal

TABLE = (
    "Hand 1: AH 2H QH KH 7C 7D 8C 9S 10S",
    "Hand 2: 5C",
    "Laid 2: 4D 5D 6D",
    "Pile: 7S 3C JS",
    "Stock: 2S 3S",
)
CASES = [
    ("swedish", [], "3 draw", Reason.NO_SUCH_SEAT),
    ("swedish", [], "2 draw", Reason.NOT_YOUR_TURN),
    ("swedish", [], "1 discard AH", Reason.DRAW_FIRST),
    ("swedish", [], "1 end", Reason.STOCK_NOT_EMPTY),
    ("swedish", [], "1 take 7S 2", Reason.NOT_IN_PILE),
    ("swedish", [], "1 take 3C", Reason.CANNOT_BE_LAID),
    ("swedish", [], "1 rummy JS to 1", Reason.NO_CALLS),
    ("swedish", ["1 draw"], "1 draw", Reason.ALREADY_DRAWN),
    ("swedish", ["1 draw"], "1 discard 5C", Reason.NOT_IN_HAND),
    ("swedish", ["1 draw"], "1 meld 7C 7D", Reason.TOO_FEW_CARDS),
    ("swedish", ["1 draw"], "1 meld 7C 7D 8C", Reason.NOT_A_MELD),
    ("swedish", ["1 draw"], "1 meld KH AH 2H", Reason.ROUND_THE_CORNER),
    ("swedish", ["1 draw"], "1 add 7D to 2", Reason.NO_SUCH_MELD),
    ("swedish", ["1 draw"], "1 add 7C to 1", Reason.DOES_NOT_FIT),
    ("swedish", ["1 take 7S"], "1 add 7D to 1", Reason.OWED),
    ("classic", [], "1 rummy JS to 1", Reason.NOTHING_TO_CALL),
    ("classic", ["1 draw"], "1 meld QH KH AH", Reason.ACE_IS_LOW),
    ("classic", ["1 take 7S"], "1 add 7D to 1", Reason.STRANDS_OWED),
    ("classic", ["1 draw", "1 discard 7D"], "1 rummy 7D to 1", Reason.OWN_DISCARD),
    ("nordic", [], "1 take JS", Reason.WHOLE_PILE_ONLY),
    ("nordic", ["1 take all"], "1 discard AH", Reason.ONE_IS_OWED),
    ("nordic", ["1 draw"], "1 add 7D to 1", Reason.OWN_MELD_FIRST),
    ("open_first=on", [], "1 take 7S", Reason.OPEN_FIRST),
    ("american", ["1 take JS"], "1 discard JS", Reason.JUST_TAKEN),
]


@pytest.mark.parametrize(("rules", "before", "move", "reason"), CASES)
def test_each_refusal_names_its_reason(rules, before, move, reason):
    assert refusal(position(*TABLE, *before, rules=rules), move) is reason


@pytest.mark.parametrize(
    ("meld", "reason"),
    [
        ("7H 7S JK", Reason.JOKER_UNNAMED),
        ("7H 7S JK=7D", Reason.JOKER_UNNAMED),
        ("7H JK=8 JK=9", Reason.NOT_A_MELD),
        ("JK=2 JK=2 JK=2", Reason.ONLY_JOKERS),
        ("7H 7S JK=7 JK=7 JK=7", Reason.SUIT_TWICE),
        ("7H JK=8H JK=9H", None),
    ],
)
def test_a_joker_must_be_named_for_its_meld(meld, reason):
    others = [f"Hand {seat}: {seat}C" for seat in range(2, 6)]
    game = position("Hand 1: 7H 7S JK JK JK", *others, "Stock: KD QD", "1 draw", rules="american")
    assert refusal(game, f"1 meld {meld}") is reason


def test_an_owed_card_may_be_added_first_only_if_a_new_meld_remains_possible():
    lines = (
        "Hand 1: 9C 9D 2S",
        "Hand 2: 5C",
        "Laid 1: 5H 6H 7H",
        "Pile: 8H 9H",
        "Stock: KD",
        "1 take all",
    )
    game = position(*lines, rules="nordic, pile_card=this_turn")
    assert refusal(game, "1 add 8H to 1") is None
    assert refusal(game, "1 add 8H 9H to 1") is Reason.NEEDS_NEW_MELD


def test_a_refusal_keeps_no_frames_alive():
    refused = judge.refusal(seat_view(position(*TABLE), 1), parse_move("discard AH"))
    assert (refused.reason, refused.__traceback__) == (Reason.DRAW_FIRST, None)
