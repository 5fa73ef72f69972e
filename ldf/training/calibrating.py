"""`calibrate=True`: score each row by a model that never saw it, and fit Platt's sigmoid to that.

Rows count as they did in training, so `class_weight` still moves the boundary, and the
probabilities are those of classes that are so weighted.

No sigmoid can mend scores that overfit, and a C that serves for labels often does. So a lower C is
tried on the same folds.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Callable, NamedTuple, cast

from ..frozen import Frozen
from ..linalg import Matrix, Vector, scale
from ..model.calibration import Calibration
from ..model.mapping import apply_maps
from ..model.model import Model
from ..optimize.platt import platt
from ..plugins import options
from ..plugins.parts import Part
from ..protocols import Split, is_joint
from ..runs import weights_by_run
from ..text.wording import listed
from ..work import reporting
from .folds import Fold, folds_of
from .plan import Plan
from .preparation import Data
from .tasks import balanced

FOLDS = 5
LOWER_C = 0.03  # times the solver's own
GAIN = 0.01  # the share of the log loss that it must save

Train = Callable[[Data, Plan], Model]


class _Result(NamedTuple):
    calibration: Calibration
    loss: float  # on the held-out rows


def calibrated(model: Model, data: Data, plan: Plan, train: Train) -> Model:
    """The model that this plan trained on these data, made to give probabilities."""
    folds, unheld = _folds(data)
    notes = list(plan.notes)
    if unheld:
        notes.append(f"calibrate could not hold out {listed(unheld)}: too few rows or groups")
    plan = plan._replace(calibrate=False, notes=notes)
    result = _try(plan, model, data, folds, train)
    if lower := _with_lower_C(plan):
        other = _try(lower, model, data, folds, train)
        if other.loss < (1 - GAIN) * result.loss:
            return _folded_in(other.calibration, train(data, lower))
    return _folded_in(result.calibration, replace(model, notes=notes))


def _folds(data: Data) -> tuple[list[Fold], list[Hashable]]:
    """The folds, and any classes that lie all in one fold. Every model must train on those."""
    folds = []
    unheld: list[int] = []
    for kept, held in folds_of(data, FOLDS):
        lacking = set(data.labels) - {data.labels[i] for i in kept}
        needed = [i for i in held if data.labels[i] in lacking]
        folds.append((sorted(kept + needed), held))
        unheld += lacking
    return folds, [data.classes[k] for k in sorted(unheld)]


def _with_lower_C(plan: Plan) -> Plan | None:
    """The other plan to try, if the solver offers a C that the user has not set."""
    solver = plan.solver.it
    if plan.kernel or not plan.solver.traits.tunable or "C" in options.changes(solver):
        return None
    C = LOWER_C * cast(float, options.state(solver)["C"])
    note = f"calibrate chose C={C:g}: it gives better probabilities on held-out rows"
    lower = Part("solver", options.with_options(solver, C=C))
    return plan._replace(solver=lower, notes=[*plan.notes, note])


def _try(plan: Plan, model: Model, data: Data, folds: list[Fold], train: Train) -> _Result:
    """The calibration of a plan that has this model's splits."""
    weights = balanced(data.weights, data.labels) if plan.balanced else data.weights
    if is_joint(model.splits):
        return _of_a_machine(model, _held_out(plan, data, folds, train), data.labels, weights)
    plan = plan._replace(strategy=Part("strategy", _Pinned(model)))
    return _of_each_split(model, _held_out(plan, data, folds, train), data.labels, weights)


def _folded_in(calibration: Calibration, model: Model) -> Model:
    """The model with each function g replaced by a g + b."""
    W = []
    for w, a, b in zip(model.weights, calibration.slopes, calibration.shifts):
        W.append([*scale(a, w[:-1]), a * w[-1] + b])
    runs = Frozen(run._replace(w=w) for run, w in zip(model.runs, weights_by_run(model.splits, W)))
    return replace(model, weights=W, runs=runs, has_margin=False, calibration=calibration)


def _held_out(plan: Plan, data: Data, folds: list[Fold], train: Train) -> Matrix:
    """Each row's values g(x); or its class scores, where the functions are trained jointly."""
    results: Matrix = [[] for _ in data.rows]
    for kept, held in reporting("fold", folds):
        model = train(data.subset(kept), plan)
        for i in held:
            values = model.evaluate(apply_maps(model.stages, [data.rows[i]]))
            results[i] = model.scores(values) if is_joint(model.splits) else values
    return results


def _of_a_machine(model: Model, scores: Matrix, labels: list[int], weights: Vector) -> _Result:
    """Its functions are compared with one another, so they share a slope."""
    slope, by_class, loss = platt(scores, labels, weights, shift=True)
    shifts = [by_class[split.positive[0]] for split in model.splits]
    return _Result(Calibration(1.0, [slope] * len(shifts), shifts), loss)


def _of_each_split(model: Model, values: Matrix, labels: list[int], weights: Vector) -> _Result:
    """A sigmoid for each function, from the rows on its two sides; and then the sharpness."""
    slopes = []
    shifts = []
    for (positive, negative), g in zip(model.splits, zip(*values)):
        rows = [i for i, k in enumerate(labels) if k in positive or k in negative]
        sides = [int(labels[i] in positive) for i in rows]
        scores = [[0.0, g[i]] for i in rows]
        slope, (below, above), loss = platt(scores, sides, [weights[i] for i in rows], shift=True)
        slopes.append(slope)
        shifts.append(above - below)
    if model.two_class:
        return _Result(Calibration(0.5, slopes, shifts), loss)
    scores = [model.scores([a * g + b for a, g, b in zip(slopes, row, shifts)]) for row in values]
    sharpness, _, loss = platt(scores, labels, weights, shift=False)
    return _Result(Calibration(sharpness, slopes, shifts), loss)


@dataclass(frozen=True)
class _Pinned:
    """A model's strategy, with its splits. A tree grown from each fold might have others."""

    model: Model

    def splits(self, n_classes: int) -> Sequence[Split]:
        return self.model.splits

    def scores(self, splits: Sequence[Split], values: Vector, n_classes: int) -> Vector:
        return self.model.scores(values)
