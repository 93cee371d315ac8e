import pytest

from games import rummy
from games.models import Study, Table
from games.replay import playback, services
from games.rummy.record import read_record, replay
from tests.factories import make, rebuilt, table_at
from tests.long_records import empty_rounds, long_record

pytestmark = pytest.mark.django_db


def test_every_position_is_the_one_that_a_whole_replay_gives():
    record = read_record(long_record(80, 96, 75))
    played, whole = playback.play_through(record), replay(record)
    assert (played.scores.results, played.fair) == (whole.game.results, True)
    for number, positions in enumerate(whole.rounds, start=1):
        for at, (game, move) in enumerate(positions):
            shown, upcoming = played.position(number, at)
            assert (shown.hands, shown.history, shown.totals, upcoming) == (
                (game.hands, game.history, game.totals, move)
            )
            assert move is None or played.find(move.line) == (number, at)


def test_a_step_makes_only_a_few_moves_however_long_the_record(client, monkeypatch):
    url = client.post("/study/", {"record": long_record(75, 400)}, follow=True).request["PATH_INFO"]
    made, apply = [], rummy.apply
    monkeypatch.setattr(rummy, "apply", lambda *move: made.append(move) or apply(*move))
    monkeypatch.delattr(playback, "play_round")
    assert client.get(f"{url}?round=2&at=399").context["cursor"] == (2, 399, 0)
    assert 0 < len(made) < playback.STRIDE


def test_the_cache_keeps_many_short_records_but_few_long_ones():
    def still_cached(text, count):
        studies = [Study.objects.create(text=text) for _ in range(count)]
        first, *_ = [playback.load(study) for study in studies]
        return playback.load(studies[0]) is first

    assert still_cached(long_record(75), 50)
    assert not still_cached(empty_rounds(1), 51)
    assert not still_cached(long_record(*[90] * 88, 1000), 3)


@pytest.mark.parametrize(
    ("record", "refusal"),
    [
        (lambda: empty_rounds(9999), f"at most {services.MAX_ROUNDS} rounds"),
        (lambda: empty_rounds(1) + "1 draw\n" * 1001, "A round can have at most 1000 moves"),
        (lambda: ("Round 1\n" + "1 draw\n" * 1000) * 11, "at most 10000 moves"),
    ],
)
def test_a_record_past_a_limit_is_refused_before_the_rest_is_read(client, record, refusal):
    assert refusal in client.post("/study/", {"record": record() + "Nonsense"}).text


def test_a_record_at_the_limits_is_taken_and_can_be_tried_again_from_its_end(client):
    assert client.post("/study/", {"record": empty_rounds(services.MAX_ROUNDS)}).status_code == 302
    url = client.post("/study/", {"record": long_record(75, services.MAX_ROUND_MOVES)}).url
    client.post(f"{url}?round=2&at=995&as=1")
    table = Table.objects.get()
    assert (len(table.game.history), table.version, rebuilt(table)) == (995, 996, table.game)


def test_a_study_that_was_stored_before_the_limits_still_opens(client):
    study = Study.objects.create(text=empty_rounds(1000))
    assert client.get(f"{study.get_absolute_url()}?round=1000").context["totals"] == (-5000, -5000)


def test_a_replay_follows_its_game_as_rounds_end(client, anna, bo):
    table = table_at([anna, bo], "Hand 1: 2C", "Hand 2: 3D", "Pile: 7H", "Stock: 9C")
    assert playback.load(table).lengths == []
    table = make(table, "1 draw", "1 discard 9C")
    assert playback.load(table).lengths == [2]


def test_a_stored_log_with_an_illegal_move_is_shown_up_to_that_move(client, anna, bo):
    table = table_at([anna, bo], "Hand 1: 2C", "Hand 2: 3D", "Pile: 7H", "Stock: 9C")
    table = make(table, "1 draw", "1 discard 9C")
    table.moves.filter(text="discard 9C").update(text="discard KS")
    page = client.get(f"{table.get_absolute_url()}replay/?at=2")
    assert page.context["cursor"] == (1, 1, 0)
