import pytest
from django.utils.safestring import SafeString

from games.common.markup import render_partial, wrap_partial


@pytest.fixture
def template(settings, tmp_path):
    settings.TEMPLATES = [settings.TEMPLATES[0] | {"DIRS": [tmp_path]}]

    def template(text):
        (path := tmp_path / f"{tmp_path.name}.html").write_text(text)
        return path.name

    return template


def test_a_wrapped_sentence_keeps_its_words_apart(template):
    name = template("<p>\n  Lay out\n  {{ what }}\n  now\n</p>\n")
    for markup in (render_partial(name, what="sets"), wrap_partial(name, {"what": "sets"})):
        assert markup.split() == ["<p>", "Lay", "out", "sets", "now", "</p>"]


def test_slots_take_markup_and_escape_text_and_no_name_can_pose_as_one(template):
    name = template("{{ name }}: 100% {{ a }} {{ b }}")
    markup = wrap_partial(name, {"a": SafeString("<i>"), "b": "<%(a)s>"}, name="%(a)s")
    assert markup == "%(a)s: 100% <i> &lt;%(a)s&gt;"
