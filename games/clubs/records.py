"""A club's records, from each member's stored bests and sums."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Sum
from django.utils.translation import gettext as _

from games.models import Club, ClubGame, Member, PersonalBest

from .league import counted_scores


class ClubRecord(NamedTuple):
    label: str
    member: Member
    value: int
    game: ClubGame | None = None


def records_of(club: Club) -> list[ClubRecord]:
    """Return the club's records. Of two equal ones, the first stands."""
    bests = PersonalBest.objects.filter(member__club=club).select_related("member", "game")
    bests = bests.order_by("-value", "game__finished_at", "game", "member")
    found = []
    for label, kind in ((_("Highest total"), "total"), (_("Best round"), "round")):
        found += [ClubRecord(label, b.member, b.value, b.game) for b in bests.filter(kind=kind)[:1]]
    in_years = club.members.filter(entries__period__lt="s")
    for label, field in ((_("Most wins"), "wins"), (_("Most games"), "games")):
        sums = in_years.annotate(value=Sum(f"entries__{field}")).order_by("-value", "pk")
        found += [ClubRecord(label, member, vars(member)["value"]) for member in sums[:1]]
    streaks = bests.filter(kind="streak", value__gt=1)[:1]
    return found + [ClubRecord(_("Most wins in a row"), b.member, b.value) for b in streaks]


def recount(member_ids: Sequence[int]) -> None:
    """Work the members' bests out anew, from all their games that count."""
    scores = counted_scores().filter(member__in=member_ids).order_by("game__finished_at", "game")
    bests: dict[tuple[int, str], PersonalBest] = {}
    streaks = dict.fromkeys(member_ids, 0)
    for member_id, game_id, place, total, best_round in scores.values_list(
        "member", "game", "place", "total", "best_round"
    ):
        streaks[member_id] = streaks[member_id] + 1 if place == 1 else 0
        for kind, value in ("total", total), ("round", best_round), ("streak", streaks[member_id]):
            if (best := bests.get((member_id, kind))) is None or value > best.value:
                bests[member_id, kind] = PersonalBest(
                    member_id=member_id, kind=kind, value=value, game_id=game_id
                )
    PersonalBest.objects.filter(member__in=member_ids).delete()
    PersonalBest.objects.bulk_create(bests.values())
