"""The Hermite polynomials written out, for a sheet and for exported code."""

from __future__ import annotations

from ..linalg import Matrix, add_scaled, scale
from ..text.wording import Math, linear, power


def definitions(order: int) -> str:
    """H0 = 1, H1(x) = 2 x, and so on."""
    equations = ["H0 = 1"]
    for n, H in enumerate(_coefficients(order)[1:], start=1):
        terms = [(a, power("x", k) if k else "") for k, a in enumerate(H)]
        equations.append(f"H{n}(x) = {linear(reversed(terms))}")
    return Math(", ".join(equations))


def names(order: int, name: str, origin: float, factor: float) -> list[str]:
    """Each Hₙ of one standardised input, by name. H₀ is 1, and needs none."""
    z = linear([(factor, name), (-origin * factor, "")], digits=12)
    return ["", *(f"H{n}({z})" for n in range(1, order + 1))]


def formulas(order: int, name: str, origin: float, factor: float) -> list[str]:
    """The same, multiplied out."""
    z = f"(({name} - ({origin!r})) * {factor!r})"
    sums = []
    for H in _coefficients(order):
        terms = [f"{a} * {z}^{k}" for k, a in enumerate(H) if a]
        sums.append(f"({' + '.join(terms)})")
    return sums


def _coefficients(order: int) -> Matrix:
    """Those of each Hₙ, from the constant up."""
    H: Matrix = [[1], [0, 2]]
    for n in range(1, order):
        H.append(add_scaled(scale(2, [0, *H[n]]), -2 * n, [*H[n - 1], 0, 0]))
    return H
