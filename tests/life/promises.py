"""The promises in docs/tables.md, as checks. The machine checks 4 and 5 as it sends each form."""

from itertools import combinations

from django.db import connection

from accounts.models import User
from games.lobby.matchmaking import QUICK_GAME
from games.models import (
    Award,
    Club,
    ClubGame,
    ClubScore,
    Entrant,
    Evening,
    Gathering,
    GatheringAnswer,
    Invitation,
    Member,
    Outcome,
    Placing,
    Seat,
    Status,
    Table,
)
from games.tables.access import find_seat
from games.tables.create import TableSetup

from .browsers import markup_of

WAYS_ON = {"start", "terms", "ready", "play-on", "back", "hand-over"}
# Any request may change these.
PRESENCE = {
    "revision",
    "due_at",
    "leased_until",
    "seen_at",
    "requested_at",
    "last_seen",
    "language",
}


def everything_stored(but=()):
    rows = []
    for model in (
        User,
        Table,
        Seat,
        Invitation,
        Award,
        Club,
        Member,
        ClubGame,
        ClubScore,
        Evening,
        Entrant,
        Gathering,
        GatheringAnswer,
    ):
        columns = {field.column for field in model._meta.concrete_fields} - {*PRESENCE, *but}
        names = ", ".join(map(connection.ops.quote_name, sorted(columns)))
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {names} FROM {model._meta.db_table} ORDER BY id")
            rows += cursor.fetchall()
    return rows


def ways_on(page):
    """A club's open table starts with those who sit there, so one who is alone adds a computer."""
    ways = {*WAYS_ON, "remove" if page.state.kind.has_host else "computer"}
    # The button that is left would take their "Play on" back.
    if page.state.game.paused and page.own.agrees:
        ways.remove("play-on")
    return page.actions() & ways


def never_stuck(world, table):
    here = [p for p in world.pages if p.state.table_id == table.pk and p.own]
    here = [page for page in here if page.own.state != "resigned"]
    if table.status == Status.FINISHED or table.due_at or not here:
        return
    if any(world.move(page) for page in here):
        return
    assert any(map(ways_on, here)), "1: stuck"


def quick_games_are_paired(world, tables):
    quick = [
        table
        for table in tables
        if table.status == Status.WAITING
        and table.starts_when_full
        and TableSetup.of(table) == QUICK_GAME
        and [seat.connected for seat in table.seating if not seat.is_empty] == [True]
    ]
    for first, second in combinations(quick, 2):
        one, other = first.people[0].user_id, second.people[0].user_id
        was_removed = other in first.unwelcome or one in second.unwelcome
        assert one == other or was_removed, "1: two wait apart"


def stored_result(table):
    placings = Placing.objects.filter(seat__table=table).order_by("seat__number")
    return table.outcome, list(placings.values_list("place", "total", "reason"))


def one_result(world, table):
    outcome, placings = stored_result(table)
    awards = list(Award.objects.filter(seat__table=table).select_related("seat"))
    if outcome not in (Outcome.PLAYED_OUT, Outcome.LAST_ROUND, Outcome.RESIGNED, Outcome.STOPPED):
        assert placings + awards == [], "2: earnings without a result"
        return
    places = [place for place, _, _ in placings]
    assert [total for _, total, _ in placings] == list(table.game.totals), "2: other totals"
    assert 1 in places, "2: nobody won"
    for award in awards:
        place = places[award.seat.number - 1]
        assert award.won == (place == 1), "2: the award and the place differ"
        assert award.won or not award.points, "2: points for a loss"
        assert table.against_computers or not award.against, "2: a person counts as a computer"
        if award.mu_change is not None and places.count(place) == 1:
            assert place > 1 or award.mu_change > 0, "2: the winner lost rating"
            assert place < len(places) or award.mu_change < 0, "2: the last gained rating"
    for page in world.pages:
        if page.state.table_id == table.pk and page.own:
            # One who has lost their place in the club is shown no result at all.
            has_won = find_seat(page.state, page.person.user) and places[page.own.number - 1] == 1
            is_shared = page.state.device_of(page.own.number)  # where nobody is "you"
            assert ("You won!" in page.markup()) == bool(has_won and not is_shared), (
                "2: the page tells another result"
            )


def no_unfair_rating(world, table):
    people_at_deal = world.people_at_deal[table.pk]
    persons = [seat for seat in table.seating if seat.is_person and not seat.came_late]
    assert {seat.number for seat in persons} == set(people_at_deal), "3: a seat changed kind"
    late = {"seat__table": table, "seat__came_late": True}
    assert not Award.objects.filter(**late).exists(), "3: an award for a deal that was never seen"
    if not (table.rated and table.status == Status.FINISHED):
        return
    saw = world.saw_the_deal[table.pk]
    stayed = {people_at_deal[s.number] for s in persons if s.state != "resigned"}
    if table.outcome == Outcome.AGREED:
        assert stayed <= world.agreed_to_end[table.pk], "3: voided without everyone"
    elif table.outcome == Outcome.CANCELLED:
        assert not saw >= set(people_at_deal.values()), "3: cancelled, though all saw the deal"
    else:
        if table.outcome == Outcome.LAST_ROUND:
            assert stayed <= world.agreed_to_last_round[table.pk], "3: cut short without everyone"
        else:
            assert table.outcome in (Outcome.PLAYED_OUT, Outcome.RESIGNED), "3: the result is gone"
        assert saw >= set(people_at_deal.values()), "3: rated for a deal that was never seen"
        for seat in persons:
            if seat.user_id:
                assert seat.award.mu_change is not None, "3: someone was not rated"
            if seat.state == "resigned":
                rest = [other for other in table.seating if other.state != "resigned"]
                assert all(o.placing.place < seat.placing.place for o in rest), "3: resigned to win"


def page_agrees(page, state):
    def shown(state):
        return [item for item in vars(state).items() if item[0] not in ("revision", "_game")]

    if shown(page.state) != shown(state):
        is_same = page.markup() == markup_of(state, page.person.user)
        differing = [
            (old, new)
            for old, new in zip(shown(page.state), shown(state), strict=True)
            if old != new
        ]
        assert is_same, f"6: an open page is out of date: {differing}"


def access_has_ended(world, tables):
    allowed = {user.pk for user in User.objects.all() if not user.is_barred}
    assert {person.user.pk for person in world.people} <= allowed, "7: a socket is still open"
    for table in tables:
        if table.status != Status.FINISHED and not (table.is_running and table.against_computers):
            assert {seat.user_id for seat in table.players} <= allowed, "7: a barred player sits"
