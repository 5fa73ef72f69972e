"""Fitting: map the rows, standardise them, drive the solver on each split, and fold back.

The solver sees columns of mean 0 and spread 1, and the model has weights in the user's units.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import registry
from ..errors import InseparableError
from ..hyperplane import Hyperplane
from ..linalg import Matrix, Vector
from ..linalg.moments import Moments, Scaler
from ..protocols import FeatureMap, MulticlassStrategy, Solver, Split
from ..strategies.linear_machine import LinearMachine
from ..util.text import listed
from ..util.work import run_all
from .driver import PATIENCE, Budget, Run, drive
from .kesler import check_size
from .model import Model
from .preparation import Data, fit_maps, preview_width
from .splitting import Samples, choose_splits, count_runs, is_joint, solver_for, tasks, weights_of

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Plan(NamedTuple):
    """A classifier's settings, checked, with names turned into objects."""

    solver: Solver
    strategy: MulticlassStrategy
    maps: list[FeatureMap]
    standardize: bool = True
    seed: int | None = 0  # None keeps the rows in their order
    balanced: bool = False
    max_epochs: int | None = None
    executor: Executor | None = None

    def scaler(self, moments: Moments) -> Scaler:
        """The change of units that the solver works in."""
        if self.standardize or getattr(self.solver, "free_bias", False):
            return moments.scaler(self.standardize)  # centring only moves a free bias
        return Scaler([0.0] * len(moments.mean), [1.0] * len(moments.mean))

    def samples(self, rows: Matrix, data: Data, scaler: Scaler) -> Samples:
        """The rows as the solver will see them: shuffled, rescaled and augmented."""
        order = self.order(len(rows))
        Y = [[*scaler(rows[i]), 1.0] for i in order]
        labels, weights = [data.labels[i] for i in order], [data.weights[i] for i in order]
        return Samples(Y, labels, weights, len(data.classes))

    def order(self, n: int) -> list[int]:
        """The order in which n rows are shown. It does not matter to a `finite` solver."""
        order = list(range(n))
        if self.seed is not None and n > 1 and not getattr(self.solver, "finite", False):
            from random import Random

            Random(self.seed).shuffle(order)
        return order


class Design(NamedTuple):
    """The fitted feature maps, and the samples that come out of them."""

    maps: list[FeatureMap]
    moments: Moments
    samples: Samples


def fit(data: Data, plan: Plan) -> Model:
    """A model of the data."""
    return train(data, design(data, plan), plan)


def design(data: Data, plan: Plan) -> Design:
    """Everything that comes before the solver."""
    machine = isinstance(plan.strategy, LinearMachine) and len(data.classes) > 2
    if machine and not hasattr(plan.solver, "solve_joint"):  # before the memory is taken
        check_size(len(data.rows), preview_width(plan.maps, data) + 1, len(data.classes))
    maps, rows = fit_maps(plan.maps, data, plan.standardize)
    moments = Moments.of(rows, data.weights)
    return Design(maps, moments, plan.samples(rows, data, plan.scaler(moments)))


def train(data: Data, design: Design, plan: Plan, after: Model | None = None) -> Model:
    """Run the solver on each split: from zero, or from a model with the same design."""
    splits = choose_splits(plan.strategy, data.classes, design.samples)
    solver, n_runs = solver_for(plan.solver, splits), count_runs(splits)
    budget = Budget(plan.max_epochs, patience=PATIENCE * 20 // max(20, n_runs))  # shared if many
    start = weights_of(splits, after.runs) if after else design.samples.zeros(len(splits))
    todo = tasks(design.samples, splits, start, plan.balanced)
    jobs = (partial(drive, solver, task.problem, budget) for task in todo)
    runs: list[Run] = []
    try:
        for run in run_all("function", jobs, n_runs, plan.executor):
            runs.append(run)
    except InseparableError as error:
        raise _in_users_terms(error, data, design, plan, splits, len(runs)) from None
    return assemble(data, design.maps, design.moments, plan, splits, weights_of(splits, runs), runs)


def assemble(
    data: Data,
    maps: list[FeatureMap],
    moments: Moments,
    plan: Plan,
    splits: list[Split],
    W: Matrix,
    runs: Sequence[Run],
) -> Model:
    """The model whose functions are W in the solver's units."""
    folded = map(
        plan.scaler(moments).to_own_units, map(_without_noise, W) if plan.standardize else W
    )
    return Model(
        classes=data.classes,
        encoder=data.encoder,
        maps=maps,
        strategy=plan.strategy,
        splits=splits,
        hyperplanes=[Hyperplane(w[:-1], w[-1]) for w in folded],
        precedence=list(dict.fromkeys([*data.labels, *range(len(data.classes))])),
        solver=registry.describe("solver", plan.solver),
        runs=runs,
        moments=moments,
        gives_log_odds=getattr(plan.solver, "gives_log_odds", False),
        has_margin=getattr(plan.solver, "has_margin", False),
    )


def _without_noise(w: Vector) -> Vector:
    """On standardised columns weights are comparable, and one that is only rounding error is 0."""
    noise = 1e-14 * max(map(abs, w))
    return [x if abs(x) > noise else 0.0 for x in w]


def _in_users_terms(
    error: Any, data: Data, design: Design, plan: Plan, splits: list[Split], position: int
) -> InseparableError:
    """The same proof, with the classes named and a coefficient for each of the user's rows."""
    advice = "the solvers svm and squared-hinge allow overlap"
    if is_joint(splits):
        return InseparableError(f"no linear machine separates the classes; {advice}")
    positive, negative = (listed(data.classes[k] for k in side) for side in splits[position])
    named = InseparableError(f"{positive} is inseparable from {negative}: {error}; {advice}")
    if hasattr(error, "coefficients"):
        order, used = plan.order(len(data.rows)), sum(splits[position], ())
        shares = dict(zip((i for i in order if data.labels[i] in used), error.coefficients))
        named.coefficients = [shares.get(i, 0) for i in range(len(order))]
        origin, factors = plan.scaler(design.moments)
        named.point = error.point
        if any(origin):
            named.point = [m + (z / f if f else 0) for z, m, f in zip(error.point, origin, factors)]
    return named
