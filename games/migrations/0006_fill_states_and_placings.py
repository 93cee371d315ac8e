"""Name each seat's state, and place the seats of finished games. Points and ratings stay."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Count, F, Q

REASONS = ["played", "stand-in", "resigned"]


def fill_states(apps: Apps, schema_editor: object) -> None:
    seats = apps.get_model("games", "Seat").objects
    dealt = seats.filter(table__version__gt=0)
    seats.exclude(level="").update(state="computer")
    # A deleted player's seat had no name, and became a computer's if the game was still on.
    dealt.filter(Q(name="") | Q(level=""), user=None).update(state="left", level="")
    people = seats.exclude(user=None)
    people.update(state="playing", level="")
    people.filter(stand_in=True).update(state="absent")
    people.filter(has_left=True).update(state="left")
    # One who had left a rated game could come back. In a finished game it still counted as lost.
    seats.filter(Q(state="left") | Q(table__status="finished"), level="").exclude(
        forfeited_at=None
    ).update(state="resigned", resigned_at=F("forfeited_at"))


def fill_placings(apps: Apps, schema_editor: object) -> None:
    placings = apps.get_model("games", "Placing").objects
    awards = apps.get_model("games", "Award").objects
    finished = apps.get_model("games", "Table").objects.filter(kind="game", status="finished")
    with_result = Q(outcome="played") | Q(pk__in=awards.values("seat__table"))
    for table in finished.filter(with_result).iterator():
        won = set(awards.filter(seat__table=table, won=True).values_list("seat", flat=True))
        snapshot, rows = table.snapshot, []
        for seat in table.seats.all():
            index, reason = seat.number - 1, _reason(table, seat)
            total = sum(scores[index] for scores in snapshot["results"])
            total += snapshot["opening_scores"][index]
            rank = -seat.resigned_at.timestamp() if seat.resigned_at else -total
            rows.append((seat, total, reason, (seat.pk not in won, REASONS.index(reason), rank)))
        for seat, total, reason, rank in rows:
            place = 1 + sum(other[3] < rank for other in rows)
            placings.create(seat=seat, place=place, total=total, reason=reason)
            if place == 1:  # when a stand-in had the highest total, nobody had won
                awards.filter(seat=seat).update(won=True)


def _reason(table: Any, seat: Any) -> str:
    moves = table.moves.filter(seat=seat.number).exclude(text="undo")
    counts = moves.aggregate(made=Count("pk"), own=Count("pk", filter=Q(by="person")))
    if seat.state == "resigned":
        return "resigned"
    return "stand-in" if not seat.level and counts["own"] * 2 < counts["made"] else "played"


class Migration(migrations.Migration):
    dependencies = [("games", "0005_seat_states")]

    operations = [migrations.RunPython(fill_states), migrations.RunPython(fill_placings)]
