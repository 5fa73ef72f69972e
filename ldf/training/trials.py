"""Validating the candidates of `auto`, with the work that they have in common done once."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import repeat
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
from .candidates import Candidate
from .folds import Fold
from .mapping import fit_maps
from .pipeline import train
from .preparation import Data

ROUGH = 0.1  # how far from its optimum a lead may be, while choosing


class Trials:
    """Some rows, and the folds in which every candidate is tried on them."""

    def __init__(self, data: Data, folds: list[Fold], standardize: bool) -> None:
        self.standardize = standardize
        self.data = data
        self.folds = folds

    def run(self, family: list[Candidate]) -> list[Vector]:
        """For each candidate, 1 or 0 for each held-out row."""
        if family[0].plan.kernel:
            return [self._with_a_kernel(candidate) for candidate in family]
        by_fold = [self._with_a_map(family, fold) for fold in self.folds]
        return [[right for fold in rights for right in fold] for rights in zip(*by_fold)]

    def _with_a_map(self, family: list[Candidate], fold: Fold) -> list[Vector]:
        """The rows are mapped once, and each C starts from the first one's weights."""
        kept, held = fold
        training = subset(self.data, kept)
        maps, mapped = fit_maps(family[0].plan.maps, training, family[0].plan.standardize)
        queries = apply_maps(maps, [self.data.rows[i] for i in held])
        results: list[Vector] = []
        start = None
        for candidate in family:
            try:
                model = train(
                    training._replace(rows=mapped), candidate.plan._replace(maps=(), initial=start)
                )
            except InseparableError:  # a hard margin may exist only through a richer map
                results.append([0] * len(held))
                continue
            if not candidate.plan.strategy.traits.divide:
                start = start or model.weights
            results.append(self._marks(model, queries, held))
        return results

    def _with_a_kernel(self, candidate: Candidate) -> Vector:
        """One table of the kernel serves every fold and function. A row stands for its index."""
        plan = candidate.plan
        assert plan.kernel
        if candidate.of_distances:
            table = list(map(candidate.of_distances, self._distances))
        else:
            table = list(map(compare_with(plan.kernel, self._points), self._points))
        plan = plan._replace(
            kernel=Part("kernel", _LookUp(table)), standardize=False, tolerance=ROUGH
        )
        indexed = self.data._replace(rows=[[float(i)] for i in range(len(table))])
        right: Vector = []
        for kept, held in self.folds:
            model = train(subset(indexed, kept), plan)
            right += self._marks(model, apply_maps(model.stages, subset(indexed, held).rows), held)
        return right

    def _marks(self, model: Model, features: Matrix, held: list[int]) -> Vector:
        truths = [self.data.classes[self.data.labels[i]] for i in held]
        return [float(a == b) for a, b in zip(model.labels(model.evaluate(features)), truths)]

    @cached_property
    def _points(self) -> Matrix:
        if not self.standardize:
            return self.data.rows
        scaler = Moments.of(self.data.rows, self.data.weights).scaler()
        return [scaler(x) for x in self.data.rows]

    @cached_property
    def _distances(self) -> Matrix:
        points = list(map(tuple, self._points))
        table = [list(map(dist, repeat(x), points[: i + 1])) for i, x in enumerate(points)]
        for j, row in enumerate(table):  # the upper half mirrors the lower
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
