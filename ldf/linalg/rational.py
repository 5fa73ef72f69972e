"""Exact arithmetic: decimals as fractions."""

from __future__ import annotations

from fractions import Fraction
from typing import cast


def exact(value: object) -> float:
    """The fraction that a number is written as. Like every number here, it is typed as a float.

    >>> exact(0.1), exact("1/3")
    (Fraction(1, 10), Fraction(1, 3))
    """
    written = value if isinstance(value, (int, Fraction)) else str(value)
    return cast(float, Fraction(written))


def like(example: float, value: float) -> float:
    """A constant as a float if the example is one, and else as the number that it is written as."""
    if isinstance(example, float):
        return float(value)
    return value if isinstance(value, int) else exact(value)
