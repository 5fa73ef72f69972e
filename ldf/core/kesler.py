"""Kesler's construction: any two-class solver can train a linear machine.

Lay the c weight vectors end to end. For a sample y of class k and a rival j, let z hold y in
block k, −y in block j and zeros elsewhere. Then gₖ(y) > gⱼ(y) says just that W·z > 0.

>>> vectors([[2, 1]], [0], 3)
[[2, 1, -2, -1, 0, 0], [2, 1, 0, 0, -2, -1]]
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from ..errors import InputError, InseparableError
from ..linalg import Matrix, scale
from ..protocols import JointProblem, Problem, Solver, Step

MAX_CELLS = 2_000_000


def vectors(samples: Matrix, labels: list[int], n_classes: int) -> Matrix:
    """Each sample's z against each of its rivals, in order."""
    zeros, Z = scale(0, samples[0]), []
    for y, k in zip(samples, labels):
        for j in range(n_classes):
            if j != k:
                blocks = [zeros] * n_classes
                blocks[k], blocks[j] = y, scale(-1, y)
                Z.append(list(chain.from_iterable(blocks)))
    return Z


def cells(n_samples: int, width: int, n_classes: int) -> int:
    """How many numbers the construction takes, for augmented samples of this width."""
    return 2 * n_samples * (n_classes - 1) * n_classes * width


def check_size(n_samples: int, width: int, n_classes: int) -> None:
    """Refuse a construction that is too large."""
    if (size := cells(n_samples, width, n_classes)) > MAX_CELLS:
        raise InputError(
            f"with this solver the linear machine needs Kesler's construction, which would take "
            f"{size:,} numbers (the limit is {MAX_CELLS:,}); use one-vs-one, or a solver with a "
            "joint form: perceptron, least-squares, fisher, logistic or squared-hinge"
        )


class Kesler:
    """A two-class solver, made to solve a JointProblem."""

    def __init__(self, inner: Solver) -> None:
        self.inner, self.finite = inner, getattr(inner, "finite", False)

    def solve_joint(self, problem: JointProblem) -> Iterator[Step]:
        n_classes, width, one = len(problem.initial), len(problem.samples[0]), problem.number(1)
        check_size(len(problem.samples), width, n_classes)
        # Solvers expect two classes, so z is a positive sample and −z a negative one, each at
        # half weight. By symmetry the outer bias is not needed, and is dropped.
        Z, copies = vectors(problem.samples, problem.labels, n_classes), 2 * (n_classes - 1)
        outer = Problem(
            [[*z, side] for z in Z for side in (one, -one)],
            [c / 2 for c in problem.sample_weights for _ in range(copies)],
            [one] * (2 * len(Z)),
            [*chain.from_iterable(problem.initial), 0 * one],
            problem.number,
            problem.earlier_updates,
        )
        try:
            for step in self.inner.solve(outer):
                W = [step.w[start : start + width] for start in range(0, len(step.w) - 1, width)]
                rows = tuple({i // copies: None for i in step.rows})
                yield Step(W, step.epoch, rows, None, step.inseparable)
        except InseparableError:  # its proof is about the z, which the reader has not seen
            raise InseparableError("0 is in the convex hull of Kesler's vectors") from None
