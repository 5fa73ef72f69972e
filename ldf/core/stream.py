"""Learning a chunk at a time: one pass of an online solver, from where the last chunk left off.

The mean and spread of the columns keep running too. The first rows alone would mislead.
"""

from __future__ import annotations

from typing import NamedTuple

from .. import registry
from ..errors import InputError
from ..linalg import Matrix
from ..linalg.moments import Moments
from ..protocols import FeatureMap, Split
from .driver import Budget, Run, drive
from .fitting import Plan, assemble
from .model import Model
from .preparation import Data, apply_map, as_floats, fit_maps
from .splitting import choose_splits, count_runs, is_joint, solver_for, tasks

_ONE_PASS = Budget(max_epochs=1, keep_best=False)
_WHY = "partial_fit makes one pass over each chunk; errors are for the latest"


class Stream(NamedTuple):
    """What is carried from one chunk to the next."""

    plan: Plan
    first: Data  # for its classes, its encoder and the order of its labels
    maps: list[FeatureMap]
    splits: list[Split]
    moments: Moments
    W: Matrix  # in the solver's units
    runs: list[Run]

    @staticmethod
    def start(data: Data, plan: Plan) -> Stream:
        """An empty stream. Its maps and splits are fixed by the first chunk."""
        _check(plan)
        all_vary = all(Moments.of(data.rows, data.weights).scaler().factors)
        maps, rows = fit_maps(plan.maps, data, plan.standardize and all_vary)
        moments = Moments.of(rows, data.weights)
        samples = plan.samples(rows, data, plan.scaler(moments))
        splits = choose_splits(plan.strategy, data.classes, samples)
        W = samples.zeros(len(splits))
        runs = [Run("limit", None, 0, 0, 0)] * count_runs(splits)
        first = data._replace(rows=[], weights=[], labels=list(dict.fromkeys(data.labels)))
        return Stream(plan, first, maps, splits, moments._replace(weight=0.0), W, runs)

    @staticmethod
    def resume(model: Model, plan: Plan) -> Stream:
        """A stream that carries on from a fitted or loaded model."""
        _check(plan)
        if model.moments is None:
            raise InputError("partial_fit cannot continue from functions that were given")
        W = [plan.scaler(model.moments).to_standard_units(g.augmented) for g in model.hyperplanes]
        first = Data([], model.precedence, [], model.classes, model.encoder)
        plan = plan._replace(strategy=model.strategy)
        return Stream(plan, first, model.maps, model.splits, model.moments, W, list(model.runs))

    def learn(self, chunk: Data) -> Stream:
        """The stream after one pass over a chunk."""
        plan, splits, rows = self.plan, self.splits, chunk.rows
        for feature_map in self.maps:
            rows = apply_map(feature_map, as_floats(rows))
        moments = self.moments.merged(Moments.of(rows, chunk.weights))
        samples = plan.samples(rows, chunk, plan.scaler(moments))
        solver, W, runs = solver_for(plan.solver, splits), list(self.W), list(self.runs)
        for position, _, problem in tasks(samples, splits, self.W):
            before = runs[position]
            run = drive(solver, problem._replace(earlier_updates=before.updates), _ONE_PASS)
            updates = before.updates + run.updates
            runs[position] = Run("limit", run.w, updates, before.epochs + 1, run.errors, _WHY)
            if is_joint(splits):
                W = run.w
            else:
                W[position] = run.w
        return Stream(plan, self.first, self.maps, splits, moments, W, runs)

    def model(self) -> Model:
        """The model so far."""
        return assemble(
            self.first, self.maps, self.moments, self.plan, self.splits, self.W, self.runs
        )


def _check(plan: Plan) -> None:
    if not getattr(plan.solver, "online", False):
        raise InputError(
            f"partial_fit needs an online solver, and {registry.describe('solver', plan.solver)} "
            "would forget earlier chunks; use perceptron, gradient, widrow-hoff or relaxation"
        )
    if plan.balanced:
        raise InputError("partial_fit cannot balance rows yet to come; give class_weight a mapping")
