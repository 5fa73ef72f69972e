"""Everything that comes before the solver: the maps, the units, the order and the splits.

In `fit` the solver sees columns of mean 0 and spread 1. Its weights are folded back afterwards.
"""

from __future__ import annotations

from collections.abc import Sequence
from operator import mul, sub
from typing import NamedTuple

from ..errors import InputError
from ..linalg import Matrix, Vector
from ..linalg.moments import Moments, Scaler
from ..model.mapping import apply_maps, converted
from ..model.model import Model
from ..plugins.parts import Part
from ..protocols import Convert, FeatureMap, Kernel, Split, is_joint
from ..runs import Run, weights_by_run
from ..text.wording import counted
from . import kernels
from .data import Data
from .mapping import fit_maps, preview_width
from .plan import Plan
from .sizes import check_exact_size, check_model_size
from .splitting import Samples, choose_splits, divided


class Layout(NamedTuple):
    """The rows as a solver will see them, and the way back to the user's terms."""

    maps: Sequence[Part[FeatureMap]]  # fitted
    moments: Moments | None  # of the features; a trace has no use for them
    scaler: Scaler
    samples: Samples
    splits: list[Split]
    runs: Sequence[Run]  # so far; for a new model they have only their starting weights
    first_seen: list[int]  # the classes, in the order that they first appear
    features: Sequence[Vector] = ()  # for a kernel: of each row of X, in the user's units
    kernel: Part[Kernel] | None = None
    class_weights: Sequence[float] = ()  # one a class, if the user gave any


def lay_out(data: Data, plan: Plan, earlier: Model | None) -> Layout:
    """The layout for these rows. An earlier model brings its maps, its splits and its weights."""
    if not (earlier and earlier.moments):
        return _from_nothing(data, plan)
    features = apply_maps(earlier.maps, data.rows)
    seen = earlier.moments.merged(Moments.of(features, data.weights))
    scaler = _scaler(seen, plan)
    samples = _samples(features, data, scaler, float, plan)
    return Layout(
        earlier.maps, seen, scaler, samples, earlier.splits, earlier.runs, earlier.precedence
    )


def _from_nothing(data: Data, plan: Plan) -> Layout:
    if plan.kernel:
        kernels.check_plan(plan, len(data.rows))
    _refuse_a_large_machine(data, plan)
    maps, features = fit_maps(plan.maps, data, _maps_may_standardize(data, plan))
    kernel = plan.kernel and kernels.made_ready(plan.kernel, features)
    width = len(features[0])
    number = _arithmetic(features, kernel, data.number)
    if plan.by_hand:
        moments = None
        scaler = Scaler.identity(width, number)
    else:
        moments = Moments.of(features, data.weights)
        scaler = _scaler(moments, plan)
    samples = _samples(features, data, scaler, number, plan)
    if plan.strategy.traits.divide:
        samples, splits = divided(plan.strategy, samples)
    else:
        splits = choose_splits(plan.strategy, data.classes, samples)
    if kernel:
        kernels.check_splits(splits, len(features))
    else:
        check_model_size(len(splits), width)
    start = _start(plan.initial, len(splits), width, number)
    runs = [Run("limit", w, 0, 0, 0) for w in weights_by_run(splits, start)]
    first_seen = list(dict.fromkeys([*data.labels, *range(len(data.classes))]))
    if not kernel:  # nothing more needs them, and they may be a third of the memory
        features = []
    given: Sequence[float] = ()
    if plan.class_weight:
        given = [float(plan.class_weight.get(label, 1)) for label in data.classes]
    return Layout(maps, moments, scaler, samples, splits, runs, first_seen, features, kernel, given)


def _scaler(moments: Moments, plan: Plan) -> Scaler:
    traits = plan.solver.traits
    map_is_the_kernel = plan.maps and traits.default_kernel  # its constant feature must survive
    if plan.standardize and not map_is_the_kernel:
        return moments.scaler()
    if traits.free_bias and not plan.kernel:  # centring only moves a free bias
        return moments.scaler(rescale=False)
    return Scaler.identity(len(moments.mean), float)


def _samples(features: Matrix, data: Data, scaler: Scaler, number: Convert, plan: Plan) -> Samples:
    """The rows in their order, each as (z, 1), where z = (x − origin) · factor."""
    order = plan.order or _shuffled(len(features), plan)
    origin, factors = scaler
    one = number(1)
    Y = [[*map(mul, map(sub, features[i], origin), factors), one] for i in order]
    labels = [data.labels[i] for i in order]
    weights = [number(data.weights[i]) for i in order]
    return Samples(Y, labels, weights, len(data.classes), order, number)


def _shuffled(n: int, plan: Plan) -> list[int]:
    order = list(range(n))
    if plan.seed is not None and n > 1 and not plan.solver.traits.finite:
        from random import Random

        Random(plan.seed).shuffle(order)
    return order


def _start(initial: Matrix | None, n_functions: int, width: int, number: Convert) -> Matrix:
    if initial is None:
        return [[number(0)] * (width + 1)] * n_functions
    if len(initial) not in (1, n_functions) or len(initial[0]) != width + 1:
        raise InputError(
            f"initial needs {counted(n_functions, 'function')}, with {counted(width, 'weight')} "
            f"and a bias; got {len(initial)}, with {len(initial[0]) - 1}"
        )
    rows = [list(map(number, w)) for w in initial]
    return rows * n_functions if len(rows) == 1 else rows


def _arithmetic(features: Matrix, kernel: Part[Kernel] | None, number: Convert) -> Convert:
    """Fractions stay fractions, unless a map or the kernel gives irrational values."""
    if number is float or any(isinstance(x, float) for row in features for x in row):
        return float
    if kernel and not kernels.is_rational(kernel, converted(features, number)):
        return float
    check_exact_size(features)
    if kernel:
        check_exact_size([features] * len(features))  # the Gram matrix
    return number


def _maps_may_standardize(data: Data, plan: Plan) -> bool:
    """A column that is constant in a stream's first chunk may yet vary, so no map may drop it."""
    if plan.maps and plan.streaming and plan.standardize:
        return all(Moments.of(data.rows, data.weights).scaler().factors)
    return plan.standardize


def _refuse_a_large_machine(data: Data, plan: Plan) -> None:
    """Meet the limit on Kesler's construction before the maps have taken the memory."""
    needs_kesler = len(data.classes) > 2 and not plan.solver.traits.joint
    if plan.maps and needs_kesler and not plan.strategy.traits.wants_data:
        splits = choose_splits(plan.strategy, data.classes)
        if is_joint(splits):
            from .kesler import check_size

            check_size(len(data.rows), preview_width(plan.maps, data) + 1, len(splits))
