"""Teaches numba the model. Tables and networks become records with the same fields."""

from collections.abc import Callable
from dataclasses import fields
from hashlib import sha256
from inspect import isfunction
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

import numpy as np
from numba import njit, types
from numba.extending import intrinsic, overload, register_jitable
from numpy.typing import NDArray

from ..model import bits, features, layout, moves, network, plans, policy, reading
from ..model import table as table_module
from ..model.network import Network
from ..model.table import INPUTS, ModelTable

Records = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

WIDE, NARROW = 64, 16  # the largest hidden layers that a compiled network can have

NETWORK = np.dtype(
    [
        ("first", np.float32, (WIDE, INPUTS)),
        ("first_biases", np.float32, WIDE),
        ("second", np.float32, (NARROW, WIDE)),
        ("second_biases", np.float32, NARROW),
        ("last", np.float32, (1, NARROW)),
        ("last_biases", np.float32, 1),
        ("first_outputs", np.float32, WIDE),
        ("second_outputs", np.float32, NARROW),
    ],
    align=True,
)
TABLE = np.dtype(
    [
        (field.name, np.float32 if field.name == "inputs" else np.int64, np.shape(default))
        for field in fields(ModelTable)
        for default in [getattr(ModelTable(), field.name)]
    ],
    align=True,
)

_OPTIONS: Any = {"error_model": "numpy", "no_cfunc_wrapper": True}
_SOURCES = sorted([*Path(bits.__file__).parent.glob("*.py"), *Path(__file__).parent.glob("*.py")])
_SOURCES_DIGEST = sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:12]


def table_record(table: ModelTable) -> Records:
    return np.array([tuple(getattr(table, field.name) for field in fields(table))], TABLE)


def network_record(layers: Network) -> Records:
    record = np.zeros(1, NETWORK)
    for name, (weights, biases) in zip(("first", "second", "last"), layers, strict=True):
        record[name][0, : len(weights), : len(weights[0])] = weights
        record[f"{name}_biases"][0, : len(biases)] = biases
    return record


def inner(function: Function) -> Function:
    """Let compiled code call this function."""
    register_jitable(**_options_for(function))(function)
    return function


def entry(function: Callable[..., Any]) -> Any:
    """Compile a function that Python calls."""
    return njit(**_options_for(function))(function)


def _options_for(function: Callable[..., Any]) -> Any:
    """Have the function kept on disk once it is compiled, if there is room."""
    # numba sees only changes to the function's own file. The name brings in all that it calls.
    function.__qualname__ += f"_{_SOURCES_DIGEST}"
    return _OPTIONS | {"cache": can_cache()}


def can_cache() -> bool:
    try:
        njit(cache=True)(table_record)
    except RuntimeError:  # no folder can be written to
        return False
    return True


def _teach(*modules: ModuleType) -> None:
    for module in modules:
        for function in vars(module).values():
            own = isfunction(function) and function.__module__ == module.__name__
            if own and function is not bits.count:
                inner(function)


def _count_in_one_instruction(_context: Any, _cards: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, values: builder.ctpop(values[0])


@njit(inline="always")
def _layer(weights: Any, biases: Any, inputs: Any, outputs: Any, units: int, width: int) -> None:
    """Four units at a time, whose sums the processor can work on side by side."""
    for unit in range(0, units, 4):
        a, b, c, d = biases[unit], biases[unit + 1], biases[unit + 2], biases[unit + 3]
        for index in range(width):
            a += weights[unit, index] * inputs[index]
            b += weights[unit + 1, index] * inputs[index]
            c += weights[unit + 2, index] * inputs[index]
            d += weights[unit + 3, index] * inputs[index]
        zero = np.float32(0)
        outputs[unit], outputs[unit + 1] = max(a, zero), max(b, zero)
        outputs[unit + 2], outputs[unit + 3] = max(c, zero), max(d, zero)


def _respond_from_record(network: Any, inputs: Any) -> Any:
    def respond(network: Any, inputs: Any) -> Any:
        first, second = network.first_outputs, network.second_outputs
        _layer(network.first, network.first_biases, inputs, first, WIDE, INPUTS)
        _layer(network.second, network.second_biases, first, second, NARROW, WIDE)
        output = network.last_biases[0]
        for unit in range(NARROW):
            output += network.last[0, unit] * second[unit]
        return output

    return respond


_population: Any = intrinsic(_count_in_one_instruction)
overload(bits.count)(lambda cards: lambda cards: _population(cards))
overload(network.respond, jit_options=_OPTIONS | {"fastmath": True})(_respond_from_record)
_teach(bits, table_module, layout, plans, moves, features, policy, reading)
