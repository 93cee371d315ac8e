import random
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from games import bots, rummy
from games.models import Status
from games.rummy.cards import DECK
from games.rummy.record import replay
from games.tables import create, history, hosting, joining
from games.tables.create import TableSetup
from tests import pages
from tests.factories import client_of, fresh, table_at
from tests.pages import named_cards
from tests.positions import DIG
from tests.server import wait_until
from tests.sockets import socket_to


def test_over_a_whole_game_nobody_is_sent_a_card_that_they_may_not_see(server, anna, bo):
    table = create.create_table(anna, TableSetup(rummy.parse_rules("swedish, target=300"), 2))
    joining.join(table.pk, bo, "Bo")
    hosting.start_game(table.pk, anna)
    viewers, rng = {1: anna, 2: bo, None: None}, random.Random(1)
    clients = {seat: client_of(user) for seat, user in viewers.items()}
    with ExitStack() as stack:
        sockets = {
            s: stack.enter_context(socket_to(server, table, user)) for s, user in viewers.items()
        }
        while (table := fresh(table)).status != Status.FINISHED:
            game = table.game
            for socket in sockets.values():
                socket.state(at_least=table.version)
            updates = {seat: socket.frames[-1] for seat, socket in sockets.items()}
            if game.round_over:
                for seat in (1, 2):
                    sockets[seat].send(action="ready")
            else:
                public = {*game.pile, *(card for meld in game.melds for card in meld.cards)}
                public |= {card for event in game.history for card in event.taken}
                for seat, socket in sockets.items():
                    socket.send(
                        action="look", card=[str(card) for card in DECK], show=rng.randint(0, 2)
                    )
                    sent = [updates[seat], socket.until(pages.reply)]
                    if rng.random() < 0.2:
                        sent.append(clients[seat].get(table.get_absolute_url()).text)
                    own = set(game.hands[seat - 1]) if seat else set()
                    for markup in sent:
                        assert own <= named_cards(markup) <= own | public
                        assert table.next_seed not in markup
                        assert table.rounds.latest("number").seed not in markup
                move = bots.choose(rummy.seat_view(game, game.turn), "medium", 0)
                sockets[game.turn].send(version=table.version, move=str(move))
            wait_until(lambda seen=table: fresh(seen).version > seen.version)
    assert replay(history.build_record(table)).game == table.game


def test_two_tabs_show_one_game(server, anna, bo):
    table = table_at([anna, bo], *DIG)
    with socket_to(server, table, anna) as first, socket_to(server, table, anna) as second:
        first.send(version=table.version, move="draw")
        assert second.state(table.version + 1)["step"] == "play"
        second.send(version=table.version, move="take 7H")
        second.until("Someone moved first.")
    assert table.moves.count() == 1


def test_a_restart_carries_on_where_the_game_stood(server, anna):
    table = table_at([anna, "medium"], *DIG)
    with socket_to(server, table, anna) as socket:
        socket.send(version=table.version, move="draw")
        socket.state(table.version + 1)
        with server.down():
            with pytest.raises(ConnectionClosed):
                socket.until("never")
            move = {"version": table.version + 1, "move": "discard 2C"}
            pages.post(client_of(anna), table, "move", **move)
    wait_until(lambda: table.moves.filter(by="computer").exists())


def test_a_page_that_slept_through_a_renewed_link_is_told_to_reload(server, anna):
    table = create.create_table(anna, TableSetup(rummy.Rules(), 2))
    hosting.renew_link(table.pk, anna)
    with socket_to(server, table, anna) as socket, pytest.raises(ConnectionClosed, match="4000"):
        socket.until("never")
    assert socket.frames == []
