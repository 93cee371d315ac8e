"""The same people and promises, at the tables of a club and of its evenings."""

from collections import Counter

from bs4 import BeautifulSoup
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule

from games.clubs import league, scoring
from games.models import Club, ClubGame, Evening, Member, Placing, Status
from tests import clubs

from .browsers import Form
from .machine import ANY, TableLife, pick

STAGES = st.sampled_from(["club", "open table", "check-in", "evening", "evening"])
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

    def _fill_the_site(self):
        known = len(self.world.people)
        super()._fill_the_site()
        for person in self.world.people[known:] if known else ():
            self._send(person, Form(f"{self.club.get_absolute_url()}join/", {}))

    def _member(self, person):
        return self.club.members.active().filter(user=person.user).first()

    def _organisers(self):
        user_ids = self.club.members.filter(is_organiser=True).values_list("user", flat=True)
        return [person for person in self.world.people if person.user.pk in user_ids]

    def _buttons(self, person, url):
        page = BeautifulSoup(person.client.get(url).text, "html.parser")
        return [
            Form(b["formaction"], {b["name"]: b.get("value", "")} if b.get("name") else {})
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
        everyone = [member.pk for member in self.club.members.active() if not member.is_barred]
        if evening.has_rounds_left:
            self._send(person, Form(f"{url}check-in/", {"ticked": "", "member": everyone}), twice)
        offered = {form.action: form for form in self._buttons(person, url)}
        can_seat = evening.has_rounds_left and len(everyone) >= 4
        self._send(person, offered[str(evening.round + 1) if can_seat else "finish"], twice)
        for number in range(len(self.world.people)):
            self.answer_the_call(number)

    @rule(which=ANY)
    def write_on_a_sheet(self, which):
        if games := list(self.club.games.exclude(sheet=None).order_by("pk")):
            with self.world.request():
                clubs.write_down(pick(games, which))
            self.counts["sheet"] += 1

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
            present = [score for score in game.seating if places and not score.was_absent]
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
        rows = league.current_league(Club.objects.get()).rows
        shown = {row.member.pk: (row.tally.games, row.tally.wins) for row in rows}
        assert shown == {pk: (played[pk], won[pk]) for pk in played}, "2: the league differs"
