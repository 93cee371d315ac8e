from django.db import migrations


def let_moderators_see_clubs(apps, schema_editor):
    """Only on a site from before clubs, where no admin can have chosen otherwise."""
    permissions = apps.get_model("auth", "Permission").objects
    group = apps.get_model("auth", "Group").objects.filter(name="Moderators").first()
    if group is None or permissions.filter(codename="view_club").exists():
        return
    content_types = apps.get_model("contenttypes", "ContentType").objects
    for model in ("club", "member"):
        content_type, _ = content_types.get_or_create(app_label="games", model=model)
        for action in ("view", "change"):
            permission, _ = permissions.get_or_create(
                content_type=content_type,
                codename=f"{action}_{model}",
                defaults={"name": f"Can {action} {model}"},
            )
            group.permissions.add(permission)


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("games", "0020_reopen_corrected_games"),
    ]

    operations = [migrations.RunPython(let_moderators_see_clubs, migrations.RunPython.noop)]
