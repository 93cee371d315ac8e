"""Each job of docs/admin.md, done by a member of the Moderators group."""

import re

from django.contrib import admin
from django.urls import reverse

from accounts import mail
from accounts.models import Site, User
from games.models import Feedback, Message, Outcome, Report
from tests import factories
from tests.factories import client_of, fresh, guest, table_at, won_against
from tests.pages import notices, post, sign_in, sign_up
from tests.positions import DIG

from .pages import act, exported, sanction


def test_no_admin_page_shows_a_secret_of_a_running_game(root, anna, bo):
    won_against(anna, [bo])
    table = table_at([anna, bo], *DIG, "1 draw")
    post(client_of(bo), table, "say", text="hej")
    post(client_of(anna), table, "report", seat=2)
    pages = [root.get("/admin/")]
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        pages.append(root.get(reverse(f"{name}_changelist"), {"q": "an"}, follow=True))
        pages += [root.get(reverse(f"{name}_change", args=[row.pk])) for row in model.objects.all()]
    assert {page.status_code for page in pages} == {200}
    secrets = "|".join([r"\b(8H|KS|3D)\b", table.next_seed])
    assert not [page.request["PATH_INFO"] for page in pages if re.search(secrets, page.text)]


def test_a_report_is_mailed_and_shows_the_chat_around_it(mailbox, moa, anna, bo):
    table = table_at([anna, bo], *DIG)
    post(client_of(bo), table, "say", text="<i>dumbom")
    post(client_of(anna), table, "report", seat=2, why2="Rude")
    mail.send_queued()
    assert [message["Subject"] for message in mailbox] == ["Spelbordet: Bo has been reported"]
    assert "&lt;i&gt;dumbom" in moa.get(mailbox[0].get_content().split()[-1]).text
    front = moa.get("/admin/")
    assert (front.context["reports"], "Works" in front.text) == (1, True)
    act(moa, "hide", Message.objects.get())
    act(moa, "mark_handled", Report.objects.get())
    assert "dumbom" not in client_of(anna).get(table.get_absolute_url()).text
    assert moa.get("/admin/").context["reports"] == 0


def test_each_measure_works_is_seen_and_is_recorded(moa, anna, maja):
    table, client = table_at([anna, maja], *DIG), client_of(anna)
    sanction(moa, anna, "warn")
    assert "Warning:</b> Rude" in client.get("/").text
    sanction(moa, anna, "mute")
    assert "muted you" in notices(post(client, table, "say", text="hej"))
    sanction(moa, anna, "rename", name="Spelare 7")
    assert fresh(table).seating[0].name == "Spelare 7"
    for kind, text in (("suspend", "suspended until"), ("ban", "You are banned")):
        sanction(moa, anna, kind)
        page = client.get("/")
        assert (page.status_code, text in page.text, "Rude" in page.text) == (403, True, True)
        assert fresh(table).seating[0].stand_in
        sanction(moa, anna, "lift")
        assert client.get("/").status_code == 200
    assert anna.sanctions.filter(by__name="Moa").count() == 7


def test_a_moderator_has_no_more_rights_than_needed(moa, root, anna):
    admin_user = User.objects.get(name="Root")
    assert sanction(moa, admin_user, "ban").status_code == 403
    assert "/password/reset/key/" not in act(moa, "reset_link", admin_user).text
    assert (
        moa.post(
            reverse("admin:accounts_user_change", args=[anna.pk]), {"is_staff": "on"}
        ).status_code
        == 403
    )
    assert moa.get(reverse("admin:auth_group_changelist")).status_code == 403
    assert moa.get(reverse("admin:accounts_site_changelist"), follow=True).status_code == 403


def test_a_reset_link_works_with_no_mail_server(moa, anna, client):
    link = re.search(r"<code>(\S+)</code>", act(moa, "reset_link", anna).text)[1]
    form = client.get(link, follow=True).request["PATH_INFO"]
    client.post(form, {"password1": "ett nytt ord", "password2": "ett nytt ord"})
    assert sign_in(client_of(None), "anna", "ett nytt ord").context["user"] == anna


def test_awards_players_and_tables_are_taken_off_and_put_back(moa, anna, bo, client):
    won_against(anna, ["easy"])
    for row, off, on in ((anna.awards.get(), "void", "restore"), (anna, "unlist", "relist")):
        act(moa, off, row)
        assert "Anna" not in client.get("/top/").text
        act(moa, on, row)
        assert "Anna" in client.get("/top/").text
    act(moa, "close", table := table_at([anna, bo], *DIG))
    assert fresh(table).outcome == Outcome.CLOSED


def test_sign_up_is_switched_and_a_banner_shown(root, client):
    url = root.get(reverse("admin:accounts_site_changelist")).url
    root.post(url, {"signup": "code", "beta_code": "Ess", "banner_en": "Back at noon"})
    assert "Back at noon" in client.get("/").text
    assert "not the beta code" in sign_up(client, "Åke", beta_code="kung").text
    assert sign_up(client, "Åke", beta_code="ess").context["user"].name == "Åke"
    Site.objects.update(signup="closed")
    assert not sign_up(client_of(None), "Ärla", email="x@example.org").context["user"].pk


def test_feedback_arrives_with_its_table(anna, bo):
    table = table_at([anna, bo], *DIG)
    client_of(bo).post("/feedback/", {"text": "Bra!", "table": table.code})
    assert list(Feedback.objects.values_list("sender", "table")) == [(bo.pk, table.pk)]


def test_exports_are_safe_to_open_in_a_spreadsheet(root):
    names = {"=1+1", "{=1}", "Åsa;@x", "-Ö", "007", "http://x", "<r>&</r>"}
    people = [guest(name) for name in names]
    for person in people:
        won_against(person, ["easy"])
    for rows in (people, [person.awards.get() for person in people]):
        assert {row["name"] for row in exported(act(root, "export", *rows))} == names


def test_a_report_outlives_the_deletion_of_the_reported(moa, anna, bo):
    table = table_at([anna, bo], *DIG)
    post(client_of(bo), table, "say", text="dumbom")
    post(client_of(anna), table, "report", seat=2)
    client_of(bo).post("/accounts/erase/")
    assert (
        "Bo: dumbom"
        in moa.get(reverse("admin:games_report_change", args=[Report.objects.get().pk])).text
    )
    assert "Former player" in moa.get(reverse("admin:games_report_changelist")).text


def test_the_admins_sign_in_limits_failed_attempts(root):
    def attempt(password):
        return client_of(None).post("/admin/login/", {"username": "ROOT", "password": password})

    assert attempt(factories.PASSWORD).status_code == 302
    for _ in range(10):
        attempt("wrong")
    assert "Too many failed" in attempt(factories.PASSWORD).text
