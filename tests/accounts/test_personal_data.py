from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.models import Message
from games.rummy.record import read_record, replay
from games.services import housekeeping
from tests.cast import PASSWORD, client_of, fresh, guest, table_at, tick
from tests.games.services.test_absence import LONG
from tests.games.services.test_play import won_against
from tests.pages import post


def test_the_download_has_ones_data_and_no_running_round(anna, bo):
    won_against(anna, [bo])
    post(client_of(anna), table_at([anna, bo], *LONG), "say", text="Hallå")
    data = client_of(anna).get("/accounts/export/").json()
    assert (data["account"]["email"], data["chat"][0]["text"]) == (anna.email, "Hallå")
    assert ["Hand" in game["record"] for game in data["games"]] == [True, False]


def test_deleting_an_account_leaves_the_others_games_whole(anna, maja):
    over, running = won_against(maja, [anna]), table_at([anna, maja], *LONG)
    client = client_of(anna)
    assert "not your password" in client.post("/accounts/erase/", {"password": "x"}).text
    client.post("/accounts/erase/", {"password": PASSWORD})
    assert not User.objects.filter(pk=anna.pk).exists()
    record = client_of(maja).get(f"/t/{over.code}/record.txt").text
    assert ("Anna" in record, replay(read_record(record)).game.results) == (
        False,
        fresh(over).game.results,
    )
    assert "Former player" in client_of(maja).get(over.get_absolute_url()).text
    assert (tick(running).game.turn, maja.awards.get().points) == (2, 30)


def test_stale_guests_and_old_chat_go_on_schedule(anna):
    ages = {"idle": 31, "lately": 29, "winner": 364, "old winner": 366}
    for name, days in ages.items():
        person = guest(name)
        table = won_against(person, [anna]) if "winner" in name else won_against(anna, [person])
        then = timezone.now() - timedelta(days)
        Message.objects.create(table=table, user=anna, text=name, sent_at=then)
        User.objects.filter(pk__in=[person.pk, anna.pk]).update(last_seen=then)
    housekeeping.tidy()
    assert set(User.objects.values_list("name", flat=True)) == {"Anna", "lately", "winner"}
    assert [message.text for message in Message.objects.all()] == ["lately"]
