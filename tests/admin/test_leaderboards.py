import re
from datetime import timedelta
from html import unescape

from django.contrib.auth.models import Permission
from django.utils import timezone

from accounts import moderation
from games.daily import services as daily
from games.leaderboards import rankings, standings
from games.models import Award, DailyEntry, Season, Standing
from tests.factories import account, client_of, guest, won_against

from .pages import act, list_url, listed, said

PAGE = "/admin/games/standing/"


def rows(response):
    return [(rank.number, rank.user.name, rank.value) for rank in response.context["ranks"]]


def follow_results(client, response):
    """The link in the first row."""
    link = re.search(r'href="([^"]*user__id__exact[^"]*)"', response.text)[1]
    return listed(client.get(unescape(link)))


def play_daily(user, score):
    DailyEntry.objects.filter(table=daily.get_or_create_table(user)).update(score=score)


def test_every_list_is_what_the_players_see(moa, client, anna, maja):
    won_against(anna, ["hard"])
    Season.objects.create(name="Våren")
    won_against(maja, ["easy"])
    won_against(maja, [anna], rated=True)
    seen = set()
    for board in rankings.board_labels():
        for period in standings.periods():
            query = {"board": board, "period": period}
            theirs = rows(client.get("/top/", query))
            assert rows(moa.get(PAGE, query)) == theirs
            seen.add(tuple(theirs))
    assert len(seen) >= 6


def test_a_row_hides_its_player_who_can_then_be_shown_again(moa, anna):
    won_against(anna, ["easy"])
    url = f"{PAGE}?board=easy&period=week"
    assert f'name="hide" value="{anna.pk}"' in moa.get(url).text
    page = moa.post(url, {"hide": anna.pk}, follow=True)
    assert (said(page), rows(page)) == (["Hidden from the leaderboards: 1 (Anna)"], [])
    assert f'name="show" value="{anna.pk}"' in page.text
    assert rows(moa.post(url, {"show": anna.pk}, follow=True)) == [(1, "Anna", 1)]


def test_a_row_leads_to_the_results_behind_its_figure(moa, anna, maja):
    old = won_against(anna, ["easy"]).seating[0].award
    Award.objects.update(granted_at=timezone.now() - timedelta(days=40))
    easy, hard = (won_against(anna, [level]).seating[0].award for level in ("easy", "hard"))
    rated = won_against(anna, [maja], rated=True).seating[0].award
    for query, wanted in {
        "board=easy&period=all": [easy, old],
        "board=easy&period=month": [easy],
        "board=experience&period=week": [rated, hard, easy],
        "board=rating&period=week": [rated],
    }.items():
        assert follow_results(moa, moa.get(f"{PAGE}?{query}")) == wanted


def test_a_result_of_the_deal_of_the_day_is_voided_and_restored(moa, anna, maja):
    play_daily(anna, 90)
    play_daily(maja, -5)
    page = moa.get(PAGE, {"board": "daily"})
    assert rows(page) == [(1, "Anna", 90), (2, "Maja", -5)]
    assert "ranks 2 of 2" in client_of(maja).get("/daily/").text
    [entry] = follow_results(moa, page)
    act(moa, "void", entry)
    assert "ranks 1 of 1" in client_of(maja).get("/daily/").text
    assert "A moderator has voided this result." in client_of(anna).get("/daily/").text
    act(moa, "restore", entry)
    assert rows(moa.get(PAGE, {"board": "daily", "day": "nonsense"})) == rows(page)
    assert rows(moa.get(PAGE, {"board": "daily", "day": "2020-01-01"})) == []


def test_the_page_takes_the_right_to_see_awards_and_hiding_takes_more(anna):
    won_against(anna, ["easy"])
    helper = account("Helper", is_staff=True)
    assert client_of(helper).get(list_url(Standing)).status_code == 403
    helper.user_permissions.add(Permission.objects.get(codename="view_award"))
    page = client_of(helper).get(PAGE)
    assert (len(rows(page)), 'name="hide"' in page.text) == (1, False)
    assert client_of(helper).post(PAGE, {"hide": anna.pk}).status_code == 403


def test_a_viewer_who_is_not_on_a_list_has_no_place_on_it(anna, maja):
    nameless = guest()
    for player, level in ((anna, "hard"), (nameless, "hard"), (maja, "easy")):
        won_against(player, [level])
    play_daily(anna, 90)
    play_daily(maja, 10)
    moderation.set_unlisted(anna, True)
    for viewer, path, why in (
        (anna, "/top/", "A moderator has hidden you"),
        (nameless, "/top/", "You need a name"),
    ):
        page = client_of(viewer).get(path)
        assert re.findall(r'data-place="\d+">(.*?)<', page.text) == ["1", "–"]
        assert why in page.text
    daily_pages = [client_of(each).get("/daily/").text for each in (anna, maja)]
    assert ["A moderator has hidden you" in text for text in daily_pages] == [True, False]
    assert "ranks 1 of 1" in daily_pages[1]
