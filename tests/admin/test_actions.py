"""An action says what it did and what it skipped, and does it once."""

import pytest
from django.contrib.auth.models import Group
from django.urls import reverse

from accounts.admin import users
from accounts.models import Sanction, User
from games.models import Award, Feedback, Message, Season, Table
from tests.factories import PASSWORD, account, client_of, fresh, guest, table_at, won_against
from tests.pages import post, sign_up
from tests.positions import DIG

from .pages import act, list_url, listed, said, sanction


def test_each_action_counts_what_it_changed_and_what_was_so_already(moa, anna, bo):
    won_against(anna, ["easy"])
    table, award = table_at([anna, bo], *DIG), Award.objects.get()
    post(client_of(bo), table, "say", text="hej")
    message, note = Message.objects.get(), Feedback.objects.create(text="Bra")
    for action, row, done, why in [
        ("unlist", anna, "Hidden from the leaderboards", "Already hidden."),
        ("relist", anna, "No longer hidden", "Not hidden."),
        ("void", award, "Results voided", "Already voided."),
        ("restore", award, "Results restored", "Not voided."),
        ("hide", message, "Messages hidden", "Already hidden."),
        ("unhide", message, "Messages shown again", "Not hidden."),
        ("mark_handled", note, "Marked as handled", "Already handled."),
        ("close", table, "Tables closed", "Already over."),
    ]:
        assert said(act(moa, action, row)) == [f"{done}: 1 ({row})"]
        assert said(act(moa, action, row)) == [f"Skipped: 1 ({row}). {why}"]


def test_a_name_in_a_message_stays_text(moa):
    assert "(&lt;b&gt;x)" in act(moa, "unlist", guest("<b>x")).text


def test_only_an_admin_hides_staff_or_voids_their_results(moa, root, anna):
    boss = User.objects.get(name="Root")
    won_against(boss, ["easy"])
    assert said(act(moa, "unlist", anna, boss)) == [
        "Hidden from the leaderboards: 1 (Anna)",
        "Skipped: 1 (Root). Only an admin can do that to staff.",
    ]
    assert "Only an admin" in said(act(moa, "void", boss.awards.get()))[0]
    assert "Root" in client_of(None).get("/top/").text
    act(root, "void", boss.awards.get())
    assert "Root" not in client_of(None).get("/top/").text


def test_a_moderator_cannot_close_their_own_game(moa, anna):
    table = table_at([User.objects.get(name="Moa"), anna], *DIG)
    assert "at which you play" in said(act(moa, "close", table))[0]
    assert fresh(table).is_running


def test_a_ban_of_several_asks_for_a_reason_and_is_made_once(moa, root, anna, bo):
    chosen = [anna, bo, User.objects.get(name="Root")]
    form = act(moa, "ban", *chosen, index=0).context["form"]
    after = form["after"].value()
    assert "required" in act(moa, "ban", *chosen, reason=" ", after=after).text
    assert not Sanction.objects.exists()
    assert said(act(moa, "ban", *chosen, reason="Spam", after=after)) == [
        "Banned: 2 (Bo, Anna)",
        "Skipped: 1 (Root). You cannot do that to yourself or to staff.",
    ]
    sanction(moa, anna, "lift")
    act(moa, "ban", *chosen, reason="Spam", after=after)
    assert list(User.objects.filter(banned=True)) == [bo]
    assert [ban.reason for ban in Sanction.objects.filter(kind="ban")] == ["Spam", "Spam"]


def test_links_for_passwords_say_who_got_none(moa, anna, bo, monkeypatch):
    assert said(act(moa, "reset_link", anna, bo))[1:] == [
        "Password reset link created: 1 (Anna)",
        "Skipped: 1 (Bo). A guest has no password.",
    ]
    monkeypatch.setattr(users, "MAX_RESET_LINKS", 1)
    assert said(act(moa, "reset_link", anna, bo)) == [
        "Nothing was changed. Choose at most 1 players at a time."
    ]


@pytest.mark.parametrize("kind", ["warn", "mute", "rename", "suspend", "ban"])
@pytest.mark.parametrize("fields", [{"after": 0}, {}], ids=["our form", "a bare POST"])
def test_a_measure_sent_twice_is_taken_once(moa, anna, kind, fields):
    first, second = (
        said(sanction(moa, anna, kind, follow=True, name="Spelare", **fields)) for _ in range(2)
    )
    done = f"{anna.sanctions.get().get_kind_display()}: {User.objects.get(pk=anna.pk)}"
    assert [message.split(". ")[0] for message in first] == [done]
    assert second == ["That has already been done."]


def test_a_new_form_can_repeat_a_measure(moa, anna):
    for _ in range(2):
        form = moa.get(reverse("admin:sanction", args=[anna.pk])).context["form"]
        sanction(moa, anna, "warn", after=form["after"].value())
    assert anna.sanctions.count() == 2


def test_nothing_is_lifted_from_a_player_who_is_free(moa, anna):
    assert "There is nothing to lift." in sanction(moa, anna, "lift").text
    assert not anna.sanctions.exists()


def test_a_ban_is_lifted_from_the_list_of_sanctions_also_after_erasure(moa, anna, maja):
    for user, kind in ((anna, "ban"), (maja, "warn"), (maja, "suspend")):
        sanction(moa, user, kind)
    ban, warning, suspension = Sanction.objects.order_by("pk")
    client_of(anna).post("/accounts/erase/", {"password": PASSWORD})
    assert "Former player" in moa.get(list_url(Sanction)).text
    assert not sign_up(client_of(None), "Anna", email=anna.email).context["user"].pk
    assert said(act(moa, "lift", ban, warning, suspension)) == [
        "Ban or suspension lifted: 2 (Suspended: Rude, Banned: Rude)",
        "Skipped: 1 (Warning: Rude). These block nobody.",
    ]
    assert sign_up(client_of(None), "Anna", email=anna.email).context["user"].pk
    assert client_of(maja).get("/").status_code == 200
    sanction(moa, maja, "ban")
    assert said(act(moa, "lift", ban, suspension))[-1].startswith("Skipped: 2")


def test_a_season_sent_twice_starts_once(root):
    for _ in range(2):
        root.post(reverse("admin:games_season_add"), {"name": "Våren"})
    assert Season.objects.count() == 1


def test_every_search_ignores_case_outside_ascii_too(root, bo):
    asa = account("Åsa Öberg")
    table = won_against(asa, [bo])
    won_against(account("Asa"), ["easy"])
    wanted = {
        User: asa,
        Table: table,
        Award: asa.awards.get(),
        Message: Message.objects.create(table=table, user=bo, text="Hej ÅSA öBERG"),
        Feedback: Feedback.objects.create(sender=asa),
        Group: Group.objects.create(name="Åsa Öbergs vänner"),
    }
    for model, row in wanted.items():
        for query in ("åsa", "ÅSA ÖBERG"):
            assert listed(root.get(list_url(model), {"q": query})) == [row]


def test_no_sign_in_a_search_is_a_wildcard(root):
    odd = guest("Å*?[a]%_^-")
    guest("Åxxa")
    for query in ("å*", "å*?[A]%_^-"):
        assert listed(root.get(list_url(User), {"q": query})) == [odd]
    assert listed(root.get(list_url(User), {"q": "å?"})) == []
