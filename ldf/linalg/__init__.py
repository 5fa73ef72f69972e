"""Linear algebra on plain lists, for floats and fractions alike.

No solve takes a square root, so fractions in give fractions out. No function changes its
arguments.
"""

from .ridge import Ridge
from .symmetric import Symmetric
from .vectors import (
    Matrix,
    Vector,
    add,
    add_combination,
    add_scaled,
    combine,
    dot,
    gram,
    matrix_sum,
    matvec,
    mean,
    norm,
    rounding,
    scale,
    scatter,
    softmax,
    subtract,
    times,
    transpose,
)

__all__ = [
    "Matrix",
    "Ridge",
    "Symmetric",
    "Vector",
    "add",
    "add_combination",
    "add_scaled",
    "combine",
    "dot",
    "gram",
    "matrix_sum",
    "matvec",
    "mean",
    "norm",
    "rounding",
    "scale",
    "scatter",
    "softmax",
    "subtract",
    "times",
    "transpose",
]
