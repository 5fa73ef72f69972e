"""Fisher's discriminant: w = S_w⁻¹ (m₁ − m₂), with the threshold midway between the means.

S_w = Σ (x − m)(x − m)ᵀ sums each class's scatter about its own mean. This w maximises
(w·m₁ − w·m₂)² / wᵀS_w w. It is the best rule for equally likely Gaussian classes of one shape.

>>> import ldf
>>> print(ldf.trace([[3], [5], [0], [2]], [1, 1, 2, 2], solver="fisher").hyperplanes[0])
g(x) = 3/4 x1 - 15/8
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ..linalg import (
    Matrix,
    Symmetric,
    Vector,
    add,
    dot,
    mean,
    rounding,
    scale,
    scatter,
    subtract,
)
from ..linalg.ridge import shortest
from ..protocols import JointProblem, Problem, Step
from ..util.options import check_number

Group = tuple[Matrix, Vector]  # one class: its rows and their weights


@dataclass(frozen=True)
class Fisher:
    """The direction that parts the class means most, relative to the spread within them (LDA)."""

    shrinkage: float = 0  # from 0 to 1: how far S_w is moved toward a multiple of I

    finite = True

    def solve(self, problem: Problem) -> Iterator[Step]:
        groups = [(problem.side(sign), problem.side_weights(sign)) for sign in (1, -1)]
        (m1, m2), S_w, S_b = scatters(groups, problem.number(self.shrinkage))
        (w,) = divide(S_w, S_b, [subtract(m1, m2)])
        bias = -dot(w, add(m1, m2)) / 2
        yield Step([*w, bias], 1, notes={"m₁": m1, "m₂": m2, "S_w": S_w})

    def solve_joint(self, problem: JointProblem) -> Iterator[Step]:
        """The nearest mean, as S_w measures distance: wₖ = S_w⁻¹ (mₖ − m), about the centre m."""
        rows = [y[:-1] for y in problem.samples]
        groups = by_class(rows, problem.labels, problem.sample_weights)
        means, S_w, S_b = scatters(groups, problem.number(self.shrinkage))
        m = mean(means, [sum(c) for _, c in groups])
        W = divide(S_w, S_b, [subtract(mk, m) for mk in means])
        W = [[*w, -dot(w, add(mk, m)) / 2] for w, mk in zip(W, means)]
        yield Step(W, 1, notes={"means": means, "S_w": S_w})

    def __post_init__(self) -> None:
        check_number("shrinkage", self.shrinkage, zero=True, most=1)


def by_class(rows: Matrix, labels: list[int], weights: Vector) -> list[Group]:
    """Each class's rows and weights."""
    groups: list[Group] = [([], []) for _ in range(max(labels) + 1)]
    for x, k, c in zip(rows, labels, weights):
        groups[k][0].append(x)
        groups[k][1].append(c)
    return groups


def scatters(groups: list[Group], shrinkage: float = 0) -> tuple[Matrix, Matrix, Matrix]:
    """The class means, the scatter within the classes, and the scatter between them."""
    means, sizes = [mean(X, c) for X, c in groups], [sum(c) for _, c in groups]
    m = mean(means, sizes)
    S_w, *others = [scatter(X, c, mk) for (X, c), mk in zip(groups, means)]
    for S in others:
        S_w = list(map(add, S_w, S))
    S_b = scatter(means, sizes, m)
    for j, mj in enumerate(m):  # a column that varies only by rounding is constant
        if S_w[j][j] + S_b[j][j] <= rounding(mj, 1e-27) * sum(sizes) * mj * mj:
            for S in (S_w, S_b):
                S[j] = scale(0, S[j])
                for row in S:
                    row[j] *= 0
    if shrinkage:
        average = sum(row[j] for j, row in enumerate(S_w)) / len(m)
        varies = [bool(S_w[j][j] or S_b[j][j]) for j in range(len(m))]
        S_w = [scale(1 - shrinkage, row) for row in S_w]
        for j, row in enumerate(S_w):
            row[j] += shrinkage * average * varies[j]
    return means, S_w, S_b


def divide(S_w: Matrix, S_b: Matrix, differences: Matrix) -> Matrix:
    """S_w⁻¹ d for each d, also when S_w is singular.

    A direction in which the means differ but no class spreads is the best there is, and a
    pseudo-inverse would discard it. Adding some S_b keeps it. For two classes the amount does
    not change w's direction; for more it must be small.
    """
    S_t = list(map(add, S_w, S_b))
    S, factored = S_w, Symmetric(S_w, tolerance=1e-11)
    flat = any(row[j] < rounding(row[j], 1e-20) * S_t[j][j] for j, row in enumerate(S_w))
    if flat or (
        factored.dependent and len(Symmetric(S_t, 1e-11).dependent) < len(factored.dependent)
    ):
        share = 1 if len(differences) == 1 else 10**6
        S = [[a + b / share for a, b in zip(*rows)] for rows in zip(S_w, S_b)]
        factored = Symmetric(S, tolerance=1e-11)
    copies = {j: factored.solve(S[j]) for j in factored.dependent if S[j][j]}
    return [shortest(factored.solve(d), copies) for d in differences]
