"""A network that learns, by back-propagation and Adam."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ..model.network import Layer, Network
from ..search.compiled import Records

BATCH = 512
MOMENTUM, SMOOTHING = 0.9, 0.999
DECIMALS = 4


class Learner:
    def __init__(self, sizes: Sequence[int], rng: np.random.Generator, odds: bool = False) -> None:
        """With `odds`, targets are 0 or 1 and the output learns their log-odds."""
        self._rng, self._odds, self._steps = rng, odds, 0
        self._parameters: list[Records] = []
        for inputs, outputs in pairwise(sizes):
            weights = rng.normal(0, inputs**-0.5, (outputs, inputs))
            self._parameters += [weights.astype("f4"), np.full(outputs, 0.1, "f4")]
        self._means = [np.zeros_like(values) for values in self._parameters]
        self._squares = [np.zeros_like(values) for values in self._parameters]

    def network(self) -> Network:
        rounded = [values.astype(float).round(DECIMALS).tolist() for values in self._parameters]
        return tuple(map(Layer, rounded[::2], rounded[1::2]))

    def study(self, examples: Records, rate: float) -> None:
        """Go through the examples once, in random order."""
        order = self._rng.permutation(len(examples))
        inputs, targets = examples["inputs"], examples["target"]
        for start in range(0, len(order) - BATCH + 1, BATCH):
            batch = order[start : start + BATCH]
            self._step(self._gradients(inputs[batch], targets[batch]), rate)

    def _gradients(self, inputs: Records, targets: Records) -> list[Records]:
        layers = list(zip(self._parameters[::2], self._parameters[1::2], strict=True))
        signals = []
        for weights, biases in layers:
            signals.append(inputs)
            sums = inputs @ weights.T + biases
            inputs = np.maximum(sums, 0)
        outputs = (1 + np.tanh(sums / 2)) / 2 if self._odds else sums
        error = (outputs - targets[:, None]) / len(targets)
        gradients: list[Records] = []
        for (weights, _), signal in zip(reversed(layers), reversed(signals), strict=True):
            gradients[:0] = error.T @ signal, error.sum(axis=0)
            if signal is not signals[0]:
                error = error @ weights * (signal > 0)
        return gradients

    def _step(self, gradients: list[Records], rate: float) -> None:
        self._steps += 1
        rate *= (1 - SMOOTHING**self._steps) ** 0.5 / (1 - MOMENTUM**self._steps)
        for values, mean, square, gradient in zip(
            self._parameters, self._means, self._squares, gradients, strict=True
        ):
            # The tiny term keeps idle units clear of denormal numbers, which are slow.
            gradient += 1e-15
            mean += (1 - MOMENTUM) * (gradient - mean)
            square += (1 - SMOOTHING) * (gradient * gradient - square)
            values -= rate * mean / (np.sqrt(square) + 1e-8)
