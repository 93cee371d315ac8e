"""A club's records, from each member's stored bests and sums."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import F, Sum
from django.utils.translation import gettext as _

from games.models import Champion, Club, ClubGame, Member, PersonalBest

from .league import ClubPeriod, League, all_leagues, counted_scores


class Holder(NamedTuple):
    member: Member
    game: ClubGame | None = None


class ClubRecord(NamedTuple):
    label: str
    value: int
    holders: list[Holder]  # the first to reach it first


def records_of(club: Club) -> list[ClubRecord]:
    """Return the club's records, each with all who share it."""
    bests = PersonalBest.objects.filter(member__club=club).select_related("member", "game")
    in_order = list(bests.order_by("game__finished_at", "game", "member"))
    in_years = club.members.filter(entries__period__lt="s").order_by("pk")
    sums = in_years.annotate(wins=Sum("entries__wins"), games=Sum("entries__games"))

    def best_at(kind: str) -> dict[Holder, int]:
        return {
            Holder(best.member, best.game): best.value for best in in_order if best.kind == kind
        }

    values = {
        _("Highest total"): best_at("total"),
        _("Best round"): best_at("round"),
        _("Most wins"): {Holder(member): vars(member)["wins"] for member in sums},
        _("Most games"): {Holder(member): vars(member)["games"] for member in sums},
        _("Most wins in a row"): {
            Holder(h.member): n for h, n in best_at("streak").items() if n > 1
        },
    }
    return [
        ClubRecord(label, most, [holder for holder, value in each.items() if value == most])
        for label, each in values.items()
        if (most := max(each.values(), default=None)) is not None
    ]


def champions_of(club: Club) -> list[League | Champion]:
    """Return the years and seasons that are over, latest first. An entered champion has a year."""
    entered = club.champions.select_related("member")
    by_period: dict[ClubPeriod, League | Champion] = {
        one.period: one for one in all_leagues(club) if one.period.is_over and one.leaders
    }
    by_period |= {ClubPeriod.of_year(champion.year): champion for champion in entered}
    in_order = sorted(by_period, key=lambda period: period.end or period.start, reverse=True)
    return [by_period[period] for period in in_order]


def recount(member_ids: Sequence[int]) -> None:
    """Work the members' bests out anew, from all their games that count."""
    scores = counted_scores().filter(member__in=member_ids).order_by("game__finished_at", "game")
    bests: dict[tuple[int, str], PersonalBest] = {}
    streaks = dict.fromkeys(member_ids, 0)
    rows = scores.values_list(
        *("member", "game", "place", F("total") - F("head_start"), "best_round"),
        *("game__has_totals", "game__past_import"),
    )
    for member_id, game_id, place, total, best_round, has_totals, past_import in rows:
        streaks[member_id] = streaks[member_id] + 1 if place == 1 else 0
        known = {"streak": streaks[member_id]}
        if has_totals:
            known["total"] = total
        if not past_import:  # an old game has no rounds
            known["round"] = best_round
        for kind, value in known.items():
            if (best := bests.get((member_id, kind))) is None or value > best.value:
                bests[member_id, kind] = PersonalBest(
                    member_id=member_id, kind=kind, value=value, game_id=game_id
                )
    PersonalBest.objects.filter(member__in=member_ids).delete()
    PersonalBest.objects.bulk_create(bests.values())
