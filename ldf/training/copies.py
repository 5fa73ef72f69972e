"""Which equal rows are copies of one record, and which are equal only by chance.

Two passengers may have the same class, age group and sex, and so may the next: it is fair to
learn from one and test on another. Two flowers do not agree in thirty measurements.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from math import prod

from ..inputs.schema import Schema
from .preparation import Data

FEW = 10  # values, beyond which a column of numbers is a measurement
HANDFUL = 5  # different rows, up to which they can only be the levels of a design
LIKELY = 0.2  # rows like this one to be expected, from which being equal is no surprise


def copies(data: Data) -> list[list[int]]:
    """The positions of each row that was copied."""
    if len(set(map(tuple, data.rows))) == len(data.rows):
        return []
    positions = defaultdict(list)
    for i, row in enumerate(data.rows):
        positions[tuple(row)].append(i)
    if len(positions) <= HANDFUL:
        return []
    chances = _chances(list(positions), data.schema)
    class_sizes = Counter(data.labels)
    found = []
    for rows, chance in zip(positions.values(), chances):
        one_label = len({data.labels[i] for i in rows}) == 1
        whole_class = len(rows) == class_sizes[data.labels[rows[0]]]
        if len(rows) > 1 and one_label and not whole_class and chance < LIKELY:
            found.append(rows)
    return found


def _chances(distinct: list[tuple[float, ...]], schema: Schema) -> list[float]:
    """How often each of these rows would turn up if every column were shuffled."""
    n = len(distinct)
    shares = []
    start = 0
    for column in schema.columns:
        end = start + (len(column.categories) or 1)
        values: Sequence[Hashable] = [row[start:end] for row in distinct]
        counts = Counter(values)
        if not column.kind.text and len(counts) > FEW:  # a value that only one row has is its own
            counts.subtract(list(counts))
        shares.append([counts[value] / n for value in values])
        start = end
    return [n * prod(of_row) for of_row in zip(*shares)]
