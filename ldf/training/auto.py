"""`features="auto"`: choose among straight and curved models, by validation inside the rows.

The model stays linear unless the best curved one beats it by more than a standard error of their
difference on the same rows.
"""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from random import Random
from typing import NamedTuple

from ..errors import InputError, InseparableError
from ..linalg import Vector, dot, norm, subtract, times
from ..work import reporting, run_each
from .candidates import Candidate, candidates
from .folds import Fold, stratified
from .pipeline import train
from .plan import Plan
from .preparation import Data
from .trials import Trials, subset

FOLDS = 3
MAX_ROWS = 1000  # the choice is made on about this many at most
TINY = 16  # rows


class Result(NamedTuple):
    """A candidate, and whether it was right about each held-out row."""

    candidate: Candidate
    right: Vector
    accuracy: float


def choose(data: Data, plan: Plan) -> Plan:
    """The plan of the chosen candidate, with notes that say what was tried and why it won."""
    families = candidates(data, plan)
    sample = subset(data, _thinned(data.labels))
    folds = _folds(sample.labels)
    sizes = Counter(sample.labels)
    held = [i for _, rows in folds for i in rows]
    c = [sample.weights[i] / (sizes[sample.labels[i]] if plan.balanced else 1) for i in held]

    best = []  # of each family, the straight one first
    finished = run_each(Trials(sample, folds, plan.standardize).run, families, plan.executor)
    for family, rights in zip(reporting("trial", families), finished):
        results = [
            Result(each, right, dot(c, right) / sum(c)) for each, right in zip(family, rights)
        ]
        best.append(max(results, key=lambda result: result.accuracy))
    if len(data.rows) <= TINY and max(result.accuracy for result in best) <= 0.5:
        simplest = _simplest_fit(data, [each for family in families for each in family])
        if simplest:
            return simplest

    straight = best[0]
    curved = max(best[1:], key=lambda result: result.accuracy)
    gains = times(c, subtract(curved.right, straight.right))
    error = norm(gains)  # the standard error of their sum
    if sum(gains) > error:
        chosen = curved
        why = f"it gains {sum(gains) / sum(c):.1%} +/- {error / sum(c):.1%} over linear"
    else:
        chosen = straight
        why = "no curve beats it by more than a standard error"
    tried = ", ".join(f"{result.candidate.name} {result.accuracy:.1%}" for result in best)
    notes = [
        f"auto chose {chosen.candidate.name}: {why}",
        f"auto tried, on {len(held):,} held-out rows: {tried}",
    ]
    return chosen.candidate.plan._replace(notes=notes, executor=plan.executor)


def _folds(labels: list[int]) -> list[Fold]:
    """Stratified folds in which a class of one row is never held out."""
    sizes = Counter(labels)
    folds = []
    for kept, held in stratified(labels, FOLDS):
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
