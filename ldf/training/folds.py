"""Stratified folds, with no randomness: within each class, the k-th row goes to fold k mod K."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import count

Fold = tuple[list[int], list[int]]  # the rows kept for training, and those held out


def stratified(labels: Sequence[Hashable], folds: int) -> list[Fold]:
    """The training rows and held-out rows of each fold that holds any out.

    >>> stratified("aaabb", 2)
    [([1, 4], [0, 2, 3]), ([0, 2, 3], [1, 4])]
    """
    counters: dict[Hashable, count[int]] = defaultdict(count)
    fold_of = [next(counters[label]) % folds for label in labels]
    return [
        ([i for i, f in enumerate(fold_of) if f != k], [i for i, f in enumerate(fold_of) if f == k])
        for k in sorted(set(fold_of))
    ]
