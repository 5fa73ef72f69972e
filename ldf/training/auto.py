"""`features="auto"`: choose among straight and curved models, by validation inside the rows.

Each held-out row gives each candidate a mark from 0 to 1. The model stays linear unless the best
curved one gets more rows right, and its marks are higher by more than a standard error of their
difference on the same rows.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from contextlib import suppress
from random import Random
from typing import NamedTuple

from ..errors import InputError, InseparableError
from ..linalg import Vector, dot, norm, scale, subtract, times
from ..work import reporting, run_each
from .candidates import Candidate, candidates
from .folds import Fold, stratified
from .pipeline import train
from .plan import Plan
from .preparation import Data
from .trials import Trials, subset

FOLDS = 3
SMALL = 500  # rows, up to which there are twice as many folds, so that each trains on more
MAX_ROWS = 1000  # the choice is made on about this many at most
TINY = 16  # rows


class Result(NamedTuple):
    """How a candidate did on the held-out rows."""

    candidate: Candidate
    marks: Vector
    score: float  # the mean mark
    accuracy: float


def choose(data: Data, plan: Plan) -> Plan:
    """The plan of the chosen candidate, with notes that say what was tried and why it won."""
    families = candidates(data, plan)
    sample = subset(data, _thinned(data.labels))
    folds = _folds(sample.labels)
    shares = _shares(sample, folds, plan.balanced)

    best = []  # of each family, the straight one first
    finished = run_each(Trials(sample, folds, plan.standardize).run, families, plan.executor)
    for family, all_marks in zip(reporting("trial", families), finished):
        results = [_result(each, marks, shares) for each, marks in zip(family, all_marks)]
        best.append(_best(results))
    if len(data.rows) <= TINY and max(result.accuracy for result in best) <= 0.5:
        simplest = _simplest_fit(data, [each for family in families for each in family])
        if simplest:
            return simplest

    chosen, why = _straight_or_curved(best[0], _best(best[1:]), shares)
    tried = ", ".join(f"{result.candidate.name} {result.score:.1%}" for result in best)
    rows = f"{len(shares):,} held-out rows"
    if plan.solver.traits.has_margin:
        rows += " (close calls count in part)"
    notes = [f"auto chose {chosen.name}: {why}", f"auto tried, on {rows}: {tried}"]
    return chosen.plan._replace(notes=notes, executor=plan.executor)


def _straight_or_curved(straight: Result, curved: Result, shares: Vector) -> tuple[Candidate, str]:
    """The one to use, and why."""
    gains = times(shares, subtract(curved.marks, straight.marks))
    gain = sum(gains)
    error = norm(gains)  # the standard error of their sum
    if gain <= error:
        return straight.candidate, "no curve beats it by more than a standard error"
    if curved.accuracy <= straight.accuracy:
        return straight.candidate, "the best curve gets no more rows right"
    return curved.candidate, f"it gains {gain:.1%} +/- {error:.1%} over linear"


def _result(candidate: Candidate, marks: Vector, shares: Vector) -> Result:
    right = [float(mark > 0.5) for mark in marks]
    # Rounded, so that a tie does not depend on the order in which the shares were added.
    score = round(dot(shares, marks), 12)
    accuracy = round(dot(shares, right), 12)
    return Result(candidate, marks, score, accuracy)


def _best(results: list[Result]) -> Result:
    """The first of those with the top score."""
    return max(results, key=lambda result: result.score)


def _shares(data: Data, folds: list[Fold], balanced: bool) -> Vector:
    """How much each held-out row counts. They sum to 1."""
    held = subset(data, [i for _, rows in folds for i in rows])
    weights = held.weights
    if balanced:
        totals: dict[int, float] = defaultdict(float)
        for k, weight in zip(held.labels, weights):
            totals[k] += weight
        weights = [weight / totals[k] for k, weight in zip(held.labels, weights)]
    return scale(1 / sum(weights), weights)


def _folds(labels: list[int]) -> list[Fold]:
    """Stratified folds in which a class of one row is never held out."""
    sizes = Counter(labels)
    n_folds = 2 * FOLDS if len(labels) <= SMALL else FOLDS
    folds = []
    for kept, held in stratified(labels, n_folds):
        lone = [i for i in held if sizes[labels[i]] == 1]
        if len(lone) < len(held):
            folds.append((sorted(kept + lone), [i for i in held if i not in lone]))
    if not folds:
        raise InputError('features="auto" needs a class with at least two rows to validate on')
    return folds


def _simplest_fit(data: Data, in_order: list[Candidate]) -> Plan | None:
    """For a truth table such as xor, in which no row can be told from the others."""
    why = "it is the simplest that fits these rows, which are too few to validate on"
    for candidate in in_order:
        with suppress(InseparableError):
            if not any(run.errors for run in train(data, candidate.plan).runs):
                return candidate.plan._replace(notes=[f"auto chose {candidate.name}: {why}"])
    return None


def _thinned(labels: list[int]) -> list[int]:
    """About MAX_ROWS rows at random, with some of every class."""
    seen = Counter[int]()
    random = Random(0)
    kept = []
    for i, k in enumerate(labels):
        seen[k] += 1
        if seen[k] <= FOLDS or random.random() * len(labels) < MAX_ROWS:
            kept.append(i)
    return kept
