"""Whom a player meets in the deal of the day: people they know, the computers, and the crowd.

A stranger can always rehearse the deal in another browser, so no stranger is named.
"""

from collections import Counter
from datetime import date
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from accounts import relations
from accounts.models import Bond, User
from games.common.opponents import LADDER, Opponent
from games.models import Daily, DailyEntry, Member

from .results import listed_entries

BARS, SMALLEST_STEP, MOST_NAMED = 12, 10, 50


class FieldRow(NamedTuple):
    name: str
    score: int
    opponent: Opponent | None = None  # for a computer
    is_own: bool = False


class FieldBar(NamedTuple):
    """The people in one range of scores, and the computers there as marks."""

    low: int
    people: int
    top: int  # in percent of the chart's height
    levels: list[int]
    is_own: bool


class Field(NamedTuple):
    rows: list[FieldRow]  # the best first
    bars: list[FieldBar]
    step: int
    people: int
    is_complete: bool  # all the computers have played

    @property
    def high(self) -> int:
        return self.bars[-1].low + self.step


def field_of(day: date, player: User | None) -> Field | None:
    """Return it, unless nobody played that day."""
    daily = Daily.objects.filter(day=day).first()
    if daily is None:
        return None
    scores = daily.computer_scores
    rows = [
        FieldRow(one.name, scores[key], one) for one in LADDER if (key := str(one.level)) in scores
    ]
    if player:
        own = DailyEntry.objects.filter(daily=day, user=player, voided=False, score__isnull=False)
        rows += [FieldRow(_("You"), entry.score or 0, is_own=True) for entry in own]
        rows += _known_people(day, player)
    counts = dict(listed_entries(day).values_list("score").annotate(Count("pk")))
    crowd = Counter({score: count for score, count in counts.items() if score is not None})
    if not (rows or crowd):
        return None
    rows.sort(key=lambda row: (-row.score, not row.is_own, bool(row.opponent)))
    return Field(rows, *_bars(rows, crowd), crowd.total(), len(scores) == len(LADDER))


def share_line(field: Field) -> str:
    """Return a mark for each computer, by level, that says whether the player scored more.

    It has no figure, as a score tells what the cards are worth.
    """
    own = next(row.score for row in field.rows if row.is_own)
    computers = sorted((row.opponent.level, row.score) for row in field.rows if row.opponent)
    marks = "".join("●" if own > score else "◐" if own == score else "○" for _n, score in computers)
    beaten = _("I beat %(count)d of the 8 computers") % {"count": marks.count("●")}
    return f"{marks} {beaten}"


def _known_people(day: date, player: User) -> list[FieldRow]:
    """Return the friends that the player has added, and the members of their clubs."""
    places = Member.objects.active().filter(club__members__in=player.memberships.active())
    names = dict(places.exclude(user=None).values_list("user", "name"))
    friends = player.relations.filter(kind=Bond.FRIEND).values("other")
    known = listed_entries(day).filter(Q(user__in=friends) | Q(user__in=places.values("user")))
    shunned = {player.pk, *relations.blocks_of([player.pk])[player.pk]}
    best = known.exclude(user__in=shunned).select_related("user").order_by("-score")[:MOST_NAMED]
    return [
        FieldRow(names.get(entry.user_id) or str(entry.user), entry.score or 0) for entry in best
    ]


def _bars(rows: list[FieldRow], crowd: Counter[int]) -> tuple[list[FieldBar], int]:
    """Return the bars, and the range of scores that each covers."""
    scores = [*crowd, *(row.score for row in rows)]
    step = SMALLEST_STEP * (1 + (max(scores) - min(scores)) // (SMALLEST_STEP * (BARS - 1)))
    first = min(scores) // step - (BARS - 1 - (max(scores) // step - min(scores) // step)) // 2
    people: Counter[int] = Counter()
    for score, count in crowd.items():
        people[score // step] += count
    bars = []
    for index in range(first, first + BARS):
        inside = [row for row in rows if row.score // step == index]
        top = 100 - 100 * people[index] // max([1, *people.values()])
        levels = sorted(int(row.opponent.level) for row in inside if row.opponent)
        bars.append(
            FieldBar(index * step, people[index], top, levels, any(r.is_own for r in inside))
        )
    return bars, step
