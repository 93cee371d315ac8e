"""A small neural network, and its file."""

import json
from functools import cache
from operator import mul
from pathlib import Path
from typing import NamedTuple

from games.rummy import Rules

WEIGHTS = Path(__file__).parents[1] / "weights"


class Layer(NamedTuple):
    weights: list[list[float]]  # a row for each output
    biases: list[float]


Network = tuple[Layer, ...]


def respond(network: Network, inputs: list[float]) -> float:
    """The network's one output. Every layer before it is rectified."""
    for weights, biases in network:
        sums = [sum(map(mul, row, inputs), bias) for row, bias in zip(weights, biases, strict=True)]
        inputs = [value if value > 0 else 0.0 for value in sums]
    return sums[0]


@cache
def load(name: str, folder: Path = WEIGHTS) -> Network:
    return tuple(Layer(*layer) for layer in json.loads((folder / f"{name}.json").read_text()))


def network_name(usual: str, rules: Rules) -> str:
    """Partners have a network of their own, at every level that uses one."""
    return "partners" if rules.partners else usual


def save(network: Network, name: str, folder: Path) -> None:
    (folder / f"{name}.json").write_text(json.dumps(network, separators=(",", ":")) + "\n")
