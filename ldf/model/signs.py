"""A few hyperplanes cut space into cells, and most cells belong wholly to one class.

Which classes score above 0 depends only on the signs of the g(x). Where just one does, it has the
top score, so the signs give the label and no score need be computed.
"""

from __future__ import annotations

from typing import Any, Callable

from ..linalg import Vector

MOST_FUNCTIONS = 6  # n of them have 2ⁿ patterns of signs


def sign_tree(scores_of: Callable[[Vector], Vector], n_functions: int, signs: Vector) -> Any:
    """Nested pairs (if g < 0, if g > 0), a level for each function that `signs` has yet to fix.

    A leaf is the index of the one class that claims the cell, or else None.

    >>> sign_tree(lambda values: values, 2, [])  # each of two classes scores its own function
    ((None, 1), (0, None))
    """
    if len(signs) < n_functions:
        return tuple(sign_tree(scores_of, n_functions, [*signs, sign]) for sign in (-1.0, 1.0))
    claimants = [k for k, score in enumerate(scores_of(signs)) if score > 0]
    return claimants[0] if len(claimants) == 1 else None
