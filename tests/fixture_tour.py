"""Visits all of a fixture's site as Åsa, plays on, and says what it found."""

import json

from django.test import Client

from accounts.models import User
from games.clubs import history, league
from games.evenings.rendering import EveningPage
from games.models import (
    Alert,
    Challenge,
    ChallengeTry,
    Club,
    ClubScore,
    Evening,
    Gathering,
    GatheringAnswer,
    Placing,
    Review,
    Sheet,
    Study,
    Table,
)
from games.replay.mistake_views import mistake_url
from games.replay.reviews import notes_of
from tests import factories
from tests.factories import PASSWORD


def tour():
    client, asa = Client(headers={"host": "localhost"}), User.objects.get(name="Åsa")
    assert asa.check_password(PASSWORD)
    client.force_login(asa)
    tables = list(Table.objects.order_by("pk"))
    pages = [f"/t/{table.code}/{page}" for table in tables for page in ("", "replay/")]
    pages += [sheet.get_absolute_url() for sheet in Sheet.objects.all()]
    pages += [f"/study/{study.code}/" for study in Study.objects.all()]
    for club in Club.objects.all():
        parts = ("", "league/", "history/", "records/", "members/", "results.csv")
        pages += [club.get_absolute_url() + part for part in parts]
    pages += [evening.get_absolute_url() for evening in Evening.objects.all()]
    pages += [f"{t.challenge.get_absolute_url()}{t.pk}/" for t in ChallengeTry.objects.all()]
    for review in Review.objects.all():
        assert review.loss is not None
        for number, _ in enumerate(notes_of(review).mistakes, start=1):
            url = mistake_url(review.table or review.study, review.seat, number)
            pages += [url, f"{url}answer/"]
    for page in [*pages, "/", "/top/", "/me/", "/friends/", "/accounts/export/"]:
        assert client.get(page).status_code == 200, page
    running = next(table for table in tables if table.status == "playing")
    client.post(f"/t/{running.code}/move/", {"version": running.version, "move": "draw"})
    moderator = Client(headers={"host": "localhost"})
    moderator.force_login(factories.moderator("A new moderator"))
    for page in (
        "",
        "games/standing/",
        "games/award/",
        "games/table/",
        "games/dailyentry/",
        "games/feedback/",
    ):
        assert moderator.get(f"/admin/{page}").status_code == 200, page
    found = {
        "tables": [
            [t.status, str(t.game.rules), list(t.game.totals), t.moves.count()] for t in tables
        ],
        "awards": [list(row) for row in asa.awards.order_by("pk").values_list("won", "points")],
        "chat": [str(message) for message in asa.messages.all()],
        "saved rules": [saved.name for saved in asa.saved_rules.order_by("name")],
        "sheets": [sheet.running_totals for sheet in Sheet.objects.order_by("pk")],
        "verdicts": [len(review.verdicts) for review in Review.objects.order_by("pk")],
    }
    not_in_every_version = {
        "clubs": [club_summary(club) for club in Club.objects.order_by("pk")],
        "puzzles": list(asa.puzzle_attempts.order_by("pk").values_list("puzzle", "solved")),
        "luck": list(Placing.objects.exclude(luck=None).order_by("pk").values_list("luck")),
        "challenges": [each.tries.count() for each in Challenge.objects.order_by("pk")],
        "next times": list(Gathering.objects.values_list("text", "is_weekly")),
        "answers": list(GatheringAnswer.objects.values_list("member__name", "attendance")),
        "head starts": list(ClubScore.objects.filter(head_start__gt=0).values_list("head_start")),
        "alerts": list(Alert.objects.values_list("trouble", "count")),
    }
    print(json.dumps(found | {name: part for name, part in not_in_every_version.items() if part}))


def club_summary(club):
    return {
        "members": list(club.members.order_by("pk").values_list("name", "is_organiser")),
        "games": history.finished_games(club).count(),
        "leagues": {
            table.period.name: [[row.place, row.member.name, row.tally.score] for row in table.rows]
            for table in league.all_leagues(club)
            if table.rows
        },
        "evenings": [
            [[row.member.name, *row.score[1:]] for row in EveningPage(evening).standings]
            for evening in club.evenings.order_by("pk")
        ],
    }
