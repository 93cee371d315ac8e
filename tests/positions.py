"""Positions that many tests start from, as lines of a record."""

DIG = ("Hand 1: 8H 9H 2C 7S", "Hand 2: KS", "Laid 2: 4S 5S 6S", "Pile: 7H 4D", "Stock: 9C 3D")

LAST_TURN = ("Hand 1: 2H 3H 4H", "Stock: 9C 4D", "1 draw", "1 meld 2H 3H 4H", "1 discard 9C")

CALLABLE = ("Hand 1: 10H 2C", "Hand 2: 3D", "Hand 3: 4S", "Laid 1: 7H 8H 9H", "Stock: KD QC JC")

LONG = ("Hand 1: 8H 9H 2C KD 4S", "Hand 2: KS 2D 6C", "Pile: 7H", "Stock: 9C 3D JS 5H QC AD 10S")

MID_GAME = (
    "Hand 1: 2C KC AC 6D 8H 9H 7S JS",
    "Hand 2: 5H 6H 8D",
    "Laid 2: 4S 5S 6S",
    "Laid 2: 10C 10D 10H",
    "Pile: JD 4C 7H 2D KS 9C 5D QD",
    "Stock: 8S 3D 4H 2H 9D",
)

# A record of two finished rounds, of six moves each.
TWO_ROUNDS = "\n".join(
    f"Round {number}\nStarts: 1\nHand 1: 8H 9H 2C\nHand 2: KS QD 5C\nPile: 7H\nStock: 9C 3D 4S\n"
    "1 draw\n1 discard 9C\n2 draw\n2 discard 3D\n1 draw\n1 discard 4S"
    for number in (1, 2)
)

# For five seats with jokers.
SIXTEEN_MELDS = (
    "Hand 1: 2S 5S 6S 7S 8S 9S JS KS",
    *(f"Hand {seat}: {seat}C" for seat in range(2, 6)),
    "Laid 2: JK=6H JK=7H 8H",
    "Laid 3: JK=10D JD QD",
    "Laid 4: 10S JK=JS QS",
    *(f"Laid 1: {rank}C {rank}D {rank}H" for rank in "A 2 3 4 5 6 7 8 9 10 J Q K".split()),
    "Pile: 3S 4S",
    "Stock: AS 9D",
)
