from datetime import datetime

from django.db import migrations
from django.db.models import Sum
from django.utils import timezone

from games.leaderboards.ratings import rating_for


def void_whole_games(apps, schema_editor):
    """Void the other players' awards where one was voided. A club has left such a game out already."""
    awards = apps.get_model("games", "Award").objects
    tables = awards.filter(voided=True).values("seat__table")
    rest = awards.filter(voided=False, seat__table__in=tables)
    users = set(rest.values_list("user", flat=True))
    rest.update(voided=True)
    # Voiding adds no standing, so it is enough to sum the stored ones anew.
    for standing in list(apps.get_model("games", "Standing").objects.filter(user__in=users)):
        own = awards.filter(user=standing.user_id, voided=False)
        start = start_of(standing.period, apps.get_model("games", "Season").objects)
        in_period = own.filter(granted_at__gte=start) if start else own
        if standing.board == "experience":
            standing.value = in_period.aggregate(all=Sum("points", default=0))["all"]
        elif standing.board != "rating":
            standing.value = in_period.filter(against=standing.board, on_win_lists=True).count()
        elif in_period.exclude(mu_change=None).exists():
            standing.value = rating_for(own.aggregate(all=Sum("mu_change"))["all"])
        else:
            standing.value = 0
        if standing.value:
            standing.save()
        else:
            standing.delete()


def start_of(period, seasons):
    if period == "all":
        return None
    if period.startswith("season"):
        return seasons.filter(pk=period.split()[1]).values_list("started_at", flat=True).first()
    form = "%G-W%V-%u" if "W" in period else "%Y-%m-%d"
    return timezone.make_aware(datetime.strptime(f"{period}-1", form))


class Migration(migrations.Migration):
    dependencies = [("games", "0021_clubs_for_moderators")]

    operations = [migrations.RunPython(void_whole_games, migrations.RunPython.noop)]
