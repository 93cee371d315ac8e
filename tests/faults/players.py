"""People who keep playing whatever happens, and who remember each move they saw accepted."""

from contextlib import ExitStack, suppress
from threading import Event, Thread

from django.core.management import call_command
from django.db import Error, connection, transaction
from websockets.exceptions import WebSocketException

from games import bots, rummy
from games.models import Award, MoveRow, Status, Table
from games.tables import create, joining
from games.tables.create import TableSetup
from games.tables.locking import locked_table
from tests import factories, pages
from tests.services import wait_until
from tests.sockets import socket_to


class Players(Thread):
    """Two people and a computer, game after game. Each person uses the next server that is up."""

    def __init__(self, *servers, like=None):
        super().__init__()
        self.servers, self.accepted, self.stopping, self.failure = servers, [], Event(), None
        self.people = like.people if like else [factories.guest("Anna"), factories.guest("Bo")]
        self.sessions = like.sessions if like else [*map(factories.session_key, self.people)]
        self.table = Table.objects.latest("pk") if like else self._new_game()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stopping.set()
        self.join()
        assert self.failure is None

    def make(self, count):
        """Waits until they have seen so many more moves accepted."""
        goal = len(self.accepted) + count
        wait_until(lambda: len(self.accepted) >= goal or self.failure)

    def run(self):
        try:
            while not self.stopping.wait(0.05):
                with suppress(OSError, EOFError, WebSocketException, Error):
                    self._play()
                connection.close()
        except Exception as failure:
            self.failure = failure

    @transaction.atomic
    def _new_game(self):
        setup = TableSetup(rummy.Rules(), 3, clock=120)
        with locked_table(create.create_table(self.people[0], setup).pk) as table:
            table.hold(rummy.Game(setup.rules, (480,) * 3))
            joining.sit_down(table, self.people[1], "Bo")
            create.fill_and_deal(table)
        return table

    def _play(self):
        up = [server for server in self.servers if server.process.poll() is None] or self.servers
        with ExitStack() as stack:
            sockets = [
                stack.enter_context(socket_to(up[index % len(up)], self.table, session=session))
                for index, session in enumerate(self.sessions)
            ]
            while not self.stopping.is_set():
                table = factories.fresh(self.table)
                if table.status == Status.FINISHED:
                    self.table = self._new_game()
                    return
                self._move(table, sockets)

    def _move(self, table, sockets):
        game, move = table.game, None
        if game.round_over:
            for socket in sockets:
                socket.send(action="ready")
        elif game.turn <= len(sockets):
            move = bots.choose(rummy.seat_view(game, game.turn), "medium", 0)
            sockets[game.turn - 1].send(version=table.version, move=str(move))

        def answers(frame):
            is_table = frame.startswith('<div id="table"')
            return 'class="error"' in frame or (
                is_table and int(pages.state(frame)["version"]) > table.version
            )

        # The mover first, who alone hears of a refusal.
        for socket in sorted(sockets, key=lambda socket: sockets.index(socket) != game.turn - 1):
            if 'class="error"' in socket.until(answers, timeout=10, pinging=True):
                raise ConnectionError  # start over from what is stored
        if move:
            self.accepted.append((table.pk, table.version + 1, str(move)))


def assert_nothing_is_lost(*groups):
    stored = set(MoveRow.objects.filter(by="person").values_list("table", "number", "text"))
    assert {move for players in groups for move in players.accepted} <= stored
    call_command("verify")
    for table in Table.objects.all():
        assert Award.objects.filter(seat__table=table).count() == (2 if table.game.winner else 0)
