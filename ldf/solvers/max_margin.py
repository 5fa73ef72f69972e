"""The hard-margin SVM: minimise ½|w|² subject to w·y ≥ 1 for every sample, the bias free.

If v joins the nearest points of the two classes' convex hulls, then w = 2v / |v|², and the
boundary lies midway between them. If the hulls meet there is no solution, and that is the proof.

>>> import ldf
>>> t = ldf.trace([[3, 3], [4, 3], [1, 1]], [1, 1, -1], solver="max-margin")
>>> print(t.hyperplanes[0], *t.steps[-1].notes["alphas"], sep="; ")
g(x) = 1/2 x1 + 1/2 x2 - 2; 1/4; 0; 1/4
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ..errors import InseparableError
from ..linalg import combine, dot, scale
from ..linalg.hull import widest_strip
from ..linalg.rational import exact
from ..protocols import Problem, Step


@dataclass(frozen=True)
class MaxMargin:
    """The widest empty strip between separable classes: the hard-margin SVM."""

    finite = has_margin = keeps_units = True

    def solve(self, problem: Problem) -> Iterator[Step]:
        s = [int(y[-1]) for y in problem.samples]
        X = [scale(sign, y[:-1]) for sign, y in zip(s, problem.samples)]
        support, v, _ = widest_strip(X, s)
        shares = [support.get(i, exact(0)) for i in range(len(X))]
        points = [list(map(exact, X[i])) for i in support]
        if not any(v):
            error = InseparableError("the classes' convex hulls meet, so there is no hard margin")
            error.coefficients = shares
            error.point = combine([share / 2 for share in support.values()], points)
            raise error
        stretch = 2 / dot(v, v)
        w, midpoint = scale(stretch, v), combine([a / 2 for a in support.values()], points)
        alphas = [problem.number(stretch * share) for share in shares]
        yield Step([*map(problem.number, [*w, -dot(w, midpoint)])], 1, notes={"alphas": alphas})
