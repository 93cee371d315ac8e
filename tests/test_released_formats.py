"""What an earlier version stored opens whole. A folder under fixtures/ is never changed."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.urls import is_valid_path
from django.utils import translation

from games.cli.replay import main
from tests.server import empty_site, spelbordet

VERSIONS = sorted(Path(__file__).with_name("fixtures").iterdir())
by_version = pytest.mark.parametrize("folder", VERSIONS, ids=lambda folder: folder.name)


def what_is_there(env):
    assert "agree with their logs" in spelbordet("verify", **env).stdout
    done = spelbordet("shell", "-v0", "-c", "from tests.fixture_tour import tour; tour()", **env)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def expected(folder):
    return json.loads((folder / "expected.json").read_text())


@by_version
def test_its_database_opens(folder, tmp_path):
    stored = gzip.decompress((folder / "spelbordet.sqlite3.gz").read_bytes())
    (tmp_path / "spelbordet.sqlite3").write_bytes(stored)
    env = {"SPELBORDET_DATA": str(tmp_path), "DATABASE_URL": ""}
    assert spelbordet("migrate", **env).returncode == 0
    assert what_is_there(env) == expected(folder)["site"]
    with closing(sqlite3.connect(tmp_path / "spelbordet.sqlite3")) as database:
        granted = database.execute(
            "SELECT codename FROM auth_permission p, auth_group_permissions g"
            " WHERE g.permission_id = p.id"
        )
        of_clubs = {name for (name,) in granted if name.endswith(("_club", "_member"))}
    # The moderators of 0.2's site have no rights to clubs, which its admin may have chosen.
    assert len(of_clubs) == {"0.1": 4, "0.2": 0, "0.3": 0}[folder.name]


@by_version
def test_its_backup_from_sqlite_is_restored_on_either_database(folder, tmp_path, transactional_db):
    env = empty_site(tmp_path)
    assert spelbordet("restore", folder / "backup.jsonl.gz", **env).returncode == 0
    assert what_is_there(env) == expected(folder)["site"]


@by_version
def test_its_records_replay_to_the_same_result(folder, capsys):
    for name, result in expected(folder)["records"].items():
        main(["--json", str(folder / name)])
        assert json.loads(capsys.readouterr().out).items() >= result.items()


# Åsa has seat 1 and lost 185 to 340 against Maja. Seats 3 to 7 are in a running game.
STORED_BY_0_1 = {
    "played out": ("", ["playing", "playing"], [(2, "played"), (1, "played")], [0, 1]),
    "the leader left": (
        """UPDATE games_seat SET forfeited_at = '2026-01-01 12:00' WHERE id = 2;
        UPDATE games_award SET won = NOT won""",
        ["playing", "resigned"],
        [(1, "played"), (2, "resigned")],
        [1, 0],
    ),
    "a stand-in led, and both had lost": (
        """UPDATE games_seat SET stand_in = 1 WHERE id = 2; UPDATE games_award SET won = 0;
        UPDATE games_moverow SET "by" = 'computer' WHERE table_id = 1 AND seat = 2""",
        ["playing", "absent"],
        [(1, "played"), (2, "stand-in")],
        [1, 0],
    ),
    "the loser was deleted": (
        "UPDATE games_seat SET user_id = NULL, name = '', level = 'medium' WHERE id = 1",
        ["left", "playing"],
        [(2, "played"), (1, "played")],
        [0, 1],
    ),
}


@pytest.mark.parametrize("case", STORED_BY_0_1)
def test_a_game_of_0_1_gets_states_and_places_and_keeps_what_it_earned(case, tmp_path):
    change, states, placings, won = STORED_BY_0_1[case]
    path = tmp_path / "spelbordet.sqlite3"
    path.write_bytes(gzip.decompress((VERSIONS[0] / "spelbordet.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as database:

        def rows(columns, table):
            return database.execute(f"SELECT {columns} FROM {table} ORDER BY rowid").fetchall()

        database.executescript(change)
        earned = rows("points, mu_change, sigma_change", "games_award")
        assert spelbordet("migrate", SPELBORDET_DATA=str(tmp_path), DATABASE_URL="").returncode == 0
        assert rows("points, mu_change, sigma_change", "games_award") == earned
        assert [flag for (flag,) in rows("won", "games_award")] == won
        assert rows("place, reason", "games_placing") == placings
        assert rows("total", "games_placing") == [(185,), (340,)]
        others = [*["playing"] * 2, *["computer"] * 3, "playing", "empty", "empty"]
        assert [state for (state,) in rows("state", "games_seat")] == states + others


def test_every_route_that_the_docs_call_public_is_still_there():
    paths = Path(__file__).with_name("released_routes.txt").read_text().split()
    for path in paths:
        with translation.override(translation.get_language_from_path(path)):
            assert is_valid_path(path), path


def test_the_last_rules_and_computers_of_0_1_are_remembered(tmp_path):
    path = tmp_path / "spelbordet.sqlite3"
    path.write_bytes(gzip.decompress((VERSIONS[0] / "spelbordet.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as database:
        # Åsa's running game becomes one against four computers.
        database.executescript(
            "UPDATE games_seat SET user_id = NULL, level = 'hard' WHERE id BETWEEN 4 AND 7"
        )
        assert spelbordet("migrate", SPELBORDET_DATA=str(tmp_path), DATABASE_URL="").returncode == 0
        [(user_id, rules, *computers)] = database.execute(
            "SELECT user_id, rules, opponents, level FROM games_computersetup"
        )
    assert (user_id, rules.split(",")[0], computers) == (1, "american", [4, 7])


def test_a_game_of_0_2_that_a_correction_lost_is_listed_as_unfinished(tmp_path):
    path = tmp_path / "spelbordet.sqlite3"
    path.write_bytes(gzip.decompress((VERSIONS[1] / "spelbordet.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as database:
        [(game_id, ended_at), *_] = database.execute(
            "SELECT id, finished_at FROM games_clubgame"
            " WHERE has_result AND sheet_id AND evening_id IS NULL"
        )
        database.executescript(f"UPDATE games_clubgame SET has_result = 0 WHERE id = {game_id}")
        assert spelbordet("migrate", SPELBORDET_DATA=str(tmp_path), DATABASE_URL="").returncode == 0
        reopened = database.execute(
            "SELECT id, finished_at, first_finished_at FROM games_clubgame WHERE first_finished_at"
        )
        assert reopened.fetchall() == [(game_id, None, ended_at)]


STORED_NOTES = {
    "0.1": ("Digging for the {8C} let you lay out 24 points.", "{8C}"),
    "0.2": (
        "Taking the {5C} lets {2} lay out about 5 more points in the round than drawing.",
        "Att kasta {6H} hade gett dig 59",
    ),
}


@pytest.mark.parametrize("folder", VERSIONS[:2], ids=STORED_NOTES)
def test_its_reviews_keep_their_words_in_both_languages(folder, tmp_path):
    path = tmp_path / "spelbordet.sqlite3"
    path.write_bytes(gzip.decompress((folder / "spelbordet.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as database:
        database.executescript("UPDATE games_table SET outcome = 'too-late' WHERE id = 1")
        assert spelbordet("migrate", SPELBORDET_DATA=str(tmp_path), DATABASE_URL="").returncode == 0
        rows = database.execute("SELECT verdicts FROM games_review").fetchall()
        [(outcome,)] = database.execute("SELECT outcome FROM games_table WHERE id = 1")
    texts = [v["explanation"] for (row,) in rows for v in json.loads(row) if "explanation" in v]
    english, swedish = STORED_NOTES[folder.name]
    assert english in [text["en"] for text in texts]
    assert any(swedish in text["sv"] != text["en"] for text in texts)
    assert outcome == "abandoned"


def test_the_club_of_0_2_gets_its_kinds_and_the_records_that_a_recount_gives(tmp_path):
    stored = gzip.decompress((VERSIONS[1] / "spelbordet.sqlite3.gz").read_bytes())
    (tmp_path / "spelbordet.sqlite3").write_bytes(stored)
    env = {"SPELBORDET_DATA": str(tmp_path), "DATABASE_URL": ""}
    assert spelbordet("migrate", **env).returncode == 0
    script = """
from games.clubs import records
bests = PersonalBest.objects.order_by("member", "kind")
bests = bests.values_list("member", "kind", "value", "game")
migrated = list(bests.all())
records.recount(list(Member.objects.values_list("pk", flat=True)))
assert migrated == list(bests.all()) != []
print(*sorted({(t.kind, bool(t.deals)) for t in Table.objects.exclude(club=None)}))
"""
    done = spelbordet("shell", "-v0", "-c", script, **env)
    assert done.stdout.strip() == "('club', False) ('evening', True)", done.stderr
