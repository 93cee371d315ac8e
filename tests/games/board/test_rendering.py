import re

import pytest
from django.utils import translation

from games.board import regions, rendering
from games.board.selection import Selection
from games.common.markup import render_compact
from games.tables.access import get_viewer
from games.tables.state import build_state
from tests.factories import table_at
from tests.positions import MID_GAME


def rendered_for(table, user):
    state = build_state(table)
    markup = rendering.render_table(state, get_viewer(state, user, ""), Selection())
    return " ".join("".join(markup).split())


@pytest.mark.parametrize("language", ["en", "sv"])
def test_the_cached_table_is_what_its_template_renders(monkeypatch, anna, bo, language):
    table = table_at([anna, bo], *MID_GAME, "1 draw", "1 add 7S to 1")
    monkeypatch.setattr(rendering.time, "time", lambda: 0)
    with translation.override(language):
        cached = [rendered_for(table, user) for user in (anna, bo, None)]
        for module in (rendering, regions):
            monkeypatch.setattr(
                module,
                "wrap_partial",
                lambda name, slots, **more: render_compact(name, slots | more),
            )
        for name in ("_seat", "_meld", "melds", "_log_turn"):
            monkeypatch.setattr(regions, name, getattr(regions, name).__wrapped__)
        assert [rendered_for(table, user) for user in (anna, bo, None)] == cached


def test_only_the_viewer_is_called_you(anna, bo):
    table = table_at([anna, bo], *MID_GAME, "1 draw")
    for user, names in ((anna, {"You", "Bo"}), (bo, {"Anna", "You"}), (None, {"Anna", "Bo"})):
        markup = rendered_for(table, user)
        assert set(re.findall(r'<bdi data-s="\d">(.*?)</bdi>', markup)) == names
