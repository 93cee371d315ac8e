"""Reviews named the coach's sentences, which could then never change. They now hold the words.

0025_sentences.json has the sentences as releases 0.1 ("name") and 0.2 ("because") showed them.
"""

import json
from pathlib import Path

from django.db import migrations

AVERAGES = ("THEY_LAID", "THEY_WERE_CAUGHT")


def write_out_reviews(apps, schema_editor):
    languages = json.loads(Path(__file__).with_name("0025_sentences.json").read_bytes())
    reviews = apps.get_model("games", "Review").objects
    for pk in list(reviews.values_list("pk", flat=True)):
        verdicts = reviews.get(pk=pk).verdicts
        for verdict in verdicts:
            only_one = verdict.pop("reason", None)
            if remarks := verdict.pop("reasons", [only_one] if only_one else []):
                verdict["explanation"] = {
                    language: write_out(remarks, words) for language, words in languages.items()
                }
        reviews.filter(pk=pk).update(verdicts=verdicts)


def write_out(remarks, words):
    sentences, earlier_move = [], None
    for index, remark in enumerate(remarks):
        if "because" in remark:
            sentence = words["because"][remark["because"]][-1 if remark.get("would_have") else 0]
        else:
            sentence = words["name"][remark["name"]]
        is_repeat = index and remark.get("move") == earlier_move
        move, earlier_move = phrase("AGAIN" if is_repeat else remark.get("move"), words), remark.get("move")
        nobody = words["everyone" if remark.get("because") in AVERAGES else "anyone"]
        values = {
            "cards": "{%s}" % remark.get("cards", ""),
            "name": "{%d}" % remark["seat"] if remark.get("seat") else nobody,
            "points": remark.get("points", 0),
            "count": remark.get("count", 0),
            "move": move[:1].upper() + move[1:],
            "other": phrase(remark.get("other"), words),
        }
        sentences.append(sentence % values)
    return " ".join(sentences)


def phrase(stored, words):
    doing, _, cards = (stored or "").partition(" ")
    return words["doing"][doing] % {"cards": "{%s}" % cards} if doing else ""


class Migration(migrations.Migration):
    dependencies = [("games", "0024_kinds_of_table")]

    operations = [migrations.RunPython(write_out_reviews)]
