"""`spelbordet replay`: play records through the rules and say how they end."""

import argparse
import io
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from games import bots, coach
from games.coach import habits
from games.coach.luck import luck_of_rounds
from games.rummy import Game, Unreadable, seat_view, takeable
from games.rummy.cards import write_cards
from games.rummy.record import LARGEST, Record, Replay, read_record, replay

ALL_LEGAL, REFUSED, UNREADABLE = 0, 1, 2


def main(argv: list[str]) -> int:
    options = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    return max([_report(name, options) for name in options.files])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="spelbordet replay",
        description="Replay game records.",
        epilog="Exit status: 0 if all is well, 1 for a refused move or a deal that fails its "
        "check, 2 for an unreadable file or one without the seat to review.",
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    parser.add_argument(
        "--suggest",
        type=bots.level_named,
        choices=bots.LEVELS,
        metavar="LEVEL",
        help="give the next move of a computer player: 1 to 8, easy, medium, hard or expert",
    )
    parser.add_argument(
        "--review", type=int, metavar="SEAT", help="give a seat's costliest mistakes and best move"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="for the two above")
    parser.add_argument("--luck", action="store_true", help="give each seat's luck in each round")
    parser.add_argument("files", nargs="+", metavar="FILE", help="a record; - is standard input")
    return parser


def _report(name: str, options: argparse.Namespace) -> int:
    try:
        record = read_record(_read(name))
        played = replay(record)
    except Unreadable as unreadable:
        return _complain(name, unreadable.line or 1, str(unreadable), options)
    except OSError as error:
        return _complain(name, 0, f"The file cannot be opened: {error.strerror}.", options)
    seat, seats = options.review, played.game.seats
    if seat is not None and not 1 <= seat <= seats:
        return _complain(name, 0, f"There is no seat {seat}: the record has {seats}.", options)
    result = _result(played)
    if options.suggest:
        result["suggestion"] = _suggestion(played.game, options.suggest, options.seed)
    if seat:
        result |= _review(record, seat, options.seed)
    if options.luck:
        result["luck"] = [each.seats for each in luck_of_rounds(record)]
    if options.json:
        print(json.dumps(result))
    else:
        print(
            *([name] if len(options.files) > 1 else []), *_prose(record, played, result), sep="\n"
        )
    return REFUSED if played.refused or played.fair is False else ALL_LEGAL


def _read(name: str) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(LARGEST + 1)
    with Path(name).open("rb") as file:
        return file.read(LARGEST + 1)


def _complain(name: str, line: int, reason: str, options: argparse.Namespace) -> int:
    if options.json:
        print(json.dumps({"error": {"line": line, "reason": reason}}))
    else:
        print(f"{name}, line {line}: {reason}" if line else f"{name}: {reason}", file=sys.stderr)
    return UNREADABLE


def _result(played: Replay) -> dict[str, Any]:
    game, refused = played.game, played.refused
    return {
        "refused": refused and {"line": refused.line, "reason": str(refused.illegal)},
        "rounds": [list(scores) for scores in game.results],
        "totals": list(game.totals),
        "winner": game.winner,
        "turn": None if game.round_over else game.turn,
        "takeable": takeable(seat_view(game, game.turn)),
        "fair": played.fair,
    }


def _suggestion(game: Game, level: str, seed: int) -> str | None:
    if game.round_over:
        return None
    return f"{game.turn} {bots.choose(seat_view(game, game.turn), level, seed)}"


def _review(record: Record, seat: int, seed: int) -> dict[str, Any]:
    def entry(verdict: coach.Verdict) -> dict[str, Any]:
        return {
            "line": verdict.line,
            "better" if verdict.better else "move": f"{seat} {verdict.better or verdict.move}",
            "points": verdict.points or verdict.gain,
            "reason": " ".join(remark.in_english(_names(record)) for remark in verdict.reasons),
        }

    verdicts = coach.review(record, seat, seed)
    mistakes, best = coach.notes_among([verdict for verdict in verdicts if verdict.reasons])
    loss = coach.loss_per_decision(verdicts)
    tallies = habits.count_habits(record, seat, verdicts)
    return {
        "review": [*map(entry, mistakes)],
        "best": best and entry(best),
        "loss": round(loss, 1),
        "habits": [
            {"habit": habit, "lines": [slip.line for slip in tallies[habit].slips]}
            for habit in habits.habits_in([tallies])
        ],
    }


def _names(record: Record) -> list[str]:
    return [
        "".join(filter(str.isprintable, name)) or f"Player {seat}"
        for seat, name in enumerate(record.names, start=1)
    ]


def _prose(record: Record, played: Replay, result: dict[str, Any]) -> Iterator[str]:
    names = _names(record)
    yield f"Rules: {record.rules}\n"
    yield from _score_sheet(record, played.game, names, result.get("luck"))
    yield ""
    yield from _position(played.game, names)
    if result["takeable"]:
        yield "Cards that may be taken: " + " or ".join(map(str, result["takeable"]))
    if result.get("suggestion"):
        yield f"Suggestion: {result['suggestion']}"
    if played.fair is not None:
        yield "Every deal follows from its proof." if played.fair else "A deal FAILS its check."
    if played.refused:
        yield f"Line {played.refused.line} is refused: {played.refused.illegal}"
    if "review" in result:
        yield ""
        yield from _coaching(result["review"], result["best"])
        for each in result["habits"]:
            lines = ", ".join(map(str, each["lines"]))
            yield f"{habits.SENTENCES[each['habit']]} See line {lines}."
        yield f"Points lost a decision: {result['loss']}"


def _coaching(mistakes: list[dict[str, Any]], best: dict[str, Any] | None) -> Iterator[str]:
    for mistake in mistakes:
        yield "Line {line} cost {points} points. Better: {better}. {reason}".format(**mistake)
    if not mistakes:
        yield "The coach found no clear mistake."
    if best:
        yield "The best move, line {line}, won {points} points: {move}. {reason}".format(**best)


def _score_sheet(
    record: Record, game: Game, names: list[str], luck: list[list[float]] | None
) -> Iterator[str]:
    rows: list[tuple[str, Any]] = [("", names)]
    if any(record.scores):
        rows.append(("Before", record.scores))
    rows += [(f"Round {r.number}", s) for r, s in zip(record.rounds, game.results, strict=False)]
    rows.append(("Total", game.totals))
    if luck:
        rows.append(("Luck", [f"{round(sum(own)):+}" for own in zip(*luck, strict=True)]))
    widths = [max(len(name), 5) + 2 for name in names]
    for label, cells in rows:
        yield f"{label:9}" + "".join(f"{c:>{w}}" for c, w in zip(cells, widths, strict=True))


def _position(game: Game, names: list[str]) -> Iterator[str]:
    for name, hand in zip(names, game.hands, strict=False):
        yield f"{name} holds: {write_cards(hand) or 'nothing'}"
    for number, meld in enumerate(game.melds, start=1):
        yield f"Meld {number} ({names[meld.owner - 1]}): {write_cards(meld.cards)}"
    yield f"Pile: {write_cards(game.pile) or 'empty'}"
    yield f"Stock: {write_cards(game.stock) or 'empty'}\n"
    if game.winner:
        side = [names[seat - 1] for seat in game.rules.side_of(game.winner, game.seats)]
        yield " and ".join(side) + (" have won." if game.rules.partners else " has won.")
    elif game.round_over:
        yield "The round is over." if game.results else "No round has been played."
    else:
        yield f"{names[game.turn - 1]} is to {game.step}."
