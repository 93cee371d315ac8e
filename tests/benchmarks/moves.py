"""What one move costs the server."""

import asyncio
import os
import random
import subprocess
import sys
import time
from contextlib import contextmanager
from statistics import mean, median

from games import rummy
from games.play.views import get_cursor
from games.rummy.cards import DECK, JOKER, parse_cards, without
from games.rummy.melds import new_meld
from tests.server import fetch
from tests.services import free_port, is_listening, wait_until

from .rig import Figure, close_all, cpu, cpu_a_page, gathered


@contextmanager
def stock_site(folder):
    port = free_port()
    env = {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "tests.benchmarks.stock",
        "STOCK_DB": str(folder / "stock.db"),
    }
    subprocess.run([sys.executable, "-m", "django", "migrate", "-v0"], env=env, check=True)
    daphne = [sys.executable, "-m", "daphne", "-v0", "-b", "127.0.0.1", "-p", str(port)]
    with subprocess.Popen([*daphne, "tests.benchmarks.stock:application"], env=env) as process:
        try:
            wait_until(lambda: is_listening(port))
            cookies = fetch(f"http://127.0.0.1:{port}/sign-in/").headers.get_all("Set-Cookie")
            cookie = "; ".join(cookie.split(";")[0] for cookie in cookies)
            yield lambda times: cpu_a_page(process, port, "/", cookie, times)
        finally:
            process.kill()


async def cpu_a_move(server, parties, each):
    spent = made = 0
    for _ in range(each):
        moving = [party for party in parties if await party.come_to_a_move()]
        before = cpu(server.process)
        for party in moving:
            await party.move()
        spent, made = spent + cpu(server.process) - before, made + len(moving)
    return spent / made


async def cost_of_a_turn(server, parties, each):
    """CPU and bytes, with the replies to the mover and one ping from each seat."""

    def received():
        return sum(socket.bytes_received for party in parties for socket in party.sockets)

    spent = sent = made = 0
    for _ in range(each):
        moving = [party for party in parties if await party.come_to_a_move()]
        spent, sent = spent - cpu(server.process), sent - received()
        for party in moving:
            await party.ping()
            turn = party.game.turn
            while party.game.turn == turn and not party.game.round_over:
                await party.move(as_a_browser=True)
            assert not party.refusals
        spent, sent, made = spent + cpu(server.process), sent + received(), made + len(moving)
    return spent / made, sent / made


async def cost_of_spectators(server, scale):
    [watched], [alone] = await gathered([server], 1), await gathered([server], 1)
    for _ in range(scale(200)):
        await watched.add_screen(server)
    ratios = [
        await cpu_a_move(server, [watched], 10) / await cpu_a_move(server, [alone], 10)
        for _ in range(scale(10))
    ]
    yield Figure(f"a move with {scale(200)} spectators against none", median(ratios), 5, "×")
    await close_all([watched, alone])


async def cost_of_a_move(server, folder, scale):
    """Batches of moves and of empty pages by turns, so that both meet the same machine."""
    parties = await gathered([server], scale(20))
    with stock_site(folder) as cpu_an_empty_page:
        pairs = [
            (await cpu_a_move(server, parties, 10), cpu_an_empty_page(scale(200)))
            for _ in range(1 + scale(7))
        ][1:]
        turns = [
            (*await cost_of_a_turn(server, parties, 4), cpu_an_empty_page(scale(200)))
            for _ in range(scale(3))
        ]
        code = parties[0].table.code
        poll = f"/t/{code}/poll/?cursor={get_cursor(code)}"
        polls = [
            cpu_a_page(server.process, server.port, poll, "", scale(100), 204)
            / cpu_an_empty_page(scale(100))
            for _ in range(3)
        ]
    yield Figure("a poll with nothing new against an empty view", median(polls), unit="×")
    yield Figure(
        "server CPU for a move at four seats", 1000 * median(move for move, _ in pairs), unit=" ms"
    )
    yield Figure(
        "server CPU for an empty signed-in view",
        1000 * median(page for _, page in pairs),
        unit=" ms",
    )
    yield Figure(
        "a move against an empty view", median(move / page for move, page in pairs), 1, "×"
    )
    yield Figure(
        "the median four-seat update", median(s for p in parties for s in p.sizes) / 1000, 8, " KB"
    )
    yield Figure(
        "a four-seat turn as browsers play it against an empty view",
        median(turn / page for turn, _, page in turns),
        unit="×",
    )
    yield Figure("bytes on the wire for that turn", mean(b for _, b, _ in turns) / 1000, 5, " KB")
    await close_all(parties)


async def late_against_early(server, scale):
    """Moves 41 to 60 of the tenth round against the first twenty moves of a game."""
    late = await gathered([server], scale(4), score=-100_000)

    async def play_on(party):
        while await party.come_to_a_move() and (
            party.game.round_number < scale(10) or len(party.game.history) < 40
        ):
            await party.move()

    await asyncio.gather(*map(play_on, late))
    early = await gathered([server], scale(4))
    ratios = [
        await cpu_a_move(server, late, 2) / await cpu_a_move(server, early, 2) for _ in range(10)
    ]
    yield Figure("a move late in a long game against an early one", median(ratios), 1.2, "×")
    await close_all(late + early)


async def legal_moves_with_jokers(scale):
    """Hands of 36 cards from two decks and four jokers, with three melds out."""
    rng, rules, times = random.Random(6), rummy.parse_rules("american"), {False: [], True: []}
    melds = tuple(
        new_meld(rules, 2, parse_cards(cards)) for cards in ("5H 6H 7H", "9C 10C JC", "2D 2H 2S")
    )
    rest = without(DECK * 2, [card for meld in melds for card in meld.cards])
    for _ in range(scale(100)):
        hand = (*rng.sample(rest, 36), *[JOKER] * 4)
        for owes in times:
            game = rummy.Game(
                rules,
                (0,) * 5,
                turn=1,
                step=rummy.Step.PLAY,
                hands=(hand,) * 5,
                melds=melds,
                owed=frozenset(hand[:owes]),
            )
            started = time.process_time()
            rummy.legal_moves(rummy.seat_view(game, 1))
            times[owes].append(1000 * (time.process_time() - started))
    for owes, note in ((False, ""), (True, ", a card owed")):
        yield Figure(
            f"legal moves for 40 cards with four jokers{note}: median",
            median(times[owes]),
            20,
            " ms",
        )
        yield Figure(
            f"legal moves for 40 cards with four jokers{note}: slowest",
            max(times[owes]),
            unit=" ms",
        )
