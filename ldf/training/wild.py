"""Wild cells: numbers so far from the rest of their column that they must be slips or codes.

One 3900 among body temperatures would set the column's spread, and so drown the real differences.
Distances are from the column's median, and the greatest among the other cells is their *reach*.
A cell is wild if it lies beyond FAR times that reach. In a heavy tail far values are to be
expected, so there it must lie farther still.

>>> wild_values([36.4, 36.6, 36.9, 38.5, 38.8, 39.0, 39.2, 3900])
{3900}
>>> wild_values([1, 2, 2, 3, 5, 9, 20, 70, 400])
set()
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import repeat
from operator import sub

from ..inputs.schema import Column
from ..linalg import Matrix
from ..text.wording import counted, number

FAR = 8
ENOUGH = 20  # other values to judge by; with fewer, a cell must be farther in proportion
FEWEST = 4  # with fewer than this, nothing is wild
MAX_NAMED = 3


def wild_cells(
    rows: Matrix, labels: Sequence[int], inputs: Sequence[Column]
) -> list[tuple[int, int]]:
    """The row and the feature of each wild cell, in rows that were encoded from these inputs."""
    sources = [each for each in inputs for _ in each.categories or [""]]
    cells = []
    for j, (column, source) in enumerate(zip(zip(*rows), sources)):
        if source.categories or not _has_far_values(column):
            continue
        wild = wild_values([x for x in column if x != source.fill])  # a filled gap was not typed
        found = [i for i, x in enumerate(column) if x in wild] if wild else []
        if _are_few_in_each_class(found, labels):
            cells += [(i, j) for i in found]
    if not _are_few_in_each_class({i for i, _ in cells}, labels):
        return []
    return sorted(cells)


def wild_notes(cells: Sequence[tuple[str, str, float]]) -> list[str]:
    """Lines for the summary, from each cell's place, column and value."""
    notes = [
        f"left out {where}: its {name}, {number(value)}, is far from all the rest"
        for where, name, value in cells[:MAX_NAMED]
    ]
    if len(cells) > MAX_NAMED:
        notes.append(f"and the rows of {counted(len(cells) - MAX_NAMED, 'more such cell')}")
    notes.append('to learn from such rows too, give --wild keep, or wild="keep"')
    return notes


def wild_values(column: Sequence[float]) -> set[float]:
    """The wild values of a column. Many far values are a cluster, and are not wild."""
    n = len(column)
    most_cells = max(2, n // 20)
    most_values = 3 + n // 1000
    median = sorted(column)[n // 2] if column else 0
    distances = sorted(filter(None, map(abs, map(sub, column, repeat(median)))))
    cut = None
    for rest in reversed(range(max(FEWEST, len(distances) - most_cells), len(distances))):
        reach = distances[rest - 1]
        if distances[rest] > FAR * reach:
            tail = reach / distances[rest * 3 // 4]  # near 1 in a compact column
            doubt = max(1, ENOUGH / rest)
            if distances[rest] > max(FAR, 3 * tail) * doubt * reach:
                cut = reach
    if cut is None:
        return set()
    wild = {x for x in column if abs(x - median) > cut}
    return wild if len(wild) <= most_values else set()


def _has_far_values(column: Sequence[float]) -> bool:
    """A quick test, by the middle of a sample, that spares most columns from being sorted."""
    sample = sorted(column[:: 1 + len(column) // (32 + len(column) // 50)])
    ends = min(2 + len(sample) // 10, (len(sample) - 1) // 2)
    low = sample[ends]
    high = sample[-1 - ends]
    room = (FAR - 1) * (high - low) / 2  # high − low is at most twice the reach
    return max(column) > high + room or min(column) < low - room


def _are_few_in_each_class(rows: Collection[int], labels: Sequence[int]) -> bool:
    """Far values in a third of a class may be what marks that class."""
    lost = Counter(labels[i] for i in rows)
    return all(3 * count < labels.count(k) for k, count in lost.items())
