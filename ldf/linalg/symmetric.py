"""Symmetric systems A x = b, and the ridge regression that leads to them."""

from __future__ import annotations

from .vectors import (
    Matrix,
    Numbers,
    Rows,
    Vector,
    add_scaled,
    combine,
    dot,
    gram,
    matvec,
    rounding,
    subtract,
    times,
)


class Symmetric:
    """A positive semi-definite matrix, factored as A = L D Lᵀ. Only its lower half is read.

    A row whose pivot is at most `tolerance` times its diagonal entry depends on the earlier
    rows, and its unknown is set to 0.

    >>> from fractions import Fraction as F
    >>> Symmetric([[F(2), F(1)], [F(1), F(2)]]).solve([1, 0])
    [Fraction(2, 3), Fraction(-1, 3)]
    """

    def __init__(self, A: Rows = (), tolerance: float = 1e-14) -> None:
        self.tolerance = tolerance
        self.L: Matrix = []  # below the diagonal, which is all ones
        self.inverse_D: Vector = []
        for row in A:
            self.append(row)

    def append(self, row: Numbers) -> None:
        """Grow A by one row and column."""
        u = self._forward(row)
        below = times(u, self.inverse_D)
        diagonal = row[len(u)]
        pivot = diagonal - dot(below, u)
        independent = pivot > rounding(pivot, self.tolerance) * diagonal
        self.L.append(below)
        self.inverse_D.append(1 / pivot if independent else 0 * pivot)

    def truncate(self, size: int) -> None:
        """Shrink A to its first rows and columns."""
        del self.L[size:], self.inverse_D[size:]

    @property
    def dependent(self) -> list[int]:
        """The rows that depend on earlier ones."""
        return [j for j, inverse in enumerate(self.inverse_D) if not inverse]

    def solve(self, b: Numbers) -> Vector:
        """An x with A x = b."""
        rest, x = times(self._forward(b), self.inverse_D), []
        for below in reversed(self.L):
            x.append(rest.pop())
            rest = add_scaled(rest, -x[-1], below)
        return x[::-1]

    def solve_bordered(self, b: Numbers, s: Numbers, total: float = 0) -> tuple[Vector, float]:
        """The x and β with A x + β s = b and s·x = total. In a dual problem β is the bias."""
        u, v = self.solve(b), self.solve(s)
        beta = (dot(s, u) - total) / (dot(s, v) or 1)
        return add_scaled(u, -beta, v), beta

    def _forward(self, b: Numbers) -> Vector:
        """The u with L u = b."""
        u: Vector = []
        for below, entry in zip(self.L, b):
            u.append(entry - dot(below, u))
        return u


def ridge(Y: Rows, b: Numbers, c: Numbers) -> Vector:
    """The w that minimises |w|² + Σ cᵢ (w·yᵢ − bᵢ)². Its last entry, the bias, is not in |w|².

    There is one equation for each weight or, in the dual, one for each sample. The smaller
    system is solved.

    >>> ridge([[1.0, 1.0], [1.0, -1.0]], [1.0, 1.0], [0.5, 0.5])
    [0.5, 0.0]
    """
    if len(Y) >= len(Y[0]):
        A = gram(Y, c)
        for j in range(len(A) - 1):
            A[j][j] += 1
        return Symmetric(A).solve(combine(times(c, b), Y))
    K = [matvec(Y[: i + 1], y) for i, y in enumerate(Y)]
    for row, weight in zip(K, c):
        row[-1] += 1 / weight
    alphas, bias = Symmetric(K).solve_bordered(b, [y[-1] for y in Y])
    return [*combine(alphas, Y)[:-1], bias]


def shortest(x: Vector, copies: dict[int, Vector]) -> Vector:
    """The minimum-norm solution of a singular system, from an x that is 0 in its spare columns.

    `copies[j]` is the combination tⱼ of the other columns that equals column j. Moving zⱼ onto
    column j gives the solutions x − Σ zⱼtⱼ, and the shortest is a ridge regression of x on t.
    """
    copies = {j: t for j, t in copies.items() if any(t)}
    if not copies:
        return x
    T, zero = list(copies.values()), 0 * x[0]
    used = [(i, [*row, zero]) for i, row in enumerate(zip(*T)) if any(row)]
    z = ridge([row for _, row in used], [x[i] for i, _ in used], [zero + 1] * len(used))[:-1]
    x = subtract(x, combine(z, T))
    for j, share in zip(copies, z):
        x[j] = share
    return x
