"""The folds of every validation. They are stratified, and have no randomness.

A row that is held out must be new to the model, so the rows of one group share a fold, and so do
the copies of one row.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import count

from .copies import copies
from .preparation import Data

Fold = tuple[list[int], list[int]]  # the rows kept for training, and those held out


def folds_of(data: Data, k: int) -> list[Fold]:
    """Up to k folds, as indices into `data.rows`, which no feature map may have changed yet.

    Each row is held out once. A fold's training rows may lack a class, if it is all in one group.
    """
    return dealt(data.labels, bundles(data), k)


def bundles(data: Data) -> list[list[int]]:
    """The rows, in the smallest sets that part no group and no row from its copies."""
    leader = list(range(len(data.rows)))  # following these leads to the first row of a bundle

    def first(i: int) -> int:
        while leader[i] != i:
            leader[i] = leader[leader[i]]
            i = leader[i]
        return i

    for rows in [*_alike(data.groups), *copies(data)]:
        firsts = set(map(first, rows))
        earliest = min(firsts)
        for i in firsts:
            leader[i] = earliest
    return _alike(map(first, range(len(leader))))


def dealt(labels: Sequence[int], together: list[list[int]], k: int) -> list[Fold]:
    """Each bundle, from the largest down, goes to the fold that has least of its classes."""
    if len(together) == len(labels):
        return stratified(labels, k)
    sizes = Counter(labels)
    held = [Counter[int]() for _ in range(min(k, len(together)))]
    n_held = [0] * len(held)
    fold_of = [0] * len(labels)
    for rows in sorted(together, key=len, reverse=True):
        own = [labels[i] for i in rows]
        crowding = [sum(fold[label] / sizes[label] for label in own) for fold in held]
        _, _, chosen = min(zip(crowding, n_held, count()))
        n_held[chosen] += len(rows)
        for i in rows:
            held[chosen][labels[i]] += 1
            fold_of[i] = chosen
    return _folds(fold_of)


def stratified(labels: Sequence[Hashable], folds: int) -> list[Fold]:
    """For rows that each stand alone: within a class, the i-th goes to fold i mod K.

    >>> stratified("aaabb", 2)
    [([1, 4], [0, 2, 3]), ([0, 2, 3], [1, 4])]
    """
    counters: dict[Hashable, count[int]] = defaultdict(count)
    return _folds([next(counters[label]) % folds for label in labels])


def _folds(fold_of: list[int]) -> list[Fold]:
    return [
        ([i for i, f in enumerate(fold_of) if f != k], [i for i, f in enumerate(fold_of) if f == k])
        for k in sorted(set(fold_of))
    ]


def _alike(values: Iterable[Hashable]) -> list[list[int]]:
    """The positions of each different value."""
    positions = defaultdict(list)
    for i, value in enumerate(values):
        positions[value].append(i)
    return list(positions.values())
