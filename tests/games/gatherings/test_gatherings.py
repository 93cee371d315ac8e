import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from dateutil.rrule import rrulestr
from django.urls import reverse
from icalendar import Calendar

from accounts import personal_data
from games.clubs import members
from games.clubs.rendering import ClubPage
from games.gatherings import services
from games.models import Gathering, GatheringAnswer
from games.sockets.notifications import render_notifications
from tests.admin.pages import act
from tests.factories import client_of, guest, moderator
from tests.games.clubs.conftest import club, family  # noqa: F401
from tests.pages import notices, page

pytestmark = pytest.mark.django_db

# Summer time begins in Sweden on Sunday the 28th, and began in New York on the 14th.
WEDNESDAY, SUNDAY = datetime(2027, 3, 17, 11, tzinfo=UTC), datetime(2027, 3, 21, 14, tzinfo=UTC)
FORM = {"day": "2027-03-21", "time": "15:00", "text": "Hos farmor; ta med bullar, tack"}


@pytest.fixture(autouse=True)
def _on_wednesday(time_machine):
    time_machine.move_to(WEDNESDAY, tick=False)


@pytest.fixture
def send(request):
    code = request.getfixturevalue("club").code

    def send(user, path="", **fields):
        return client_of(user).post(f"/c/{code}/next/{path}", fields, follow=True)

    return send


def coming():
    live = ClubPage(Gathering.objects.get().club)
    return {answer.value: [str(m) for m in people] for answer, people in live.attendances}


def event_of(user):
    url = reverse("gathering-calendar", args=[Gathering.objects.get().club.code])
    response = client_of(user).get(url)
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    calendar = Calendar.from_ical(response.content)
    assert not calendar.get_missing_tzids()
    return calendar.events[0]


def test_only_an_organiser_sets_it_and_all_see_who_is_coming(send, anna, bo, maja):
    send(bo, **FORM)
    assert not Gathering.objects.exists()
    assert "Sunday 21 March 15:00" in send(anna, **FORM, is_tournament="on").text
    for user, answer in ((anna, "no"), (anna, "yes"), (bo, "yes"), (bo, "yes"), (maja, "maybe")):
        send(user, "answer/", answer=f"2027-03-21 {answer}")
    send(guest("Sven"), "answer/", answer="2027-03-21 yes")
    send(maja, "answer/", answer="2027-03-21 perhaps")
    assert coming() == {"yes": ["Anna", "Bo"], "maybe": ["Maja"]}


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"day": "2027-03-16"}, "That time has passed"),
        ({"day": "0001-01-01"}, "within a year"),
        ({"day": "2037-03-21"}, "within a year"),
        ({"time": "25:00"}, "valid time"),
        ({"text": "x" * 141}, "at most 140"),
    ],
)
def test_a_time_that_cannot_be_is_refused(send, anna, fields, refusal):
    response = send(anna, **FORM | fields)
    assert (response.status_code, refusal in response.text) == (400, True)
    assert not Gathering.objects.exists()


@pytest.mark.parametrize(
    ("fields", "hour"),
    [
        ({"time": "15.00"}, 14),
        ({"time": "15"}, 14),
        ({"time_zone": "America/New_York"}, 19),
        ({"time_zone": "../../etc/passwd"}, 14),
    ],
)
def test_the_time_is_read_by_the_organisers_clock(send, anna, fields, hour):
    send(anna, **FORM | fields)
    assert Gathering.objects.get().starts_at == SUNDAY.replace(hour=hour)


def test_each_week_keeps_its_hour_and_is_answered_anew(send, anna, bo, time_machine):
    send(anna, **FORM, is_weekly="on")
    send(bo, "answer/", answer="2027-03-21 yes")
    time_machine.move_to(SUNDAY + timedelta(hours=1))
    assert "We are playing now" in page(bo, Gathering.objects.get().club)
    assert coming() == {"yes": ["Bo"]}
    time_machine.move_to(SUNDAY + timedelta(days=1))
    assert Gathering.objects.get().upcoming == datetime(2027, 3, 28, 13, tzinfo=UTC)
    assert "The time has changed" in notices(send(anna, "answer/", answer="2027-03-21 no"))
    assert coming() == {}


def test_one_that_is_held_once_leaves_the_page_afterwards(send, anna, time_machine):
    send(anna, **FORM)
    first = event_of(anna)["uid"]
    time_machine.move_to(SUNDAY + timedelta(days=1))
    assert "Set the next time" in page(anna, Gathering.objects.get().club)
    send(anna, **FORM | {"day": "2027-04-04"})
    assert event_of(anna)["uid"] != first


def test_answers_outlast_a_new_hour_but_not_a_new_day(send, anna, bo):
    send(anna, **FORM)
    send(bo, "answer/", answer="2027-03-21 yes")
    send(anna, **FORM | {"time": "17:00"})
    assert coming() == {"yes": ["Bo"]}
    send(anna, **FORM | {"day": "2027-03-20"})
    assert coming() == {}


