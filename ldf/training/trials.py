"""Validating the candidates of `auto`, with the work that they have in common done once."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby, repeat
from math import dist
from operator import itemgetter
from typing import Callable

from ..errors import InseparableError
from ..linalg import Matrix, Vector
from ..linalg.moments import Moments
from ..model.expansion import compare_with
from ..model.mapping import apply_maps
from ..model.model import Model
from ..plugins.parts import Part
from ..protocols import Kernel
from .candidates import Candidate
from .folds import Fold
from .mapping import fit_maps
from .pipeline import train
from .plan import Plan
from .preparation import Data

ROUGH = 0.1  # how far from its optimum a lead may be, while choosing
CLOSE = 0.125  # the part of the margin, on each side of the boundary, where a call is close


class Trials:
    """Some rows, and the folds in which every candidate is tried on them."""

    def __init__(self, data: Data, folds: list[Fold], standardize: bool) -> None:
        self.standardize = standardize
        self.data = data
        self.folds = folds

    def run(self, family: list[Candidate]) -> list[Vector]:
        """For each candidate, a mark for each held-out row."""
        if family[0].plan.kernel:
            return self._with_kernels(family)
        all_marks: list[Vector] = [[] for _ in family]
        for fold in self.folds:
            for marks, more in zip(all_marks, self._with_a_map(family, fold)):
                marks += more
        return all_marks

    def _with_a_map(self, family: list[Candidate], fold: Fold) -> list[Vector]:
        """The rows are mapped once, and each C starts from the first one's weights."""
        kept, held = fold
        plan = family[0].plan
        training = subset(self.data, kept)
        maps, mapped = fit_maps(plan.maps, training, plan.standardize)
        training = training._replace(rows=mapped)
        queries = apply_maps(maps, [self.data.rows[i] for i in held])
        results: list[Vector] = []
        start = None
        for candidate in family:
            try:
                model = train(training, candidate.plan._replace(maps=(), initial=start))
            except InseparableError:  # a hard margin may exist only through a richer map
                results.append([0] * len(held))
                continue
            if start is None and not plan.strategy.traits.divide:
                start = model.weights
            results.append(self._marks(model, queries, held))
        return results

    def _with_kernels(self, family: list[Candidate]) -> list[Vector]:
        """One table of a kernel serves every C, fold and function."""
        results = []
        for _, group in groupby(family, key=lambda candidate: candidate.plan.kernel):
            alike = list(group)
            kernel: Part[Kernel] = Part("kernel", _LookUp(self._table(alike[0])))
            for candidate in alike:
                plan = candidate.plan._replace(kernel=kernel, standardize=False, tolerance=ROUGH)
                results.append(self._by_index(plan))
        return results

    def _table(self, candidate: Candidate) -> Matrix:
        """The candidate's kernel, for each pair of rows."""
        if candidate.of_distances:
            return _mirrored(list(map(candidate.of_distances, self._distances)))
        kernel = candidate.plan.kernel
        assert kernel
        points = self._points
        return _mirrored([compare_with(kernel, points[: i + 1])(x) for i, x in enumerate(points)])

    def _by_index(self, plan: Plan) -> Vector:
        """The marks of a plan whose kernel is a table, so that a row stands for its index."""
        indexed = self.data._replace(rows=[[float(i)] for i in range(len(self.data.rows))])
        marks: Vector = []
        for kept, held in self.folds:
            model = train(subset(indexed, kept), plan)
            queries = apply_maps(model.stages, subset(indexed, held).rows)
            marks += self._marks(model, queries, held)
        return marks

    def _marks(self, model: Model, features: Matrix, held: list[int]) -> Vector:
        """1 for a row that is right, and 0 for one that is wrong.

        A close call is mostly luck, so where there is a margin to measure by, it gets a mark
        between the two. The choice then depends less on which rows happened to be held out.
        """
        values = model.evaluate(features)
        truths = [self.data.labels[i] for i in held]
        if not model.has_margin:
            return [
                float(label == model.classes[k]) for label, k in zip(model.labels(values), truths)
            ]
        marks = []
        for g, k in zip(model.by_row(values), truths):
            scores = list(model.scores(g))
            own = scores.pop(k)
            lead = (own - max(scores)) / 2  # for two classes, s·g(x)
            mark = 0.5 + 0.5 * lead / CLOSE
            marks.append(min(1.0, max(0.0, mark)))
        return marks

    @cached_property
    def _points(self) -> Matrix:
        if not self.standardize:
            return self.data.rows
        scaler = Moments.of(self.data.rows, self.data.weights).scaler()
        return [scaler(x) for x in self.data.rows]

    @cached_property
    def _distances(self) -> Matrix:
        """From each row to those before it, and to itself."""
        points = list(map(tuple, self._points))
        return [list(map(dist, repeat(x), points[: i + 1])) for i, x in enumerate(points)]


def _mirrored(table: Matrix) -> Matrix:
    """Complete a symmetric table of which the lower half is given."""
    for j, row in enumerate(table):
        row += map(itemgetter(j), table[j + 1 :])
    return table


class _LookUp:
    """A kernel whose points are indices into a table of its values."""

    def __init__(self, table: Matrix) -> None:
        self.table = table

    def __call__(self, x: Vector, z: Vector) -> float:
        return self.table[int(x[0])][int(z[0])]

    def against(self, points: Matrix) -> Callable[[Vector], Vector]:
        columns = [int(z[0]) for z in points]
        return lambda x: list(map(self.table[int(x[0])].__getitem__, columns))


def subset(data: Data, rows: Sequence[int]) -> Data:
    """Some of the rows."""
    return data._replace(
        rows=[data.rows[i] for i in rows],
        labels=[data.labels[i] for i in rows],
        weights=[data.weights[i] for i in rows],
        given_weights=(),
    )
