"""The tables and the opponents that practice is drawn from."""

from dataclasses import replace
from random import Random

import numpy as np

from games.rummy.rules import OPTIONS, PRESETS, SEATS, resolve

from ..model.table import MOST_SEATS
from ..search.compiled import Records
from .practice import Style, undealt

LEARNER = Style(curious=0.1)
STYLES = {
    "plain": Style(greed=1000, haste=1000, careless=1),
    "fast": Style(haste=1000),
    "timid": Style(greed=-4, haste=1000, careless=0.5),
    "digger": Style(greed=1000, careless=0.3),
    "hoarder": Style(haste=-0.4),
    "mirror": Style(),
}
# No input of the networks tells of the first two, and partners have a course of their own.
_OPTIONS = sorted(OPTIONS.keys() - {"gamble", "open_first", "partners"})
_PRESETS = [name for name, rules in PRESETS.items() if not rules.gamble]


def random_table(rng: Random, *, partners: bool = False) -> Records:
    """Mostly the presets and few seats, as people play; but everything now and then."""
    while True:
        preset = rng.choice(["swedish", "swedish", "swedish", *_PRESETS])
        changed = rng.sample(_OPTIONS, rng.choice([0, 0, 0, 2, 5]))
        options = {name: rng.choice(list(OPTIONS[name])) for name in changed}
        if rng.random() < 0.1:
            options["whole_pile"] = "on"
        rules, seats = resolve(preset, options), rng.choices(SEATS, [64, 12, 16, 3, 2, 1, 2])[0]
        rules = replace(rules, partners=partners)
        if rules.can_deal(seats) and rules.can_seat(seats):
            return undealt(rules, seats)


def random_styles(rng: Random) -> Records:
    """A learner in the first seat. The rest learn too, or share one style, or are mixed."""
    pool = [LEARNER, *STYLES.values()]
    weights = [8, 4, 4, 1, 1, 1, 0]
    others = rng.choices(pool, weights, k=MOST_SEATS - 1)
    if rng.random() < 0.7:
        others = others[:1] * len(others)
    return np.array([LEARNER, *others], float)


def partners_styles(rng: Random) -> Records:
    """Learners in every other seat, which at four makes a side. The rest are as above."""
    styles = random_styles(rng)
    styles[::2] = LEARNER
    return styles


def seers_styles(rng: Random) -> Records:
    """Half of the seats play as hard does, and the rest lay at once, as most people do."""
    pool = [STYLES[name] for name in ("mirror", "fast", "timid", "plain")]
    return np.array(rng.choices(pool, [6, 3, 1, 1], k=MOST_SEATS), float)
