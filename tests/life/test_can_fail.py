"""With a fix taken out, the state machine finds the fault again. `make faults` runs these."""

import os

import pytest

from accounts import other_guests, pairing
from games.board import status_bar
from games.clubs import merging, places
from games.lobby import matchmaking
from games.models import Status
from games.pages import repeated_forms
from games.replay import views as replay_views
from games.tables import access, clocks, dealing, locking, offers, owners, votes

from .club_machine import ClubLife
from .machine import TableLife
from .test_promises import run

MAX_STEPS = 8000
count_votes, remove_owner = votes.count_votes, owners._remove_owner


def erased_player_becomes_a_computer(monkeypatch):
    def hand_to_a_computer(table, seat):
        if not table.is_running:
            return remove_owner(table, seat)
        seat.user, seat.state, seat.level, seat.resigned_at = None, "computer", 4, None
        seat.save()

    monkeypatch.setattr(owners, "_remove_owner", hand_to_a_computer)


def those_present_can_end_a_rated_game(monkeypatch):
    def count_as_unrated(table):
        rated, table.rated = table.rated, False
        count_votes(table)
        table.rated = rated

    monkeypatch.setattr(votes, "count_votes", count_as_unrated)


def rated_game_is_dealt_to_the_absent(monkeypatch):
    monkeypatch.setattr(clocks, "missing_seats", lambda table: [])
    monkeypatch.setattr(dealing, "_note_who_sees_the_deal", lambda table: None)


def quick_games_are_never_paired(monkeypatch):
    monkeypatch.setattr(matchmaking, "pair_waiting_players", lambda: None)


def absent_host_is_never_replaced(monkeypatch):
    why_not_start = offers.why_not_start
    monkeypatch.setattr(locking, "_replace_absent_host", lambda table: None)
    monkeypatch.setattr(
        offers, "why_not_start", lambda *who: offers.why_not_host(*who) or why_not_start(*who)
    )


def rematch_offer_outlives_its_asker(monkeypatch):
    monkeypatch.setattr(locking, "_refresh_rematch_offer", lambda table: None)


def hand_over_is_offered_too_early(monkeypatch):
    class EagerOffers:
        def __getattr__(self, name):
            return getattr(offers, name)

        def why_not_hand_over(self, state, own, target):
            is_away = target.is_playing and not target.connected and target != own
            return "" if is_away and state.status == Status.PLAYING else "no"

    monkeypatch.setattr(status_bar, "offers", EagerOffers())


def repeated_form_makes_two_tables(monkeypatch):
    monkeypatch.setattr(repeated_forms, "FIELD", "another")


def record_is_open_with_spectators_off(monkeypatch):
    monkeypatch.setattr(replay_views, "may_watch", lambda table, player: True)


def code_works_twice(monkeypatch):
    monkeypatch.setattr(pairing, "use_up", lambda code: True)


def guest_is_forgotten_at_a_sign_in(monkeypatch):
    monkeypatch.setattr(other_guests, "other_guests", lambda request: [])


def one_player_ends_a_pause(monkeypatch):
    may_resume = clocks.may_resume
    monkeypatch.setattr(
        clocks, "may_resume", lambda t: may_resume(t) or (t.paused and t.proposal == "play-on")
    )


def place_link_asks_nobody(monkeypatch):
    monkeypatch.setattr(places, "is_someone_else", lambda place, player: False)


def seats_stay_with_the_lost_phone(monkeypatch):
    monkeypatch.setattr(merging, "move_seats", lambda *members: None)


def old_seat_opens_a_clubs_table(monkeypatch):
    may_watch = access.may_watch
    monkeypatch.setattr(
        access, "may_watch", lambda t, p: bool(p and t.seat_of(p.pk)) or may_watch(t, p)
    )


IN_A_CLUB = {
    place_link_asks_nobody: "5: a link changed a player",
    seats_stay_with_the_lost_phone: "7: the seats stayed behind",
    old_seat_opens_a_clubs_table: "7: one with no place writes in the chat",
}
FAULTS = {
    **IN_A_CLUB,
    guest_is_forgotten_at_a_sign_in: "5: the guest is lost",
    one_player_ends_a_pause: "3: played on without everyone",
    erased_player_becomes_a_computer: "3: a seat changed kind",
    those_present_can_end_a_rated_game: "3: voided without everyone",
    rated_game_is_dealt_to_the_absent: "3: rated for a deal that was never seen",
    quick_games_are_never_paired: "1: two wait apart",
    absent_host_is_never_replaced: "1: stuck",
    rematch_offer_outlives_its_asker: "6: an open page is out of date",
    hand_over_is_offered_too_early: "5: hand-over was offered",
    repeated_form_makes_two_tables: "4: tables did more",
    record_is_open_with_spectators_off: "7: a stranger sees a closed table",
    code_works_twice: "7: a code worked twice",
}


@pytest.mark.skipif("STEPS" not in os.environ, reason="takes minutes")
@pytest.mark.django_db
@pytest.mark.parametrize("fault", FAULTS)
def test_the_machine_finds_it(fault, monkeypatch):
    fault(monkeypatch)
    with pytest.raises(AssertionError, match=FAULTS[fault]):
        run(MAX_STEPS, machine=ClubLife if fault in IN_A_CLUB else TableLife)
