"""What a family does that strangers do not: it shares browsers and links, pauses, and restores."""

from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from django.test import Client
from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule

from accounts.guests import get_player
from games.background import backup_reading, backups, restoring
from games.models import Table
from tests import pages
from tests.factories import PASSWORD

from . import promises
from .browsers import Form
from .choices import ANY, pick


def player_in(browser):
    return get_player(browser.get("/manifest.webmanifest").wsgi_request)  # the lightest page


class Household(RuleBasedStateMachine):
    """Steps of `TableLife`, which has the world and checks the promises after each."""

    has_restored = False  # once is enough, as it takes as long as many other steps

    def _guest_with_a_seat(self, who):
        if not any(person.user.is_guest for person in self.world.people):
            self.world.add_person(is_guest=True)
        guest = pick([person for person in self.world.people if person.user.is_guest], who)
        if not guest.user.seats.exists():
            self._send(guest, Form("/tables/", {"seats": 2, "form_key": len(self.sent)}))
        return guest

    def _close_pages(self, person):
        for page in list(person.pages.values()):
            self.world.leave_page(page)

    @rule(who=ANY, other=ANY)
    def sign_in_on_a_guests_browser(self, who, other):
        guest = self._guest_with_a_seat(who)
        account = pick([p for p in self.world.people if not p.user.is_guest], other)
        note(f"{account} signs in and out on the browser of {guest}")
        self._close_pages(guest)
        before = promises.everything_stored(but=["last_login"])
        with self.world.request():
            guest.client.post(
                "/accounts/login/", {"login": account.user.name, "password": PASSWORD}
            )
            assert player_in(guest.client) == account.user
            guest.client.post("/accounts/logout/")
        after = promises.everything_stored(but=["last_login"])
        assert after == before, "5: two players were joined unasked"
        assert player_in(guest.client) == guest.user, "5: the guest is lost"
        self.counts["shared browser"] += 1

    @rule(who=ANY)
    def go_on_in_another_browser(self, who):
        guest, phone = self._guest_with_a_seat(who), Client()
        note(f"{guest} goes on in another browser")
        before = promises.everything_stored()
        with self.world.request():
            link = pages.code_link(guest.client)
            phone.post(link, {"visitor": ""})
            (late := Client()).post(link, {"visitor": ""})
        assert player_in(late) is None, "7: a code worked twice"
        assert (player_in(phone), player_in(guest.client)) == (guest.user, guest.user)
        assert promises.everything_stored() == before
        guest.client = phone
        self.counts["second browser"] += 1

    @rule(who=ANY, which=ANY)
    def open_anothers_code(self, who, which):
        person, guest = pick(self.world.people, who), self._guest_with_a_seat(which)
        note(f"{person} opens the code of {guest}")
        with self.world.request():
            link, before = pages.code_link(guest.client), promises.everything_stored()
            person.client.get(link)
            person.client.post(link, {"visitor": ""})  # as from a page that asked someone else
        assert promises.everything_stored() == before, "5: a link changed a player"
        assert player_in(person.client) == person.user, "7: one holds another's cards"
        self.counts["wrong link"] += 1

    @precondition(lambda self: self._running_pages())
    @rule(which=ANY, seconds=st.sampled_from([25, 610]))
    def pause_and_go_away(self, which, seconds):
        """All agree to pause. One closes the page, and the others want to play on."""
        leaver = pick(self._running_pages(), which)
        table_id = leaver.state.table_id
        here = [page for page in self._running_pages() if page.state.table_id == table_id]
        for page in here:
            for form in page.forms():
                if form.action == "agree" and "pause" in form.fields.values():
                    self._send(page.person, form)
                    break
        if not (leaver.state.game.paused and leaver.own.is_playing) or leaver.own.agrees:
            return
        self.world.leave_page(leaver)
        version = leaver.state.game.version
        for page in here:
            if page is not leaver and not page.own.agrees:
                self._press(page, "play-on")
        self.world.wait(seconds)
        table = Table.objects.get(pk=table_id)
        assert (table.paused, table.version) == (True, version), "3: played on without everyone"
        self.counts["pause"] += 1

    @precondition(lambda self: self._running_pages() and not self.has_restored)
    @rule(which=ANY, is_damaged=st.sampled_from([False, False, True]))
    def back_up_play_on_and_restore(self, which, is_damaged):
        world, self.has_restored = self.world, True
        known = ("people_at_deal", "saw_the_deal", "agreed_to_end", "agreed_to_last_round")
        with TemporaryDirectory() as folder:
            file = Path(folder, "backup.jsonl.gz")
            backups.back_up(file)
            stored = promises.everything_stored(but=["connected"])
            memories = deepcopy({name: getattr(world, name) for name in known})
            self.play(which, twice=False, turns=3, seconds=0)
            if is_damaged:
                stored = promises.everything_stored(but=["connected"])
                file.write_bytes(file.read_bytes()[: -1 - which])
                with pytest.raises(backup_reading.BadBackup):
                    restoring.restore(backup_reading.inspect(file))
            else:
                if which % 2:  # as into an empty folder, which knows nothing of the open pages
                    Table.objects.all().delete()
                restoring.restore(backup_reading.inspect(file))
                vars(world).update(memories)
        assert promises.everything_stored(but=["connected"]) == stored, "2: the restore differs"
        if not is_damaged:
            world.reconnect()
        self.counts["restore"] += 1
