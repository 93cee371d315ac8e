import pytest

from games.common.errors import ActionError
from games.models import Sheet
from games.scoresheet.scores import parse_score
from tests.factories import client_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("85", 85),
        ("-15", -15),
        ("−15", -15),
        ("+40", 40),
        ("60-25", 35),
        (" 60 – 25 + 5", 40),
        ("85p", 85),
        ("85 Poäng", 85),
        ("-15 pts.", -15),
        ("±0", 0),
        ("+/-0", 0),
        ("60-25=35", 35),
        ("20 − 45 = −25 p", -25),
        ("60-25=", 35),
    ],
)
def test_a_score_is_read_as_people_write_it(text, score):
    assert parse_score(text) == score


@pytest.mark.parametrize(
    "text",
    ["", "60 25", "1,5", "--5", "5-", "2*3", "9999+9999", "٣", "±5", "p", "=", "1=1=1", "8p5"],
)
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
    assert "has been written already" in write(1, "200-5", "150")  # it has not seen the round
    assert "&lt;Bo&gt; won!" in write(1, "200-5", "150", seen="2 200 150")
    assert Sheet.objects.get().running_totals == [[195, 150], [295, 300]]
    for _ in range(2):
        assert "won!" not in write(1, strike="", seen="2 195 150")
    assert Sheet.objects.get().rounds == [[100, 150]]
    assert client_of(None).post(url, {"round": 1, "strike": ""}).status_code == 403


@pytest.mark.parametrize("names", [{"name1": "Åsa"}, {"name1": "Åsa", "name2": "åsa"}])
def test_a_sheet_needs_two_different_names(client, names):
    assert "at least two names" in client.post("/score-sheet/", names).text


@pytest.mark.parametrize(
    ("text", "cause"), [("60-25=45", "comes to 35, not 45"), ("60 25", "between")]
)
def test_an_unclear_score_is_refused_with_its_cause(text, cause):
    with pytest.raises(ActionError, match=cause):
        parse_score(text)


class Tab:
    """A page of a sheet, which posts what it was shown."""

    def __init__(self, client, url, query=""):
        self.client, self.url, self.page = client, url, client.get(url + query)

    def post(self, *scores, **more):
        shown = {name: self.page.context[name] for name in ("round", "seen")}
        fields = shown | {f"score{n}": score for n, score in enumerate(scores, 1)} | more
        self.page = self.client.post(self.url, fields, follow=True)
        return self.page


def start_sheet(client, *rounds):
    url = client.post("/score-sheet/", {"name1": "Åsa", "name2": "Bo", "target": 300}).url
    Sheet.objects.update(rounds=rounds)
    return url


def test_an_older_tab_overwrites_nothing_and_loses_nothing(client):
    url = start_sheet(client)
    old, new = Tab(client, url), Tab(client, url)
    new.post(10, 20)
    assert "Round 1 has been written already" in old.post(30, 40).text
    assert "Throw my numbers away" in old.page.text
    assert ('value="30"' in old.page.text, Sheet.objects.get().rounds) == (True, [[10, 20]])
    old.post(30, 40)
    stale = [Tab(client, url, "?round=1") for _ in range(2)]
    Tab(client, url, "?round=1").post(15, 20)
    assert "changed meanwhile" in stale[0].post(10, 25).text
    assert "nothing was crossed out" in stale[1].post(strike=2).text
    assert Sheet.objects.get().rounds == [[15, 20], [30, 40]]


def test_a_round_is_crossed_out_once_and_can_be_put_back_once(client):
    rounds = [[5, 5], [5, 5], [10, 20]]
    url = start_sheet(client, *rounds)
    for tab in [Tab(client, url, "?round=1") for _ in range(2)]:
        assert "Round 1 was crossed out." in tab.post(strike=3).text
    assert Sheet.objects.get().rounds == rounds[1:]
    for _ in range(2):
        client.post(url, {"restore": 1})
    assert Sheet.objects.get().rounds == rounds


def test_rounds_after_a_corrected_win_do_not_count(client):
    url = start_sheet(client, [100, 50], [10, 280])
    page = Tab(client, url, "?round=1").post(300, 50).text
    assert ("Åsa won!" in page, "won in round 1" in page, "<b>330</b>" in page) == (
        True,
        True,
        False,
    )


def test_a_sheet_follows_its_keeper_and_is_passed_on_once(anna, client):
    first = client_of(anna)
    url = start_sheet(first)
    first.post("/accounts/logout/")
    assert "Sign in to write on it" in first.get(url).text
    keeper, late = client_of(anna), client_of(None)
    late.post(f"{url}offer/")
    assert "Take over the sheet" not in client.get(url).text
    assert "Ask them to pass it on" in client.post(f"{url}keep/", follow=True).text
    keeper.post(f"{url}offer/")
    assert "Take over the sheet" in client.get(url).text
    for _ in range(2):
        assert client.post(f"{url}keep/", follow=True).context["keeper"]
    assert "Ask them to pass it on" in late.post(f"{url}keep/", follow=True).text
    scores = {"round": 1, "score1": 5, "score2": 5}
    assert [c.post(url, scores).status_code for c in (keeper, late, client)] == [403, 403, 302]
    assert keeper.get(f"{url}?round=1", headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    for fields, is_passed in (({}, True), ({"withdraw": ""}, False)):
        client.post(f"{url}offer/", fields)
        assert ("Take over the sheet" in keeper.get(url).text) == is_passed
    client.post(f"{url}offer/")
    keeper.post(f"{url}keep/")
    assert [c.get(url).context["keeper"] for c in (client, client_of(anna))] == [False, True]


def test_a_browser_that_started_a_sheet_under_version_0_1_still_keeps_it(client):
    sheet = Sheet.objects.create(names=["A", "B"], rules_text="swedish")
    session = client.session
    session["sheets"] = [sheet.code]
    session.save()
    assert client.get(sheet.get_absolute_url()).context["keeper"]
