import os

from games.background import startup


def test_a_start_collects_the_static_files_only_when_one_has_changed(settings, tmp_path):
    (style := tmp_path / "source/site.css").parent.mkdir()
    settings.DATA, settings.STATIC_ROOT = tmp_path, tmp_path / "static/spelbordet"
    settings.STATICFILES_DIRS, settings.WHITENOISE_USE_FINDERS = [style.parent], False
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STORAGES = {"staticfiles": {"BACKEND": "spelbordet.storage.StaticFilesStorage"}}
    manifest = settings.STATIC_ROOT / "staticfiles.json"

    style.write_text("p { color: red }")
    startup._collect_static_files()
    os.utime(manifest, (0, 0))
    startup._collect_static_files()
    first = manifest.read_text()
    assert manifest.stat().st_mtime == 0

    style.write_text("p { color: blue }")
    os.utime(style, (1000, 1000))  # as in an older release that is put back
    startup._collect_static_files()
    assert manifest.read_text() != first
