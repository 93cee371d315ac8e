from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts import moderation, personal_data, relations
from accounts.models import Bond, Measure
from games.background.cleanup import clean_up
from games.clubs import message_board, places
from games.models import Message, Report
from tests.admin.pages import act
from tests.factories import client_of, guest, moderator, session_key
from tests.pages import notices, page
from tests.sockets import socket_to

pytestmark = pytest.mark.django_db


def write(user, club, text):
    return client_of(user).post(f"/c/{club.code}/messages/", {"text": text}, follow=True)


def board(user, club):
    lines = client_of(user).get(club.get_absolute_url()).context["lines"]
    return [f"{line.member}: {line}" for line in lines]


@pytest.fixture
def message(family):
    message_board.post(family[1], "Du fuskar")
    return Message.objects.get()


def about(message, action):
    return f"/c/{message.member.club.code}/messages/{message.pk}/{action}/"


def test_the_latest_ten_are_shown_to_members_alone(club, anna, bo):
    for number in range(12):
        write(bo, club, f" nr\n{number} ")
    assert board(anna, club) == [f"Bo: nr {number}" for number in range(11, 1, -1)]
    write(sven := guest("Sven"), club, "Hej")
    assert (Message.objects.count(), "nr 11" in page(sven, club)) == (12, False)


def test_it_has_the_chats_limits_and_keeps_what_was_typed(club, anna, bo):
    refused = write(bo, club, "å" * 301)
    assert "at most 300" in notices(refused)
    assert "å" * 301 in refused.text
    assert "Write something" in notices(write(bo, club, " "))
    assert "very fast" in [notices(write(bo, club, "Hej")) for _ in range(21)][-1]
    moderation.sanction(anna, Measure.MUTE, "Rude", None, days=1)
    assert "muted you" in notices(write(anna, club, "Hej"))


def test_its_writer_or_an_organiser_removes_a_message(message, club, anna, bo, maja):
    assert "Only an organiser" in notices(
        client_of(maja).post(about(message, "remove"), follow=True)
    )
    for user in (bo, anna):
        Message.objects.update(hidden=False)
        for _ in range(2):
            assert "removed" in notices(client_of(user).post(about(message, "remove"), follow=True))
        assert board(maja, club) == []


def test_muting_and_blocking_hide_a_writer_from_one_member(message, club, anna, bo, maja):
    url = f"/c/{club.code}/members/{message.member_id}/mute/"
    assert "Unmute Bo" in client_of(maja).post(url, follow=True).text
    assert (board(maja, club), board(anna, club)) == ([], ["Bo: Du fuskar"])
    client_of(maja).post(url, {"muted": "off"})
    relations.set_relation(anna, bo.pk, Bond.BLOCK, wanted=True)
    assert (board(maja, club), board(anna, club)) == (["Bo: Du fuskar"], [])


def test_a_report_quotes_the_board_and_leads_a_moderator_to_hide_it(message, club, bo, maja):
    for _ in range(2):
        client_of(maja).post(about(message, "report"), {"text": "Elakt"})
    report, admin = Report.objects.get(), client_of(moderator())
    assert (report.accused, report.club, report.text) == (bo, club, "“Du fuskar” Elakt")
    assert report.chat.endswith("Bo: Du fuskar\n")
    messages = reverse("admin:games_message_changelist", query={"member__club": club.pk})
    assert messages in admin.get(reverse("admin:games_report_change", args=[report.pk])).text
    assert list(admin.get(messages).context["cl"].result_list) == [message]
    act(admin, "hide", message)
    assert board(maja, club) == []


def test_a_message_stays_with_its_place_and_goes_after_a_month(message, family, club, anna):
    places.take_place(family[1].key, guest())
    clean_up()
    assert board(anna, club) == ["Bo: Du fuskar"]
    Message.objects.update(sent_at=timezone.now() - timedelta(days=31))
    clean_up()
    assert board(anna, club) == []


def test_a_message_is_exported_and_erased_with_its_writer(message, club, anna, bo):
    assert "Du fuskar" in client_of(bo).get(reverse("export")).getvalue().decode()
    personal_data.erase(bo)
    assert board(anna, club) == []


def test_an_open_page_gets_a_message_and_loses_it(server, club, anna, bo):
    with socket_to(server, f"/ws/c/{club.code}/", anna) as socket:
        socket.until("All members can write here")
        server.post(f"/c/{club.code}/messages/", session_key(bo), text="Bullar!")
        socket.until("Bullar!")
        server.post(about(Message.objects.get(), "remove"), session_key(bo))
        assert socket.until("All members can write here")
