"""The same people and promises, at the tables of a club and of its evenings."""

from collections import Counter
from datetime import timedelta

from bs4 import BeautifulSoup
from django.test import Client
from django.utils import timezone
from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule

from accounts.guests import rename
from games.clubs import league, scoring, services
from games.models import Club, ClubGame, Evening, Member, Placing, Seat, Status
from games.past import storing
from tests import clubs
from tests.past import bring_in

from . import promises
from .browsers import Form
from .choices import ANY, pick
from .household import player_in
from .machine import TableLife

STAGES = st.sampled_from(["club", "open table", "game", "check-in", "evening", "evening"])
RARE = {"leave", "remove", "finish"}  # they are always on offer, and would end most things at once


class ClubLife(TableLife):
    counts = Counter()
    # These rules make tables outside the club.
    set_a_table = change_the_settings = ask_for_a_quick_game = None

    @initialize(stage=STAGES, real_cards=st.sampled_from([False, False, True]))
    def begin(self, stage, real_cards):
        self._fill_the_site()
        everyone = clubs.club_of(*(person.user for person in self.world.people))
        self.club = everyone[0].club
        if stage in ("check-in", "evening"):
            with self.world.request():
                clubs.evening_of(
                    everyone[0], everyone, seated=stage == "evening", deals=2, real_cards=real_cards
                )
        for number in range(len(everyone)):
            self.answer_the_call(number)
        for number in range(1 if stage == "club" else 3 if stage == "open table" else 0):
            self.play_now(number, twice=False)
        if stage == "game":
            self.club.has_handicap = real_cards
            self.club.save()
            for number in range(2):
                self.play_now(number, twice=False)
            for action in ("computer", "start"):
                self._press(self._seated_pages(Status.WAITING)[0], action)

    def _fill_the_site(self):
        known = len(self.world.people)
        super()._fill_the_site()
        for person in self.world.people[known:] if known else ():
            self._send(person, Form(f"{self.club.get_absolute_url()}join/", {}))

    def _member(self, person):
        return self.club.members.active().filter(user=person.user).first()

    def _able_to_play(self):
        return [member.pk for member in self.club.members.active() if not member.is_barred]

    def _organisers(self):
        user_ids = self.club.members.filter(is_organiser=True).values_list("user", flat=True)
        return [person for person in self.world.people if person.user.pk in user_ids]

    def _buttons(self, person, url):
        page = BeautifulSoup(person.client.get(url).text, "html.parser")
        return [
            Form(
                b["formaction"].partition("#")[0],
                {b["name"]: b.get("value", "")} if b.get("name") else {},
            )
            for b in page.find_all("button", form="act")
        ]

    @rule(who=ANY, which=ANY)
    def open_a_page(self, who, which):
        if self.tables:
            self.world.open(pick(self.world.people, who), pick(self.tables[:3], which))

    @rule(who=ANY, twice=st.booleans())
    def play_now(self, who, twice):
        person, home = pick(self.world.people, who), self.club.get_absolute_url()
        if self._member(person):
            self._send(person, Form(f"{home}play/", {}), twice)
        elif not self.club.members.filter(user=person.user, state="removed"):
            self._send(person, Form(f"{home}join/", {}), twice)

    @precondition(lambda self: self._running_pages())
    @rule(who=ANY, asks=st.sampled_from(["claim", "claim", "wait"]), twice=st.booleans())
    def come_late(self, who, asks, twice):
        """One who has no seat presses "Play now", and asks for a place. A player lets them in."""
        playing = {page.person for page in self._running_pages()}
        others = [p for p in self.world.people if p not in playing and self._member(p)]
        if not others:
            return
        person = pick(others, who)
        table = self._send(person, Form(f"{self.club.get_absolute_url()}play/", {}))
        page = person.pages[table.pk]
        if page.state.status == Status.WAITING:
            running = self.club.games.filter(finished_at=None, evening=None).exclude(table=None)
            assert not running or "A game is going on" in page.markup(), "6: alone unawares"
        elif self._press(page, asks, twice=twice):
            for player in self._running_pages():
                self._press(player, "approve")

    @precondition(lambda self: self._organisers())
    @rule(who=ANY, days=st.sampled_from([1, 2]), twice=st.booleans())
    def arrange_the_next_time(self, who, days, twice):
        home, day = self.club.get_absolute_url(), timezone.localdate() + timedelta(days=days)
        fields = {"day": day, "time": "15:00", "is_weekly": "on"}
        self._send(self._organisers()[0], Form(f"{home}next/", fields), twice)
        if self._member(person := pick(self.world.people, who)):
            self._send(person, Form(f"{home}next/answer/", {"answer": f"{day} yes"}), twice)
            self._send(
                person, Form(f"{home}messages/", {"text": "Hej", "form_key": len(self.sent)})
            )

    @precondition(lambda self: self._organisers())
    @rule(which=ANY, takes_back=st.booleans())
    def bring_in_an_old_game(self, which, takes_back):
        organiser, players = self._member(self._organisers()[0]), self.club.members.active()[::1]
        if organiser is None or organiser.is_barred or len(players) < 2:
            return
        winner, loser, before = pick(players, which), pick(players, which + 1), self._leagues()
        with self.world.request():
            bring_in(organiser, f"Datum;{winner};{loser}\n2020-01-05;{500 + len(self.sent)};20")
            if takes_back and self._leagues() != before:
                storing.take_back(organiser, self.club.imports.latest("pk").pk)
                assert self._leagues() == before, "2: taking back left something"
        self.counts["import"] += 1

    def _leagues(self):
        return league.all_leagues(Club.objects.get())

    @rule(who=ANY)
    def answer_the_call(self, who):
        person = pick(self.world.people, who)
        if game := ClubGame.objects.filter(called__user=person.user).first():
            with self.world.request():
                person.client.get(game.get_absolute_url())
            if game.table:
                self.world.open(person, game.table)

    @precondition(lambda self: self._organisers())
    @rule(who=ANY, organises=st.booleans(), page=ANY, button=ANY, twice=st.booleans())
    def press_a_clubs_button(self, who, organises, page, button, twice):
        person = pick(self._organisers() if organises else self.world.people, who)
        home, subject = (
            self.club.get_absolute_url(),
            pick(self.club.members.order_by("pk")[::1], button),
        )
        urls = [home, f"{home}history/", f"{home}members/", f"{home}members/{subject.pk}/"]
        urls += 6 * [
            evening.get_absolute_url() for evening in self.club.evenings.order_by("-pk")[:1]
        ]
        forms = self._buttons(person, pick(urls, page))
        if forms := [form for form in forms if form.action not in RARE or button % 4 == 0]:
            form = pick(forms, button // 4)
            if "ticked" in form.fields:
                form.fields["member"] = self._able_to_play()
            self._send(person, form, twice and form.action != "leave")

    @precondition(lambda self: self._organisers())
    @rule(twice=st.booleans())
    def move_the_evening_on(self, twice):
        """Unless too few are left, the organiser is always offered the next round."""
        person, evening = self._organisers()[0], self.club.evenings.filter(finished_at=None).first()
        if evening is None:
            fields = {"name": "Cup", "rounds": 2, "deals": 1}
            self._send(person, Form(f"{self.club.get_absolute_url()}evenings/new/", fields), twice)
            return
        url = evening.get_absolute_url()
        everyone = self._able_to_play()
        if evening.has_rounds_left:
            self._send(person, Form(f"{url}check-in/", {"ticked": "", "member": everyone}), twice)
        offered = {form.action: form for form in self._buttons(person, url)}
        can_seat = evening.has_rounds_left and len(everyone) >= 4
        self._send(person, offered[str(evening.round + 1) if can_seat else "finish"], twice)
        for number in range(len(self.world.people)):
            self.answer_the_call(number)

    @rule(which=ANY)
    def write_on_a_sheet(self, which):
        if games := list(self.club.games.filter(sheet__deals__gt=0).order_by("pk")):
            with self.world.request():
                clubs.write_down(pick(games, which))
            self.counts["sheet"] += 1

    @rule(which=ANY, seconds=st.sampled_from([0, 7200]))
    def correct_an_old_sheet(self, which, seconds):
        """In a new season, a finished game's round is crossed out and put back."""
        organisers = [member for member in map(self._member, self._organisers()) if member]
        players = list(self.club.members.active().order_by("pk"))
        if not organisers or len(players) < 2:
            return
        organiser, client = organisers[0], self._organisers()[0].client
        with self.world.request():
            pair = pick(players, which), pick(players, which + 1)
            game = clubs.on_paper(dict(zip(pair, [510, 100], strict=True)))
        self.world.wait(seconds)
        with self.world.request():
            services.start_season(organiser, f"Season {game.pk}")
        before, url = self._leagues(), game.sheet.get_absolute_url()
        with self.world.request():
            client.post(f"{url}keep/")
            client.post(url, {"round": 1, "seen": "1 510 100", "strike": 1, "sure": "on"})
            lists = (
                client.get(f"{self.club.get_absolute_url()}{p}").text for p in ("", "history/")
            )
            assert any(game.get_absolute_url() in page for page in lists), "2: the game is lost"
            client.post(url, {"restore": 1})
        assert self._leagues() == before, "2: the game changed season"
        self.counts["correction"] += 1

    @precondition(lambda self: self._organisers())
    @rule(who=ANY)
    def remove_a_member_and_let_them_back(self, who):
        organiser, person = self._organisers()[0], pick(self.world.people, who)
        if person is organiser or not (member := self._member(person)):
            return
        url = f"{self.club.get_absolute_url()}members/{member.pk}/"
        self._send(organiser, Form(f"{url}remove/", {}))
        self._check_is_shut_out(person.client, person.user.seats.values("table"))
        self._send(organiser, Form(f"{url}let-back/", {}))
        self.counts["removal"] += 1

    @rule(who=ANY, other=ANY)
    def lose_a_phone(self, who, other):
        """The link to a guest's place goes to the family's chat. Another member taps it first."""
        guests = [p for p in self.world.people if p.user.is_guest and self._member(p)]
        if not guests:
            return
        person, meddler = pick(guests, who), pick(self.world.people, other)
        member, phone = self._member(person), Client()
        link, before = f"/clubs/place/{member.key}/", promises.everything_stored()
        if meddler is not person and self._member(meddler):
            with self.world.request():
                meddler.client.post(link)
            assert promises.everything_stored() == before, "5: a link changed a player"
        note(f"{person} gets a new phone")
        dealt = Seat.objects.filter(user=person.user, table__club_game__isnull=False)
        seats = dict(dealt.values_list("pk", "table"))
        self._close_pages(person)
        with self.world.request():
            phone.post(link)
            rename(person.user, f"Lost{person.user.pk}")  # at tables outside the club
        lost, person.client, person.user = person.client, phone, player_in(phone)
        assert set(seats) <= {s.pk for s in person.user.seats.all()}, "7: the seats stayed behind"
        self._check_is_shut_out(lost, seats.values())
        self.counts["new phone"] += 1

    def _check_is_shut_out(self, browser, table_ids):
        for table in self.club.tables.filter(pk__in=table_ids).order_by("-pk")[:2]:
            url, lines = table.get_absolute_url(), table.messages.count()
            with self.world.request():
                browser.post(f"{url}say/", {"phrase": "hello"})
            assert table.messages.count() == lines, "7: one with no place writes in the chat"
            assert browser.get(f"{url}replay/").status_code == 403, "7: the replay is open"

    @invariant()
    def the_club_keeps_its_promises(self):
        members = Member.objects.active().filter(user__isnull=False, user__banned=False)
        assert not members or members.filter(is_organiser=True), "1: no organiser"
        games = list(ClubGame.objects.select_related("table", "evening").prefetch_related("scores"))
        for game in games:
            self._check_game(game)
        seats = [(g.evening_id, g.round, s.member_id) for g in games if g.round for s in g.seating]
        assert len(seats) == len(set(seats)), "4: seated twice in a round"
        for evening in Evening.objects.filter(finished_at=None):
            is_running = any(g.evening == evening and not g.finished_at for g in games)
            assert evening.has_rounds_left or is_running, "1: the evening does not end"
        self._check_league(games)

    def _check_game(self, game):
        if game.evening and (game.evening.finished_at or game.round < game.evening.round):
            assert game.finished_at, "1: a table plays on after its round"
        if game.table:
            is_over = game.table.status == Status.FINISHED
            assert is_over == bool(game.finished_at), "2: the club has missed an ending"
            placings = Placing.objects.filter(seat__table=game.table)
            places = dict(placings.values_list("seat__number", "place"))
            assert game.has_result == bool(places), "2: the club has another result"
            late = {seat.number for seat in game.table.seating if seat.came_late}
            unplaced = [s for s in game.seating if s.seat in late or game.table.is_friendly]
            assert all(s.share is None for s in unplaced), "3: in the league for no deal of theirs"
            placed = [score for score in game.seating if places and score.seat not in late]
            present = [score for score in placed if not score.was_absent]
            in_club, at_table = zip(
                *[(s.place, places[s.seat]) for s in present], (9, 9), strict=True
            )
            assert scoring.places(in_club) == scoring.places(at_table), "2: other places"

    def _check_league(self, games):
        counted = [s for game in games if game.counts for s in game.seating if s.share is not None]
        played, won = (
            Counter(s.member_id for s in counted),
            Counter(s.member_id for s in counted if s.place == 1),
        )
        games_shown, wins_shown = Counter(), Counter()
        for one in self._leagues():
            for row in one.rows if one.period.key.isdigit() else ():
                games_shown[row.member.pk] += row.tally.games
                wins_shown[row.member.pk] += row.tally.wins
        assert (games_shown, wins_shown) == (played, won), "2: the league differs"
