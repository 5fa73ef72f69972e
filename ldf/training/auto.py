"""`features="auto"`: choose the feature map and C by validation inside the training rows.

The model stays linear unless the best curved one beats it by more than a standard error of their
difference on the same rows.
"""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import chain, product
from random import Random
from typing import NamedTuple

from ..errors import InputError, InseparableError
from ..linalg import Vector, dot, norm, subtract, times
from ..model.mapping import apply_maps
from ..plugins import options
from ..plugins.parts import Part, map_parts
from ..protocols import Solver
from ..work import reporting, run_each
from .folds import Fold, stratified
from .mapping import fit_maps
from .pipeline import train
from .plan import Plan
from .preparation import Data

FOLDS = 3
MAX_ROWS = 2000  # the choice is made on at most this many
TINY = 16  # rows
MAX_CROSSED = 20  # with more inputs than this, the quadratic map has squares only
MAX_SQUARED = 150  # and with more than this it is not tried
C_VALUES = (0.1, 1, 0.01)  # in order of preference


class Trial(NamedTuple):
    """One map and solver, and whether it was right about each held-out row."""

    features: str
    solver: Part[Solver]
    right: Vector


def choose(data: Data, plan: Plan) -> Plan:
    """The plan with the chosen map and C, and a note that says why."""
    width = len(data.rows[0])
    solvers = _with_each_C(plan.solver)
    maps = ["none", quadratic(width), "rbf"] if width <= MAX_SQUARED else ["none", "rbf"]
    best, c = _best_trials(_subset(data, _thinned(data.labels)), plan, maps, solvers)
    scores = [dot(c, trial.right) / sum(c) for trial in best]
    if (
        len(data.rows) <= TINY
        and max(scores) <= 0.5
        and (simple := _simplest_fit(data, plan, maps))
    ):
        return simple

    linear = best[0]
    curved = max(best[1:], key=lambda trial: dot(c, trial.right))
    gains = times(c, subtract(curved.right, linear.right))  # |gains| is their sum's standard error
    features, solver, _ = curved if sum(gains) > norm(gains) else linear
    choice = f"{_called(features)} features"
    if len(solvers) > 1:
        choice += f" and C={options.state(solver.it)['C']}"
    table = ", ".join(f"{_called(name)} {score:.1%}" for name, score in zip(maps, scores))
    note = f"auto chose {choice} (inner validation: {table})"
    return plan._replace(solver=solver, maps=map_parts(features), notes=[note])


def _best_trials(
    data: Data, plan: Plan, maps: list[str], solvers: list[Part[Solver]]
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

    jobs = list(product(maps, folds))
    finished = run_each(
        partial(_validate, data, plan._replace(executor=None), solvers), jobs, plan.executor
    )
    results = (result for _, result in zip(reporting("trial", jobs), finished))
    best = []
    for name in maps:
        by_fold = [next(results) for _ in folds]
        trials = [Trial(name, s, list(chain(*right))) for s, *right in zip(solvers, *by_fold)]
        best.append(max(trials, key=lambda trial: dot(c, trial.right)))
    return best, c


def _simplest_fit(data: Data, plan: Plan, maps: list[str]) -> Plan | None:
    """For a truth table such as xor, in which no row can be told from the others."""
    why = "the simplest that fit these rows, which are too few to validate on"
    for name in maps:
        note = f"auto chose {_called(name)} features, {why}"
        mapped = plan._replace(maps=map_parts(name), notes=[note])
        with suppress(InseparableError):
            if not any(run.errors for run in train(data, mapped).runs):
                return mapped
    return None


def quadratic(n_inputs: int) -> str:
    """The quadratic map that suits this many inputs."""
    return "polynomial" if n_inputs <= MAX_CROSSED else "polynomial:interactions=false"


def _called(features: str) -> str:
    return "linear" if features == "none" else features.partition(":")[0]


def _validate(
    data: Data, plan: Plan, solvers: list[Part[Solver]], job: tuple[str, Fold]
) -> list[Vector]:
    """For each solver, 1 or 0 for each held-out row. The rows are mapped once for them all."""
    features, (kept, held) = job
    training = _subset(data, kept)
    maps, mapped = fit_maps(map_parts(features), training, plan.standardize)
    queries = apply_maps(maps, [data.rows[i] for i in held])
    truths = [data.classes[data.labels[i]] for i in held]
    results: list[Vector] = []
    for solver in solvers:
        try:
            model = train(training._replace(rows=mapped), plan._replace(solver=solver))
        except InseparableError:  # a hard margin may exist only through a richer map
            results.append([0] * len(held))
            continue
        plan = plan._replace(initial=plan.initial or model.weights)
        results.append([a == b for a, b in zip(model.labels(model.evaluate(queries)), truths)])
    return results


def _with_each_C(solver: Part[Solver]) -> list[Part[Solver]]:
    """The solver with each C to try, unless it offers none or the user has set it."""
    if not solver.traits.tunable or "C" in options.changes(solver.it):
        return [solver]
    return [Part("solver", options.with_options(solver.it, C=C)) for C in C_VALUES]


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
        given_weights=(),
    )
