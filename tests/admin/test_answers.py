import re

from django.urls import reverse

from games.models import Feedback
from tests.factories import client_of, session_key
from tests.sockets import socket_to

from .pages import said, sanction


def page_of(note):
    return reverse("admin:games_feedback_change", args=[note.pk])


def answer(client, note, text):
    return said(client.post(page_of(note), {"answer": text}, follow=True))


def test_an_answer_is_shown_to_its_sender_until_they_dismiss_it(moa, anna, bo):
    sender = client_of(bo)
    sender.post("/feedback/", {"text": "Fler <i>färger"})
    note = Feedback.objects.get(is_appeal=False)
    assert answer(moa, note, "<b>Snart")[0] == "Bo will see your answer on the site."
    assert Feedback.objects.get().handled
    client_of(anna).post("/dismiss/", {"answer": note.pk})
    assert "Snart" not in client_of(anna).get("/").text
    for path in ("/", "/top/"):
        page = sender.get(path).text
        assert ("Fler &lt;i&gt;färger" in page, "&lt;b&gt;Snart" in page) == (True, True)
    sender.post("/dismiss/", {"answer": note.pk})
    assert "Snart" not in sender.get("/").text


def test_an_answer_sent_again_changes_nothing(moa, bo):
    note = Feedback.objects.create(sender=bo, text="Hej")
    answer(moa, note, "Tack")
    client_of(bo).post("/dismiss/", {"answer": note.pk})
    stored = Feedback.objects.values().get()
    for text in ("Tack", "Något annat", ""):
        assert answer(moa, note, text) == ["This was already answered, so nothing was changed."]
    assert Feedback.objects.values().get() == stored


def test_an_answer_reaches_an_open_page(server, root, bo):
    note = Feedback.objects.create(sender=bo, text="Hej")
    with socket_to(server, "/ws/site/", session=session_key(bo)) as socket:
        socket.ping()
        server.post(page_of(note), root.cookies["sessionid"].value, answer="Tack ska du ha")
        socket.until("Tack ska du ha", timeout=10)


def test_anonymous_feedback_has_nobody_to_answer(moa):
    note = Feedback.objects.create(text="Hej")
    page = moa.get(page_of(note)).text
    assert ("nobody to answer" in page, 'name="answer"' in page) == (True, False)
    assert "nobody to answer" in answer(moa, note, "Tack")[0]


def test_an_appeal_is_marked_and_its_answer_reaches_the_barred_player(moa, anna):
    sanction(moa, anna, "suspend")
    barred = client_of(anna)
    barred.post("/feedback/", {"text": "Förlåt"})
    note = Feedback.objects.get()
    front = moa.get("/admin/").context
    assert (front["appeals"], front["feedback"]) == (1, 0)
    assert "Suspended: Rude" in moa.get(page_of(note)).text
    answer(moa, note, "Vänta två dagar")
    page = barred.get("/")
    assert (page.status_code, "Vänta två dagar" in page.text) == (403, True)
    poll = re.search(r'hx-post="([^"]*)"[^>]*hx-trigger="every', page.text)[1]
    assert "Vänta två dagar" in barred.post(poll, headers={"HX-Request": "true"}).text
