"""The dual problem: w = Σ αᵢ yᵢ is never formed, and a kernel stands in for each dot product.

With sᵢ = ±1 for the class of xᵢ, the function is g(x) = Σ αᵢ sᵢ K(xᵢ, x) + w₀. A solver's weights
are then (α₁, …, αₙ, w₀).
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import NamedTuple, Protocol

from .linalg import Matrix, Vector, add, combine, dot, times
from .protocols import Convert, Solver, Step, Watcher

_AT_ONCE = 64  # rows of the Gram matrix


class Gram(Protocol):
    """The matrix of K(xᵢ, xⱼ). A row is computed when it is asked for."""

    def __getitem__(self, i: int, /) -> Sequence[float]: ...


class DualProblem(NamedTuple):
    """Two classes, known only through a kernel."""

    samples: Matrix  # the plain points x, neither augmented nor negated
    signs: Vector  # s
    gram: Gram
    sample_weights: Vector
    margins: Vector
    initial: Vector  # (α₁, …, αₙ, w₀), all 0
    number: Convert = float
    earlier_updates: int = 0
    tolerance: float = 0  # how far a lead may be from its optimum; 0 leaves it to the solver
    watcher: Watcher = Watcher()
    diagonal: Sequence[float] = ()  # K(xᵢ, xᵢ), if it is known without computing every row

    def in_turn(self) -> Iterable[tuple[int, Vector]]:
        return self.watcher.in_turn(self.samples)

    def products(self, i: int, bias: bool = True) -> Vector:
        """yᵢ·yⱼ for each j, which is sᵢ sⱼ (K(xᵢ, xⱼ) + 1). The 1 is the bias's entry."""
        one = 1 if bias else 0
        si = self.signs[i]
        return [si * sj * (k + one) for sj, k in zip(self.signs, self.gram[i])]

    def leads(self, w: Vector, rows: Sequence[int] | None = None) -> Vector:
        """s·g(x) for each sample, or for some. It is above 0 where w is right."""
        coefficients = times(w, self.signs)
        if rows is not None:
            return [self.signs[i] * (dot(coefficients, self.gram[i]) + w[-1]) for i in rows]
        g = [w[-1]] * len(self.signs)
        support = list(compress(range(len(g)), coefficients))
        for start in range(0, len(support), _AT_ONCE):
            some = support[start : start + _AT_ONCE]
            g = add(g, combine([coefficients[i] for i in some], [self.gram[i] for i in some]))
        return times(self.signs, g)

    def functions(self, w: Vector) -> Matrix:
        return [w]

    def from_functions(self, W: Matrix) -> Vector:
        return W[0]


class DualSolver(Solver, Protocol):
    """A solver that can work with a kernel."""

    def solve_dual(self, problem: DualProblem) -> Iterator[Step]:
        """As `solve`, with (α₁, …, αₙ, w₀) for w."""
