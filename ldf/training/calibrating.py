"""`calibrate=True`: score each row by a model that never saw it, and fit Platt's sigmoid to that.

Rows count as they did in training, so `class_weight` still moves the boundary, and the
probabilities are those of classes that are so weighted.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Callable

from ..frozen import Frozen
from ..linalg import Matrix, Vector, scale
from ..model.calibration import Calibration
from ..model.mapping import apply_maps
from ..model.model import Model
from ..optimize.platt import platt
from ..plugins.parts import Part
from ..protocols import MulticlassStrategy, Split, is_joint
from ..runs import weights_by_run
from ..work import reporting
from .folds import folds_of
from .plan import Plan
from .preparation import Data
from .tasks import balanced

FOLDS = 5

Train = Callable[[Data, Plan], Model]


def calibrated(model: Model, data: Data, plan: Plan, train: Train) -> Model:
    """The model of these data, with each function g replaced by a g + b."""
    plan = plan._replace(calibrate=False)
    weights = balanced(data.weights, data.labels) if plan.balanced else data.weights
    if is_joint(model.splits):
        held_out = _held_out(data, plan, train)
        calibration = _of_a_machine(model, held_out, data.labels, weights)
    else:
        same_splits = Part[MulticlassStrategy]("strategy", _Pinned(model))
        held_out = _held_out(data, plan._replace(strategy=same_splits), train)
        calibration = _of_each_split(model, held_out, data.labels, weights)

    W = []
    for w, a, b in zip(model.weights, calibration.slopes, calibration.shifts):
        W.append([*scale(a, w[:-1]), a * w[-1] + b])
    runs = Frozen(run._replace(w=w) for run, w in zip(model.runs, weights_by_run(model.splits, W)))
    return replace(model, weights=W, runs=runs, has_margin=False, calibration=calibration)


def _held_out(data: Data, plan: Plan, train: Train) -> Matrix:
    """For each row, its values g(x); or its class scores, where the functions are trained jointly.

    A class that lies all in one fold cannot be held out, so that fold's model does see it.
    """
    results: Matrix = [[] for _ in data.rows]
    for kept, held in reporting("fold", folds_of(data, FOLDS)):
        present = {data.labels[i] for i in kept}
        needed = [i for i in held if data.labels[i] not in present]
        model = train(data.subset(sorted(kept + needed)), plan)
        for i in held:
            values = model.evaluate(apply_maps(model.stages, [data.rows[i]]))
            results[i] = model.scores(values) if is_joint(model.splits) else values
    return results


def _of_a_machine(model: Model, scores: Matrix, labels: list[int], weights: Vector) -> Calibration:
    """Its functions are compared with one another, so they share a slope."""
    slope, by_class = platt(scores, labels, weights, shift=True)
    shifts = [by_class[split.positive[0]] for split in model.splits]
    return Calibration(1.0, [slope] * len(shifts), shifts)


def _of_each_split(model: Model, values: Matrix, labels: list[int], weights: Vector) -> Calibration:
    """A sigmoid for each function, from the rows on its two sides; and then the sharpness."""
    slopes = []
    shifts = []
    for (positive, negative), g in zip(model.splits, zip(*values)):
        rows = [i for i, k in enumerate(labels) if k in positive or k in negative]
        sides = [int(labels[i] in positive) for i in rows]
        scores = [[0.0, g[i]] for i in rows]
        slope, (below, above) = platt(scores, sides, [weights[i] for i in rows], shift=True)
        slopes.append(slope)
        shifts.append(above - below)
    if model.two_class:
        return Calibration(0.5, slopes, shifts)
    scores = [model.scores([a * g + b for a, g, b in zip(slopes, row, shifts)]) for row in values]
    sharpness, _ = platt(scores, labels, weights, shift=False)
    return Calibration(sharpness, slopes, shifts)


@dataclass(frozen=True)
class _Pinned:
    """A model's strategy, with its splits. A tree grown from each fold might have others."""

    model: Model

    def splits(self, n_classes: int) -> Sequence[Split]:
        return self.model.splits

    def scores(self, splits: Sequence[Split], values: Vector, n_classes: int) -> Vector:
        return self.model.scores(values)
