"""`features="auto"`: choose the feature map and C by validation inside the training rows.

The model stays linear unless the best curved one beats it by more than a standard error of their
difference on the same rows.
"""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from functools import partial
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from .. import registry
from ..errors import InputError, InseparableError
from ..linalg import Vector, dot, norm, subtract, times
from ..util.work import run_all
from . import fitting
from .fitting import Plan
from .folds import stratified
from .model import Model
from .preparation import Data, create_maps

FOLDS = 3
MAX_ROWS = 2000  # the choice is made on at most this many
TINY = 16  # rows
MAX_CROSSED = 20  # with more inputs than this, the quadratic map has squares only
MAX_SQUARED = 150  # and with more than this it is not tried
C_VALUES = (0.1, 1, 0.01)  # in order of preference


class Trial(NamedTuple):
    """One map and solver, and whether it was right about each held-out row."""

    features: str
    solver: Any
    right: Vector


def fit(data: Data, plan: Plan) -> Model:
    """The model with the chosen map and C, fitted to all the rows."""
    width, solvers = len(data.rows[0]), _with_each_C(plan.solver)
    maps = ["none", quadratic(width), "rbf"] if width <= MAX_SQUARED else ["none", "rbf"]
    best, c = _best_trials(_subset(data, _thinned(data.labels)), plan, maps, solvers)
    scores = [dot(c, trial.right) / sum(c) for trial in best]
    if len(data.rows) <= TINY and max(scores) <= 0.5 and (model := _simplest_fit(data, plan, maps)):
        return model

    linear, curved = best[0], max(best[1:], key=lambda trial: dot(c, trial.right))
    gains = times(c, subtract(curved.right, linear.right))  # |gains| is their sum's standard error
    features, solver, _ = curved if sum(gains) > norm(gains) else linear
    model = fitting.fit(data, plan._replace(solver=solver, maps=create_maps(features)))
    choice = f"{_called(features)} features" + (f" and C={solver.C}" if solvers[1:] else "")
    table = ", ".join(f"{_called(name)} {score:.1%}" for name, score in zip(maps, scores))
    return replace(model, notes=[f"auto chose {choice} (inner validation: {table})"])


def _best_trials(
    data: Data, plan: Plan, maps: list[str], solvers: list[Any]
) -> tuple[list[Trial], Vector]:
    """Each map's best trial, and the weight of each held-out row."""
    sizes, folds = Counter(data.labels), []
    for kept, held in stratified(data.labels, FOLDS):  # a class of one row is never held out
        lone = [i for i in held if sizes[data.labels[i]] == 1]
        if len(lone) < len(held):
            folds.append((sorted(kept + lone), [i for i in held if i not in lone]))
    if not folds:
        raise InputError('features="auto" needs a class with at least two rows to validate on')
    rows = [i for _, held in folds for i in held]
    c = [data.weights[i] / (sizes[data.labels[i]] if plan.balanced else 1) for i in rows]

    alone, best = plan._replace(executor=None), []
    jobs = (partial(_validate, data, fold, alone, name, solvers) for name in maps for fold in folds)
    results = run_all("trial", jobs, len(maps) * len(folds), plan.executor)
    for name in maps:
        by_fold = [next(results) for _ in folds]
        trials = [Trial(name, s, list(chain(*right))) for s, *right in zip(solvers, *by_fold)]
        best.append(max(trials, key=lambda trial: dot(c, trial.right)))
    return best, c


def _simplest_fit(data: Data, plan: Plan, maps: list[str]) -> Model | None:
    """For a truth table such as xor, in which no row can be told from the others."""
    for name in maps:
        with suppress(InseparableError):
            model = fitting.fit(data, plan._replace(maps=create_maps(name)))
            if not any(run.errors for run in model.runs):
                why = "the simplest that fit these rows, which are too few to validate on"
                return replace(model, notes=[f"auto chose {_called(name)} features, {why}"])
    return None


def quadratic(n_inputs: int) -> str:
    """The quadratic map that suits this many inputs."""
    return "polynomial" if n_inputs <= MAX_CROSSED else "polynomial:interactions=false"


def _called(features: str) -> str:
    return "linear" if features == "none" else features.partition(":")[0]


def _validate(
    data: Data, fold: tuple[list[int], list[int]], plan: Plan, features: str, solvers: list[Any]
) -> list[Vector]:
    """For each solver, 1 or 0 for each held-out row. The rows are mapped once for them all."""
    training, held = _subset(data, fold[0]), _subset(data, fold[1])
    results: list[Vector] = []
    design = fitting.design(training, plan._replace(maps=create_maps(features)))
    first = mapped = None
    for solver in solvers:
        try:
            model = fitting.train(training, design, plan._replace(solver=solver), after=first)
        except InseparableError:  # a hard margin may exist only through a richer map
            results.append([0] * len(held.rows))
            continue
        first, mapped = first or model, mapped or model.mapped(held.rows)
        values = zip(*model.evaluate(mapped))
        results.append([model.winner(list(g)) == k for g, k in zip(values, held.labels)])
    return results


def _with_each_C(solver: Any) -> list[Any]:
    """The solver with each C to try, unless it has no C or the user has set it."""
    tunable = is_dataclass(solver) and "C" in [field.name for field in fields(solver)]
    if tunable and registry.defaults(type(solver))["C"] == solver.C:
        return [replace(solver, C=C) for C in C_VALUES]
    return [solver]


def _thinned(labels: list[int]) -> list[int]:
    """About MAX_ROWS rows at random, with some of every class."""
    seen, kept, random = Counter[int](), [], Random(0)
    for i, k in enumerate(labels):
        seen[k] += 1
        if seen[k] <= FOLDS or random.random() * len(labels) < MAX_ROWS:
            kept.append(i)
    return kept


def _subset(data: Data, rows: list[int]) -> Data:
    return data._replace(
        rows=[data.rows[i] for i in rows],
        labels=[data.labels[i] for i in rows],
        weights=[data.weights[i] for i in rows],
    )
