import re

from games.board import rendering
from games.board.selection import Selection
from games.tables import seats
from games.tables.access import get_viewer
from games.tables.state import build_state
from tests.factories import account, fresh, guest, table_at, won_against
from tests.positions import MID_GAME


def rendered_for(table, user):
    state = build_state(table)
    markup = rendering.render_table(state, get_viewer(state, user, ""), Selection())
    return " ".join("".join(markup).split())


def test_only_the_viewer_is_called_you(anna, bo):
    table = table_at([anna, bo], *MID_GAME, "1 draw")
    for user, names in ((anna, {"You", "Bo"}), (bo, {"Anna", "You"}), (None, {"Anna", "Bo"})):
        markup = rendered_for(table, user)
        assert set(re.findall(r'<bdi translate="no" data-s="\d">(.*?)</bdi>', markup)) == names


def test_spectators_share_one_render_that_is_what_each_would_get(monkeypatch, anna, bo, maja):
    monkeypatch.setattr(rendering.time, "time", lambda: 0)
    claimant, visitors = guest("Cleo"), [None, guest("Dan"), guest(), maja, account("Eva")]
    claimed = table_at([anna, bo], *MID_GAME)
    seats.claim(claimed.pk, claimant, 2)
    tables = claimed, won_against(bo, [anna]), table_at([anna, bo], *MID_GAME, spectators=False)
    for state in map(build_state, map(fresh, tables)):
        viewers = [get_viewer(state, user, "") for user in (*visitors, claimant, bo)]
        updates = [rendering.render_update(state, viewer) for viewer in viewers]
        assert updates == [rendering.render_table(state, viewer) for viewer in viewers]
        assert len(set(map(id, updates[: len(visitors)]))) == 2  # with an account, and without


def test_a_computer_on_turn_is_said_to_be_thinking(anna):
    table = table_at([anna, "expert"], *MID_GAME, "1 draw", "1 discard KC")
    assert "Thinking…" in rendered_for(table, anna)
