"""The presets and house rules in words, for the set-up form, the table and the rules page."""

from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.rummy import Rules


class PresetLabel(NamedTuple):
    name: StrOrPromise
    line: StrOrPromise


class OptionLabel(NamedTuple):
    name: StrOrPromise
    example: StrOrPromise
    values: dict[str, StrOrPromise]


def _numbers(*values: int) -> dict[str, StrOrPromise]:
    return {str(value): str(value) for value in values}


_SWITCH: dict[str, StrOrPromise] = {"off": _("No"), "on": _("Yes")}

PRESETS = {
    "swedish": PresetLabel(_("Femhundra"), _("The Swedish game. Aces are high or low.")),
    "classic": PresetLabel(_("Classic Rummy 500"), _("Aces are low, and you may call “Rummy!”")),
    "nordic": PresetLabel(
        _("Kitchen table"), _("Seven cards each. Take the whole discard pile or nothing.")
    ),
    "chansa": PresetLabel(
        _("Gamble on the pile"), _("The discard pile is stacked. Taking it in vain costs 50.")
    ),
    "american": PresetLabel(
        _("With jokers"), _("Jokers, scoring at face value and a free top card.")
    ),
}

OPTIONS = {
    "target": OptionLabel(
        _("Play to"),
        _("The first to reach this total wins. A tie means another round."),
        _numbers(300, 500, 1000),
    ),
    "whole_pile": OptionLabel(
        _("Take the whole discard pile"),
        _("With 6♣ 4♦ 9♥ in the discard pile you take all three, and lay out any one of them."),
        _SWITCH,
    ),
    "ace": OptionLabel(
        _("The ace in a run"),
        _("Ace, two, three is always a run. Queen, king, ace is a run only if aces may be high."),
        {"high_or_low": _("High or low"), "low": _("Only low")},
    ),
    "values": OptionLabel(
        _("Points for 2 to 10"),
        _("8♥ 9♥ 10♥ scores 20, 15 or 27. Court cards are always 10."),
        {"swedish": _("5, and 10 for a ten"), "classic": _("5 each"), "face": _("Face value")},
    ),
    "pile_card": OptionLabel(
        _("Lay out the card you dug for"),
        _("You dig for the 9♣. May you lay out 3♠ 4♠ 5♠ before it?"),
        {"at_once": _("At once"), "this_turn": _("During the turn")},
    ),
    "rummy_call": OptionLabel(
        _("Call “Rummy!”"),
        _(
            "Someone discards the 10♥ while 7♥ 8♥ 9♥ is on the table. Whoever else calls "
            "first gets the points."
        ),
        _SWITCH,
    ),
    "hand": OptionLabel(
        _("Cards dealt"),
        _("Usually two players get 13 cards each, and three or more get 7."),
        {"auto": _("13 for two, else 7"), **_numbers(6, 7, 10, 13)},
    ),
    "take_needs_meld": OptionLabel(
        _("Dig only for a new meld"),
        _("You cannot dig for the 8♠ just to add it to the eights on the table."),
        _SWITCH,
    ),
    "own_meld_first": OptionLabel(
        _("Your own meld first"),
        _("Your 7♠ fits a run, but must wait until you have laid out a meld this round."),
        _SWITCH,
    ),
    "top_card_free": OptionLabel(
        _("The top card is free"),
        _(
            "You may take the 4♦ from the top of the discard pile and keep it, but not throw "
            "it straight back."
        ),
        _SWITCH,
    ),
    "must_discard": OptionLabel(
        _("Go out by discarding"),
        _("With only 5♣ 6♣ 7♣ left you cannot lay them out: you would have nothing to discard."),
        _SWITCH,
    ),
    "jokers": OptionLabel(
        _("Jokers"),
        _("8♥ 9♥ and a joker make a run. The joker scores 15 and stays the card that you named."),
        _SWITCH,
    ),
    "low_ace": OptionLabel(
        _("Points for a low ace"), _("The ace in ace, two, three."), _numbers(5, 1)
    ),
    "high_ace": OptionLabel(
        _("Points for other aces"),
        _("An ace in a set, above a king, or left in your hand."),
        _numbers(15, 25),
    ),
    "out_bonus": OptionLabel(
        _("Bonus for going out"),
        _("Extra points for whoever gets rid of their last card."),
        _numbers(0, 25, 50),
    ),
    "gamble": OptionLabel(
        _("Gamble on a stacked pile"),
        _(
            "Only the top card shows, and you take the whole discard pile from memory. "
            "If none of its cards can be laid out, you keep them and pay."
        ),
        {"0": _("No"), "50": _("For 50 points"), "100": _("For 100 points")},
    ),
    "open_first": OptionLabel(
        _("A meld before the discard pile"),
        _("You draw from the stock until you have laid out a meld this round."),
        _SWITCH,
    ),
    "partners": OptionLabel(
        _("Partners"),
        _("Those who sit opposite each other score together. For four, six or eight players."),
        _SWITCH,
    ),
}


class RuleInForce(NamedTuple):
    name: StrOrPromise
    value: StrOrPromise
    is_house_rule: bool


def rules_in_force(rules: Rules) -> list[RuleInForce]:
    rules = replace(rules, whole_pile=rules.takes_whole_pile)  # which a gamble implies
    changed = rules.house_rules()
    return [
        RuleInForce(OPTIONS[name].name, OPTIONS[name].values[value], name in changed)
        for name, value in rules.options().items()
    ]


def house_rules(rules: Rules) -> tuple[RuleInForce, ...]:
    return tuple(rule for rule in rules_in_force(rules) if rule.is_house_rule)
