"""A kernel model's last feature map: x ↦ K(x, p) for each support vector p.

Every function's weights are over these features, so a support vector that several functions share
is stored once and compared with x once.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import Callable

from ..errors import InputError
from ..features.polynomial import Polynomial
from ..frozen import freeze_fields
from ..linalg import Matrix, Vector, dot, times
from ..linalg.moments import Scaler
from ..linalg.rational import like
from ..plugins.parts import Part
from ..protocols import Kernel, Landmarks
from ..text.language import Sentence
from ..text.wording import number, power

MAX_EXPANDED = 40  # terms
NOTICE = "This file holds rows of the training data, as support vectors or centres."


@dataclass(frozen=True)
class Expansion:
    """The kernel sees z = (x − origin)·factors, as it did in training."""

    kernel: Part[Kernel]
    origin: Vector
    factors: Vector
    points: Matrix  # the support vectors, in the user's units
    rows: list[int]  # where each was among the training rows

    def __call__(self, x: Vector) -> Vector:
        return self._compare(self._scaler(x))

    def fit(self, rows: Matrix, sample_weights: Vector, standardize: bool) -> Expansion:
        return self

    def names(self, inputs: Sequence[str]) -> list[str]:
        return [f"K(x, p{row + 1})" for row in self.rows]

    def landmarks(self) -> Landmarks:
        formula = self.kernel.traits.formula
        if not formula:
            raise InputError(f"cannot export {self.kernel}: it has no formula method")
        return Landmarks(self.origin, self.factors, self._scaled, formula())

    def kernel_in_words(self) -> str:
        """The kernel's equation, if it gives one."""
        formula = self.kernel.traits.formula
        if not formula:
            return Sentence("K is {kernel}", kernel=self.kernel.spec)
        import re

        written = re.sub(r"\d+\.\d+(e[-+]\d+)?", lambda found: number(float(found[0])), formula())
        written = (
            written.replace("product", "x·z").replace("distance", "|x − z|").replace(" * ", " ")
        )
        written = re.sub(r"\^(\d+)(?![\d.])", lambda found: power("", int(found[1])), written)
        return f"K(x, z) = {written}"

    def multiplied_out(
        self, weights: Matrix, inputs: Sequence[str]
    ) -> tuple[Matrix, list[str]] | None:
        """The functions as polynomials, with their terms' names, if they are that and are short."""
        if not self.kernel.traits.as_power:
            return None
        constant, degree = self.kernel.traits.as_power()
        columns = range(len(inputs))
        if comb(len(inputs) + degree, degree) > MAX_EXPANDED:
            return None
        # z·p = (x − origin)·v, so each kernel is a power of a linear function of x − origin.
        V = [times(z, self.factors) for z in self._scaled]
        constant = like(V[0][0], constant)
        monomials = [
            m for r in range(1, degree + 1) for m in combinations_with_replacement(columns, r)
        ]
        table = []
        for monomial in [*monomials, ()]:
            ways = factorial(len(monomial)) // prod(map(factorial, Counter(monomial).values()))
            size = comb(degree, len(monomial)) * ways * constant ** (degree - len(monomial))
            table.append([size * prod(v[j] for j in monomial) for v in V])
        W = [[dot(w[:-1], column) for column in table] for w in weights]
        for w, before in zip(W, weights):
            w[-1] += before[-1]
        if degree == 1:
            return [[*w[:-1], w[-1] - dot(w[:-1], self.origin)] for w in W], list(inputs)
        return W, Polynomial(degree, inputs_=list(columns), centres_=self.origin).names(inputs)

    @cached_property
    def _scaler(self) -> Scaler:
        return Scaler(self.origin, self.factors)

    @cached_property
    def _scaled(self) -> Matrix:
        return [self._scaler(p) for p in self.points]

    @cached_property
    def _compare(self) -> Callable[[Vector], Vector]:
        return compare_with(self.kernel, self._scaled)

    def __reduce__(self) -> tuple[object, ...]:
        return Expansion, (self.kernel, self.origin, self.factors, self.points, self.rows)

    def __post_init__(self) -> None:
        freeze_fields(self)


def compare_with(kernel: Part[Kernel], points: Matrix) -> Callable[[Vector], Vector]:
    """x ↦ K(x, p) for each of the points."""
    if kernel.traits.against:
        return kernel.traits.against(points)
    K = kernel.it
    return lambda x: [K(x, p) for p in points]
