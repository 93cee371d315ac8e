"""What runs in a worker process. It imports no Django."""

import os
import signal
from multiprocessing import parent_process
from threading import Thread

from games import bots, coach, rummy


def init_worker(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    server = parent_process()
    assert server is not None
    server.join()
    os._exit(0)


def judge_all(decisions: list[coach.Decision]) -> list[coach.Verdict]:
    return [coach.judge(decision) for decision in decisions]


def play_expert_round(rules: rummy.Rules, deal: rummy.Deal, seed: int) -> int:
    """The first seat's score when experts play every seat."""
    game = rummy.open_round(rummy.new_game(rules, len(deal.hands)), deal)
    while not game.round_over:
        move = bots.choose(rummy.seat_view(game, game.turn), "expert", seed)
        assert move is not None
        game = rummy.apply(game, game.turn, move)
    return game.results[0][0]
