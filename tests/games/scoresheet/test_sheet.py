import pytest

from games.common.errors import ActionError
from games.models import Sheet
from games.scoresheet.services import parse_score
from tests.factories import client_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("text", "score"),
    [("85", 85), ("-15", -15), ("−15", -15), ("+40", 40), ("60-25", 35), (" 60 – 25 + 5", 40)],
)
def test_a_score_is_read_as_people_write_it(text, score):
    assert parse_score(text) == score


@pytest.mark.parametrize("text", ["", "60 25", "1,5", "--5", "5-", "2*3", "9999+9999", "٣"])
def test_anything_else_is_refused(text):
    with pytest.raises(ActionError):
        parse_score(text)


def test_totals_dealer_and_winner_follow_the_rounds_and_their_corrections(client):
    url = client.post("/score-sheet/", {"name1": "Åsa", "name4": "<Bo>", "target": 300}).url

    def write(number, *scores, **more):
        fields = {"round": number, **{f"score{n}": s for n, s in enumerate(scores, 1)}, **more}
        return client.post(url, fields, follow=True).text

    for _ in range(2):  # a double tap
        assert "&lt;Bo&gt; deals." in write(1, "200", "150")
    assert "Åsa deals." in write(2, "100", "150")  # a tie at the target
    refused = write(3, "5", "fem")
    assert ('value="5"' in refused, "errorlist" in refused) == (True, True)
    assert "&lt;Bo&gt; won!" in write(1, "200-5", "150")
    assert Sheet.objects.get().running_totals == [[195, 150], [295, 300]]
    for _ in range(2):
        assert "won!" not in write(1, strike=2)
    assert Sheet.objects.get().rounds == [[100, 150]]
    assert client_of(None).post(url, {"round": 1, "strike": ""}).status_code == 403


@pytest.mark.parametrize("names", [{"name1": "Åsa"}, {"name1": "Åsa", "name2": "åsa"}])
def test_a_sheet_needs_two_different_names(client, names):
    assert "at least two names" in client.post("/score-sheet/", names).text
