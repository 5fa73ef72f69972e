"""From rows of cells to rows of numbers: text is one-hot encoded and missing cells are filled."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from math import isfinite
from operator import attrgetter
from typing import Any, Callable, NamedTuple

from ..errors import InputError
from ..linalg import Matrix, Vector, dot
from ..text.wording import counted, default_names, listed, number
from .cells import loosely, numbers, same_name, slips, word
from .rows import Header, Row, all_numbers, place

BLANK = "(blank)"
MAX_CATEGORIES = 100  # a column's commonest get a feature each; the rest count as unseen


class Column(NamedTuple):
    """How one input becomes features."""

    position: int
    fill: Any = None  # what stands in for a missing cell; None if none may be missing
    categories: Sequence[str] = ()  # empty for a numeric column
    slips: Mapping[str, str] = {}  # other spellings of the categories, seen in training


class Encoder(NamedTuple):
    """The inputs that a model takes, and what was learnt about them from the training rows."""

    header: Header
    columns: list[Column]

    @staticmethod
    def plain(width: int) -> Encoder:
        """For rows of numbers with no names."""
        return Encoder(Header(default_names(width)), list(map(Column, range(width))))

    @staticmethod
    def fit(rows: list[Any], weights: Vector, convert: Callable[[Any], float] = float) -> Encoder:
        """Learn each column's categories and fill: its commonest word or its mean."""
        if type(rows[0]) is not Row or len(rows[0].header.names) != len(rows[0]):
            return Encoder.plain(len(rows[0]))
        header = rows[0].header
        left_out, notes, columns = dict(header.left_out), list(header.notes), []
        for j, (name, values) in enumerate(zip(header.names, zip(*rows))):
            if name in left_out:
                continue
            present, c = values, weights
            if None in values:
                present = tuple(v for v in values if v is not None)
                c = [weight for v, weight in zip(values, weights) if v is not None]
            if not present:
                left_out[name] = "empty"
                continue
            if all(isinstance(v, str) for v in present):
                sparse = 2 * len(present) < len(values)  # then a gap is the usual thing
                words = [BLANK if v is None else v for v in values] if sparse else present
                column = _fit_words(j, name, words, weights if sparse else c, notes)
            else:
                if convert is not float or not all_numbers([present]):
                    kept = [row for row in rows if row[j] is not None]
                    present = tuple(_numbers(present, name, convert, kept))
                column = Column(j, dot(present, c) / sum(c))
            if gaps := len(values) - len(present):
                fill = repr(column.fill) if column.categories else number(column.fill, 4)
                notes.append(f"filled {name}: {counted(gaps, 'missing cell')} with {fill}")
            columns.append(column)
        notes += [f"left out {name}: {reason}" for name, reason in left_out.items()]
        if not columns:
            raise InputError("no column is left to learn from: " + "; ".join(notes))
        return Encoder(header._replace(left_out=left_out, notes=notes), columns)

    @property
    def changes_nothing(self) -> bool:
        """Whether a complete row of numbers goes through as it is."""
        every = len(self.columns) == len(self.header.names)
        return every and not any(map(attrgetter("categories"), self.columns))

    @property
    def needed(self) -> list[str]:
        """The names of the inputs that are used."""
        return [self.header.names[column.position] for column in self.columns]

    def names(self) -> list[str]:
        """The name of each number that comes out."""
        names = []
        for j, _, categories, _ in self.columns:
            name = self.header.names[j]
            names += [f"[{name}={each}]" for each in categories] or [name]
        return names

    def __call__(
        self, rows: list[Any], convert: Callable[[Any], float] = float, start: int = 0
    ) -> Matrix:
        """The rows as numbers. `start` is the first one's index, for error messages."""
        if not rows:
            return []
        header = getattr(rows[0], "header", None)
        own = self.header.names
        lined_up = len(rows[0]) == len(own) and (not header or header.names == own)
        if lined_up and self.changes_nothing and all_numbers(rows):
            return rows if convert is float else [list(map(convert, row)) for row in rows]
        found = self.positions(header, len(rows[0]))
        features: list[Sequence[float]] = []
        for column, j in zip(self.columns, found):
            values = [row[j] for row in rows]
            if header and not column.categories and str in set(map(type, values)):
                values = numbers(
                    ["" if v is None else str(v) for v in values], self.header.decimal or "."
                )
            values = [column.fill if v is None else v for v in values]
            if column.categories:
                features += _one_hot(values, column, convert)
            elif convert is float and all_numbers([values]):
                features.append(values)
            else:
                name = self.header.names[column.position]
                features.append(_numbers(values, name, convert, rows, start))
        return list(map(list, zip(*features)))

    def positions(self, given: Header | None, width: int) -> list[int]:
        """Where each needed input is in rows like these: by name if both sides have names."""
        own, needed = self.header, self.needed
        if (
            given
            and len(given.names) == width
            and given.named
            and (own.named or set(needed) <= set(given.names))
        ):
            return _by_name(needed, given.names)
        layouts: list[Sequence[str]] = [own.names]
        if given:  # a file without a header may be laid out as the training file was
            layouts += [
                own.file_columns or [*own.names, ""],
                [n for n in own.file_columns if n != own.label],
                needed,
            ]
        for layout in layouts:
            if layout and len(layout) == width:
                return _by_name(needed, layout)
        raise InputError(
            f"the model takes {counted(len(own.names), 'feature')} ({listed(own.names)}), "
            f"but these rows have {width}"
        )


