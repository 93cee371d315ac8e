import shutil
import sys
from contextlib import suppress

from tests.factories import table_at
from tests.positions import DIG
from tests.server import ROOT, Server, fetch, shared_database
from tests.services import wait_until
from tests.sockets import socket_to


class DevelopmentServer(Server):
    def arguments(self):
        return ["runserver", str(self.port)]

    def kill(self):
        self.process.terminate()  # the reloader then stops the server, which is its child
        self.process.wait()


def test_runserver_serves_a_live_game_and_reloads(transactional_db, tmp_path, anna):
    for name in ("spelbordet", "accounts", "games", "templates", "static"):
        shutil.copytree(ROOT / name, tmp_path / name)
    command = [sys.executable, shutil.copy(ROOT / "manage.py", tmp_path)]
    table = table_at([anna, "easy"], *DIG, "1 draw")

    def shows(text):
        with suppress(OSError), fetch(server.url + table.get_absolute_url()) as page:
            return text in page.read().decode()

    def edit(path, old, new):
        file = tmp_path / path
        file.write_text(file.read_text().replace(old, new))
        # The reloader notices nothing until it has taken its first look at the files.
        wait_until(lambda: shows(new) or file.touch())

    with DevelopmentServer(tmp_path / "log", shared_database(), command) as server:
        with socket_to(server, table, anna) as socket:
            socket.send(version=table.version, move="discard 2C")
            socket.until("Robot B</bdi> drew a card")
        assert shows('id="dock"')
        edit("templates/board/table.jinja", 'id="dock"', 'id="edited"')
        edit("games/board/controls.py", "You are watching.", "Just looking.")
