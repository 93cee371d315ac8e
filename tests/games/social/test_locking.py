import pytest

from games.models import Feedback, Outcome, Report
from games.tables import results
from games.tables.locking import locked_table
from tests.factories import client_of, fresh, table_at
from tests.games.clubs.test_locking import elsewhere, someone_waits_for_a_lock  # noqa: F401
from tests.positions import LONG
from tests.services import wait_until

pytestmark = [pytest.mark.many_processes, pytest.mark.django_db(transaction=True)]


@pytest.mark.parametrize("model", [Report, Feedback])
def test_a_player_writes_about_a_table_while_its_game_ends(model, anna, maja, elsewhere):  # noqa: F811
    table, browser = table_at([anna, maja], *LONG, rated=True), client_of(anna)
    request = {
        Report: (f"/t/{table.code}/report/", {"seat": 2}),
        Feedback: (f"/feedback/?table={table.code}", {"text": "Hej", "table": table.code}),
    }[model]
    with locked_table(table.pk) as ending:
        sent = elsewhere(browser.post, *request)
        wait_until(someone_waits_for_a_lock)
        results.end_game(ending, Outcome.PLAYED_OUT)
    assert sent.result().status_code == 302
    assert (model.objects.get().table, fresh(table).outcome) == (table, Outcome.PLAYED_OUT)
