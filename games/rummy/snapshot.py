"""A game as JSON values, for storing. The log of moves can always rebuild one."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from .cards import parse_card, parse_cards, write_cards
from .melds import Meld
from .moves import parse_move
from .rules import Rules, parse_rules
from .state import Deal, Event, Gamble, Game, Step


def dump_game(game: Game, told: Sequence[str] = ()) -> dict[str, Any]:
    """`told` is the start of its history as dumped before, so a long round costs no more."""
    return {
        **_dump_cards(game),
        "rules": _dump_rules(game.rules),
        "opening_scores": list(game.opening_scores),
        "results": [list(scores) for scores in game.results],
        "turn": game.turn,
        "step": game.step.value,
        "fresh": write_cards(game.fresh),
        "owed": write_cards(sorted(game.owed)),
        "kept": str(game.kept or ""),
        "thrower": game.thrower,
        "idle_turns": game.idle_turns,
        "history": [*told, *map(_dump_event, game.history[len(told) :])],
    }


def load_game(data: dict[str, Any]) -> Game:
    return Game(
        **_load_cards(data),
        rules=parse_rules(data["rules"]),
        opening_scores=tuple(data["opening_scores"]),
        results=tuple(map(tuple, data["results"])),
        turn=data["turn"],
        step=Step(data["step"]),
        fresh=parse_cards(data["fresh"]),
        owed=frozenset(parse_cards(data["owed"])),
        kept=parse_card(data["kept"]) if data["kept"] else None,
        thrower=data["thrower"],
        idle_turns=data["idle_turns"],
        history=tuple(map(_load_event, data["history"])),
    )


def dump_deal(deal: Deal) -> dict[str, Any]:
    return _dump_cards(deal)


def load_deal(data: dict[str, Any]) -> Deal:
    return Deal(**_load_cards(data))


def _dump_cards(position: Game | Deal) -> dict[str, Any]:
    return {
        "starter": position.starter,
        "hands": [*map(write_cards, position.hands)],
        "pile": write_cards(position.pile),
        "stock": write_cards(position.stock),
        "melds": [[m.owner, write_cards(m.cards), list(m.scorers)] for m in position.melds],
    }


def _load_cards(data: dict[str, Any]) -> dict[str, Any]:
    return {
        "starter": data["starter"],
        "hands": tuple(map(parse_cards, data["hands"])),
        "pile": parse_cards(data["pile"]),
        "stock": parse_cards(data["stock"]),
        "melds": tuple(
            Meld(owner, parse_cards(cards), tuple(scorers))
            for owner, cards, scorers in data["melds"]
        ),
    }


def _dump_event(event: Event) -> str:
    text = f"{event.seat}:{event.move}:{write_cards(event.taken)}"
    return f"{text}:{event.gamble}" if event.gamble else text


# Every move reads the round's history again.
@lru_cache(maxsize=2048)
def _load_event(text: str) -> Event:
    seat, move, taken, *gamble = text.split(":")
    return Event(int(seat), parse_move(move), parse_cards(taken), *map(Gamble, gamble))


_dump_rules = lru_cache(maxsize=256)(Rules.spelled_out)