def test_an_old_tab_overwrites_nothing_and_a_second_tap_is_no_error(send, anna):
    for _ in range(2):
        assert send(anna, **FORM, seen=0).status_code == 200
    assert "The time has changed" in send(anna, **FORM | {"time": "18:00"}, seen=0).text
    assert "The time has changed" in notices(send(anna, "call-off/", seen=0))
    assert (Gathering.objects.get().upcoming, Gathering.objects.get().revision) == (SUNDAY, 1)


def test_a_week_is_skipped_once_and_calling_off_can_be_undone(send, anna, bo):
    send(anna, **FORM, is_weekly="on")
    send(bo, "call-off/")
    for _ in range(2):
        send(anna, "call-off/", day="2027-03-21", seen=1)
    assert str(Gathering.objects.get().day) == "2027-03-28"
    assert re.search("Instead of <s>.*21 March", page(bo, Gathering.objects.get().club))
    send(bo, "answer/", answer="2027-03-28 yes")
    shown = send(anna, "call-off/", seen=2).text
    assert ("Called off" in shown, "Are you coming?" in shown) == (True, False)
    send(anna, **FORM | {"day": "2027-03-28"})
    assert coming() == {"yes": ["Bo"]}


def test_the_calendar_has_it_right_in_any_zone_and_no_invitation(send, anna, bo):
    send(anna, **FORM, is_weekly="on")
    event, own_club = event_of(bo), Gathering.objects.get().club
    starts = rrulestr(event["rrule"].to_ical().decode(), dtstart=event.start)[:2]
    assert [f"{at.astimezone(ZoneInfo('America/New_York')):%d %H}" for at in starts] == [
        "21 10",
        "28 09",
    ]
    assert event["summary"] == "500 Rummy: Söndagsbordet"
    assert event["description"] == f"{FORM['text']}\n{event['url']}"
    assert own_club.code not in event.to_ical().decode()
    assert client_of(bo).get(event["url"]).url == own_club.get_absolute_url()
    assert client_of(guest("Sven")).get(event["url"]).status_code == 404

    send(anna, **FORM | {"time": "16:00"})
    moved = event_of(bo)
    assert (moved["uid"], moved["sequence"]) == (event["uid"], event["sequence"] + 1)
    assert "rrule" not in moved


def test_those_who_said_yes_see_the_start_on_any_page_once(send, anna, bo, maja, time_machine):
    send(anna, **FORM, is_weekly="on")
    for user, answer in ((anna, "yes"), (bo, "yes"), (maja, "maybe")):
        send(user, "answer/", answer=f"2027-03-21 {answer}")

    def told():
        services.tell_of_starts()
        return [user for user in (anna, bo, maja) if "Time to play" in render_notifications(user)]

    time_machine.move_to(SUNDAY - timedelta(seconds=1))
    assert told() == []
    time_machine.move_to(SUNDAY)
    assert told() == [anna, bo]
    gathering = Gathering.objects.get()
    client_of(anna).get(gathering.get_absolute_url(), follow=True)
    client_of(bo).post(reverse("dismiss"), {"gathering": gathering.pk})
    assert told() == []
    assert gathering.due_at == datetime(2027, 3, 28, 13, tzinfo=UTC)


def test_a_start_that_the_server_slept_through_is_not_told(send, anna, time_machine):
    send(anna, **FORM)
    send(anna, "answer/", answer="2027-03-21 yes")
    time_machine.move_to(SUNDAY + timedelta(hours=1))
    services.tell_of_starts()
    assert (GatheringAnswer.objects.get().told_at, Gathering.objects.get().due_at) == (None, None)


def test_an_answer_is_exported_and_goes_with_its_member(send, anna, bo, maja):
    send(anna, **FORM)
    for user in (bo, maja):
        send(user, "answer/", answer="2027-03-21 maybe")
    assert '"attendance": "maybe"' in client_of(bo).get(reverse("export")).getvalue().decode()
    personal_data.erase(bo)
    members.remove(anna.memberships.get(), maja.memberships.get().pk)
    assert not GatheringAnswer.objects.exists()


def test_a_moderator_reads_its_text_and_can_remove_it(send, anna):
    send(anna, **FORM)
    admin, own_club = client_of(moderator()), Gathering.objects.get().club
    assert "Hos farmor" in admin.get(reverse("admin:games_club_change", args=[own_club.pk])).text
    act(admin, "remove_next_time", own_club)
    assert not Gathering.objects.exists()


def test_a_tournament_that_has_begun_leads_its_organiser_on(send, anna, bo, time_machine):
    send(anna, **FORM, is_tournament="on")
    time_machine.move_to(SUNDAY)
    hers, his = (page(user, Gathering.objects.get().club) for user in (anna, bo))
    assert ("Open the check-in" in hers, "Open the check-in" in his) == (True, False)
    assert ("when an organiser opens it" in his, "Are you coming?" in his) == (True, False)
