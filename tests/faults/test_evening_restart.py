from games.evenings.access import screen_key
from games.models import Status
from tests import clubs
from tests.factories import fresh, session_key
from tests.sockets import socket_to


def test_an_evening_goes_on_after_kill_9(serve, anna):
    everyone = clubs.club_of(anna, *clubs.guests(5), "Farmor")
    evening = clubs.evening_of(everyone[0], everyone, rounds=2)
    (online,) = evening.games.filter(sheet=None)
    (with_cards,) = evening.games.filter(table=None)
    player, table = online.seating[0].member.user, clubs.deal_last_turn(online.table)
    clubs.write_down(with_cards)
    server = serve()
    with socket_to(server, table, player) as seat:
        seat.send(action="move", move="draw", version=seat.state()["version"])
        version = int(seat.state(table.version + 1)["version"])
        server.kill()
    server.start()

    projector = f"/ws/screen/{evening.pk}/{screen_key(evening)}/"
    with socket_to(server, projector, anna) as screen:
        screen.until("1 table is playing")
        with socket_to(server, table, player) as seat:
            for move in ("meld 2H 3H 4H", "discard 9C"):
                seat.send(action="move", move=move, version=seat.state(version)["version"])
                version += 1
            screen.until("All tables are done")
        assert fresh(table).status == Status.FINISHED
        server.post(f"{evening.get_absolute_url()}rounds/2/", session_key(anna))
        screen.until("2 tables are playing")
    assert "| Traceback" not in server.log.read_text()
