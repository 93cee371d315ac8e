"""Legal records of any length, in which nobody wins."""

from itertools import cycle

from games import rummy
from games.rummy.legal import discards
from games.rummy.record import MoveLine, Record, RecordedRound, write_record
from games.rummy.shuffle import Proof, next_deal

RULES = rummy.parse_rules("hand=7, top_card_free=on")


def long_record(*lengths):
    """A round for each length, with that many moves or one fewer, but at least 74."""
    game, rounds = rummy.new_game(RULES, 2), []
    for number, length in enumerate(lengths, start=1):
        proof = Proof.of(f"{number:064x}", ("", ""))
        game = rummy.open_round(game, deal := next_deal(game, proof))
        moves = []
        while not game.round_over:
            move = _stalling_move(rummy.seat_view(game, game.turn), length - len(moves))
            moves.append(MoveLine(game.turn, move))
            game = rummy.apply(game, game.turn, move)
        rounds.append(RecordedRound(deal, tuple(moves), proof, number))
    return write_record(Record(RULES, ("Åsa", "Bo"), (0, 0), tuple(rounds)))


def _stalling_move(view, moves_left):
    if view.step is rummy.Step.PLAY:
        return discards(view)[0]
    if view.top_card_is_free and moves_left > 2 * view.stock_size + 2:
        return rummy.Take(view.pile[-1])
    return rummy.Draw() if view.stock_size else rummy.End()


def empty_rounds(count):
    """Rounds that are over as soon as they are dealt."""
    starters = cycle((1, 2))
    rounds = (
        f"Round {n + 1}\nStarts: {next(starters)}\nHand 1: 2C\nHand 2: 3D\n" for n in range(count)
    )
    return "".join(rounds)
