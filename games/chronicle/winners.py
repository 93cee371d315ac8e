"""Who won a club's evenings. It is worked out from their tables, so a correction shows at once."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import QuerySet

from games.evenings.scoring import SeatOutcome, evening_standings
from games.models import ClubScore, Evening, Member


class EveningResult(NamedTuple):
    evening: Evening
    winners: list[Member]  # none if no table has a result


def evening_results(evenings: QuerySet[Evening]) -> list[EveningResult]:
    """Return those of the evenings that are over, latest first, each with its winners."""
    finished = list(evenings.exclude(finished_at=None).order_by("-pk"))
    scores = ClubScore.objects.filter(game__evening__in=finished).exclude(game__finished_at=None)
    tables: dict[int, dict[int, list[SeatOutcome]]] = defaultdict(lambda: defaultdict(list))
    for evening_id, game_id, member_id, place, total, was_absent, *set_aside in scores.values_list(
        *("game__evening", "game", "member", "place", "total", "was_absent"),
        *("game__is_struck", "game__is_voided"),
    ):
        outcome = SeatOutcome(member_id, None if any(set_aside) else place, total, was_absent)
        tables[evening_id][game_id].append(outcome)
    won = {evening.pk: _winner_ids([*tables[evening.pk].values()]) for evening in finished}
    members = Member.objects.in_bulk({pk for ids in won.values() for pk in ids})
    return [EveningResult(one, [members[pk] for pk in won[one.pk]]) for one in finished]


def _winner_ids(tables: list[list[SeatOutcome]]) -> list[int]:
    seats = [seat for table in tables for seat in table]
    if not any(seat.place for seat in seats):
        return []
    standings = evening_standings(sorted({seat.member for seat in seats}), tables)
    return [score.member for score in standings if score.place == 1]