def _by_name(needed: Sequence[str], names: Sequence[str]) -> list[int]:
    where = {name: j for j, name in enumerate(names)}
    for name in needed:
        if name not in where:
            alike = [j for j, n in enumerate(names) if n not in needed and same_name(n, name)]
            if len(alike) != 1:
                raise InputError(f"the column {name!r} is missing; there are {listed(names, 20)}")
            where[name] = alike[0]
    return [where[name] for name in needed]


def _fit_words(j: int, name: str, words: Sequence[str], c: Vector, notes: list[str]) -> Column:
    usual, totals = slips(words), Counter[str]()
    for text, weight in zip(words, c):
        totals[usual.get(text, text)] += weight  # type: ignore[assignment]
    ranked = sorted(totals, key=lambda text: (-totals[text], text))
    kept = sorted(ranked[:MAX_CATEGORIES])
    rare = f", the commonest of {len(ranked):,}" if len(kept) < len(ranked) else ""
    notes.append(f"encoded {name}: one-hot, {counted(len(kept), 'category', 'categories')}{rare}")
    notes += [f"read {slip!r} as {text!r} in {name}" for slip, text in usual.items()]
    return Column(j, ranked[0], kept, usual)


def _one_hot(values: list[Any], column: Column, convert: Callable[[Any], float]) -> Matrix:
    """A column of zeros and ones for each category. An unseen category has only zeros."""
    index = {text: k for k, text in enumerate(column.categories)}
    if unseen := set(values) - set(index):
        alike = {loosely(text): k for text, k in index.items()}
        for value in unseen:
            text = word(value) or column.fill
            index[value] = index.get(text, alike.get(loosely(text), -1))
    codes, (no, yes) = [index[value] for value in values], (convert(0), convert(1))
    return [[yes if code == k else no for code in codes] for k in range(len(column.categories))]


def _numbers(
    cells: Sequence[Any],
    name: str,
    convert: Callable[[Any], float],
    rows: list[Any],
    start: int = 0,
) -> Vector:
    """A column converted cell by cell, or an error that names the first cell that cannot be."""
    for i, cell in enumerate(cells):
        if problem := _fault(cell):
            raise InputError(f"{place(rows, i, start)}, column {name!r}: the value {problem}")
    return [convert(cell.item() if hasattr(cell, "item") else cell) for cell in cells]


def _fault(cell: Any) -> str:
    try:
        if isfinite(cell) and abs(float(cell)) < 1e300:
            return ""
        return "is NaN" if cell != cell else f"is {cell}: infinite, or too large"
    except (TypeError, ValueError):
        return "is missing" if cell is None else f"is {cell!r:.40}, which is not a number"
    except OverflowError:
        return "is too large"
