from django.db import migrations


def fill_bests(apps, schema_editor):
    PersonalBest = apps.get_model("games", "PersonalBest")
    scores = apps.get_model("games", "ClubScore").objects.filter(
        game__has_result=True, game__is_struck=False, game__is_voided=False, share__isnull=False
    )
    rows = scores.order_by("game__finished_at", "game")
    bests, streaks = {}, {}
    for member, game, place, total, best_round in rows.values_list(
        "member", "game", "place", "total", "best_round"
    ):
        streaks[member] = streaks.get(member, 0) + 1 if place == 1 else 0
        for kind, value in ("total", total), ("round", best_round), ("streak", streaks[member]):
            if (member, kind) not in bests or value > bests[member, kind].value:
                bests[member, kind] = PersonalBest(member_id=member, kind=kind, value=value, game_id=game)
    PersonalBest.objects.bulk_create(bests.values())


class Migration(migrations.Migration):
    dependencies = [("games", "0027_levels_as_numbers_and_bests")]

    operations = [migrations.RunPython(fill_bests, migrations.RunPython.noop)]
