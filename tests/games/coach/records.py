"""A short round with one plain mistake and one good move, for tests."""

# Anna draws although the 7H would lay out her whole hand. Bo takes a king and lays three.
MISSED_PILE = """Player 1: Anna
Player 2: Bo
Round 1
Hand 1: 8H 9H AC AD
Hand 2: KC KD 2S
Pile: 7H AS KH
Stock: 4D 6C 3S 9D JC 5S

1 draw
1 discard 4D
2 take KH
2 meld KC KD KH
2 discard 2S
"""
DRAW_LINE = 9
