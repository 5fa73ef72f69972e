"""What a model can only guess at: categories that training never saw, and columns with no values."""

from __future__ import annotations

import warnings
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from ..errors import UnfamiliarWarning
from ..inputs.schema import Column, Schema
from ..text.wording import counted, listed, number

EXAMPLES = 3


class Unfamiliar:
    """A count of them, over all the chunks of one table."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.n_rows = 0
        self.unseen = Counter[int]()  # rows, by the column's place among the schema's
        self.examples: dict[int, list[str]] = defaultdict(list)
        self.empty = set(range(len(schema.columns)))

    def add(self, rows: Sequence[Any]) -> Unfamiliar:
        """Count in some rows that the model has taken."""
        self.n_rows += len(rows)
        self._read(rows[:1], count=False)  # with only numbers, one complete row settles it
        if self.empty or self.schema.has_text:
            self._read(rows, count=True)
        return self

    def _read(self, rows: Sequence[Any], count: bool) -> None:
        for j, values in enumerate(self.schema.read(rows) if rows else []):
            column = self.schema.columns[j]
            if values.count(None) < len(values):
                self.empty.discard(j)
            if count and column.kind.text:
                self._count_unseen(j, column, values)

    def _count_unseen(self, j: int, column: Column, words: Sequence[str | None]) -> None:
        for word, n in Counter(words).items():
            if word is not None and column.lookup(word) < 0:
                self.unseen[j] += n
                if word not in self.examples[j] and len(self.examples[j]) <= EXAMPLES:
                    self.examples[j].append(word)

    def warn(self, stacklevel: int = 3) -> None:
        """Give a warning for each column that has any."""
        for j, (name, column) in enumerate(zip(self.schema.needed, self.schema.columns)):
            if self.unseen[j]:
                shown = [f"{word!r:.40}" for word in self.examples[j]]
                message = (
                    f"column {name!r}: an unseen category in {self.unseen[j]:,} of "
                    f"{counted(self.n_rows, 'row')} ({listed(shown, EXAMPLES)}), "
                    "counted as none of those in training"
                )
            elif j in self.empty and self.n_rows > 1:  # in a single row it is an ordinary gap
                fill = repr(column.fill) if column.kind.text else number(column.fill, 4)
                message = f"column {name!r}: empty in all {self.n_rows:,} rows, filled with {fill}"
            else:
                continue
            warnings.warn(message, UnfamiliarWarning, stacklevel=stacklevel)
