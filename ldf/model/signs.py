"""A few hyperplanes cut space into cells, and most cells belong wholly to one class.

Which classes score above 0 depends only on the signs of the g(x). Where just one does, it has the
top score, so the signs give the label and no score need be computed.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any, Callable

from ..linalg import Vector

MOST_FUNCTIONS = 6  # n of them have 2ⁿ patterns of signs


def sign_tree(
    scores_of: Callable[[Vector], Vector], classes: Sequence[Hashable], n_functions: int
) -> Any:
    """Nested pairs (if g < 0, if g > 0), a level for each function.

    A leaf is the one class that claims the cell, or else None.

    >>> sign_tree(lambda values: values, "ab", 2)  # each of two classes scores its own function
    ((None, 'b'), ('a', None))
    """

    def below(signs: Vector) -> object:
        if len(signs) < n_functions:
            return below([*signs, -1.0]), below([*signs, 1.0])
        claimants = [label for label, score in zip(classes, scores_of(signs)) if score > 0]
        return claimants[0] if len(claimants) == 1 else None

    return below([])
