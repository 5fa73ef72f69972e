"""Linear algebra on plain lists, for floats and fractions alike.

No function changes its arguments. Solving systems of equations is left to optimize/.
"""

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
