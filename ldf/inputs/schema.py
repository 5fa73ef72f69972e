"""The schema: all that training learnt about the inputs. It turns any rows into numbers.

Text is one-hot encoded, and gaps are filled.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from math import isfinite
from typing import Any, NamedTuple

from ..errors import InputError
from ..frozen import Frozen
from ..linalg import Matrix, Vector, dot
from ..protocols import Convert
from ..text.wording import counted, default_names, listed, number
from .cells import loosely
from .kinds import Kind, Place, mark_of, marks_shown, read_numbers, read_words
from .rows import Header, Row, all_numbers, other_numbering, place, positions

BLANK = "(blank)"
MAX_CATEGORIES = 100  # a column's commonest get a feature each; the rest count as unseen


class Column(NamedTuple):
    """How one input becomes features."""

    position: int
    kind: Kind = Kind()
    fill: Any = None  # what stands in for a gap; None if there may be none
    categories: Sequence[str] = ()

    def lookup(self, text: str | None) -> int:
        """A word's position among the categories, or −1 if it is unseen."""
        text = self.fill if text is None else text
        if text in self.categories:
            return self.categories.index(text)
        alike = [loosely(each, self.kind.folds) for each in self.categories]
        key = loosely(text, self.kind.folds)
        return alike.index(key) if key in alike else -1


class Schema:
    """The inputs that a model takes. Nothing in the rows that it is applied to can change it."""

    def __init__(self, header: Header, columns: Sequence[Column]) -> None:
        self.header = header
        self.columns = columns

    @staticmethod
    def plain(width: int) -> Schema:
        """For rows of numbers with no names."""
        return Schema(Header(Frozen(default_names(width))), Frozen(map(Column, range(width))))

    @staticmethod
    def fit(rows: Sequence[Row], weights: Vector, convert: Convert = float) -> Schema:
        """Learn each column's categories and fill from rows whose kinds are decided."""
        if type(rows[0]) is not Row or len(rows[0].header.kinds) != len(rows[0]):
            return Schema.plain(len(rows[0]))
        header = rows[0].header
        left_out = dict(header.left_out)
        notes = list(header.notes)
        columns = []
        for j, (name, kind, cells) in enumerate(zip(header.names, header.kinds, zip(*rows))):
            if name in left_out:
                continue
            values: Sequence[Any] = cells
            if kind.text or not _is_read(cells, Column(j), convert):
                values = _read(
                    cells, kind, kind.decimal or header.decimal, _place(rows, name), convert
                )
            present, c = values, weights
            if gaps := values.count(None):
                present = [value for value in values if value is not None]
                c = [weight for value, weight in zip(values, weights) if value is not None]
            if not present:
                left_out[name] = "empty"
                continue
            if not kind.text:
                column = Column(j, kind, dot(present, c) / sum(c))
            elif 2 * gaps > len(values):  # then a gap is the usual thing, and a category
                column = _fit_words(j, name, kind, [v or BLANK for v in values], weights, notes)
            else:
                column = _fit_words(j, name, kind, present, c, notes)
            if gaps:
                fill = repr(column.fill) if kind.text else number(column.fill, 4)
                notes.append(f"filled {name}: {counted(gaps, 'missing cell')} with {fill}")
            columns.append(column)
        notes += [f"left out {name}: {reason}" for name, reason in left_out.items()]
        if not columns:
            raise InputError("no column is left to learn from: " + "; ".join(notes))
        header = header._replace(
            names=Frozen(header.names), kinds=(), left_out=left_out, notes=Frozen(notes)
        )
        return Schema(header, Frozen(columns))

    @cached_property
    def changes_nothing(self) -> bool:
        """Whether a complete row of numbers goes through as it is."""
        plain = not any(column.kind.text or column.kind.missing for column in self.columns)
        return plain and len(self.columns) == len(self.header.names)

    @cached_property
    def needed(self) -> list[str]:
        """The names of the inputs that are used."""
        return Frozen(self.header.names[column.position] for column in self.columns)

    def names(self) -> list[str]:
        """The name of each number that comes out."""
        names = []
        for name, column in zip(self.needed, self.columns):
            names += [f"[{name}={each}]" for each in column.categories] or [name]
        return names

    def __call__(self, rows: Sequence[Any], convert: Convert = float, start: int = 0) -> Matrix:
        """The rows as numbers. `start` is the first one's index, for error messages."""
        if not rows:
            return []
        own = self.header.names
        lined_up = len(rows[0]) == len(own) and (
            type(rows[0]) is not Row or rows[0].header.names == own
        )
        if lined_up and self.changes_nothing and all_numbers(rows):
            return list(rows) if convert is float else [list(map(convert, row)) for row in rows]
        features: list[Sequence[float]] = []
        no, yes = convert(0), convert(1)
        for name, column, values in zip(self.needed, self.columns, self.read(rows, convert, start)):
            if column.kind.text:
                index = {text: column.lookup(text) for text in set(values)}
                codes = list(map(index.get, values))
                for k in range(len(column.categories)):
                    features.append([yes if code == k else no for code in codes])
            elif None not in values:
                features.append(values)
            elif column.fill is None:
                where = _place(rows, name, start)(values.index(None))
                raise InputError(f"{where}: the value is missing or NaN")
            else:
                features.append([column.fill if value is None else value for value in values])
        return list(map(list, zip(*features)))

    def read(
        self, rows: Sequence[Any], convert: Convert = float, start: int = 0
    ) -> list[list[Any]]:
        """Each needed column of some rows as numbers or as words, with None for each gap."""
        given = rows[0].header if type(rows[0]) is Row else None
        everything = list(zip(*rows))
        found = self.positions(given, len(everything))
        kinds = given.kinds if given and len(given.kinds) == len(everything) else ()
        read: list[Any] = [everything[j] for j in found]
        unread = [
            k for k, column in enumerate(self.columns) if not _is_read(read[k], column, convert)
        ]
        shown = marks_shown(read[k] for k in unread if not self.columns[k].kind.text)
        for k in unread:
            name = self.needed[k]
            _, kind, fill, categories = self.columns[k]
            told = kinds[found[k]] if kinds else Kind()
            if None in read[k] and (lost := set(told.gaps) & set(categories)):
                raise InputError(
                    f"column {name!r}: {min(lost)!r} was read as a gap, but it is one of the "
                    "model's categories; read this table with a missing= that leaves it out"
                )
            # A column that showed a mark keeps it. If these rows show the other, 1,234 is in doubt.
            mark: str | None = told.decimal or mark_of(
                shown | set(kind.decimal), self.header.decimal
            )
            if not given and fill is None:  # a model of plain numbers wants plain numbers
                mark = None
            read[k] = _read(read[k], kind, mark, _place(rows, name, start), convert)
        return read

    def positions(self, given: Header | None, width: int) -> list[int]:
        """Where each needed input is in rows like these: by name if both sides have names."""
        own = self.header
        if width == len(own.names) and (not given or given.names == own.names):
            return [column.position for column in self.columns]
        layouts: list[Sequence[str]] = [own.names]
        if given and len(given.names) == width:
            keyed = given.named or given.names != default_names(width)  # not just 0, 1, 2, ...
            known = set(self.needed) <= {*given.names, *map(other_numbering, given.names)}
            if (own.named and given.named) or (known and (keyed or own.named)):
                return positions(self.needed, given.names)
            # A file without a header may be laid out as the training file was.
            without_label = [name for name in own.file_columns if name != own.label]
            layouts += [own.file_columns or [*own.names, ""], without_label, self.needed]
        for layout in layouts:
            if len(layout) == width > 0:
                return positions(self.needed, layout)
        raise InputError(
            f"the model takes {counted(len(own.names), 'feature')} ({listed(own.names)}), "
            f"but these rows have {width}"
        )


def _fit_words(
    j: int, name: str, kind: Kind, words: Sequence[str], c: Vector, notes: list[str]
) -> Column:
    totals: dict[str, float] = defaultdict(int)
    for text, weight in zip(words, c):
        totals[kind.slips.get(text, text)] += weight
    ranked = sorted(totals, key=lambda text: (-totals[text], text))
    kept = Frozen(sorted(ranked[:MAX_CATEGORIES]))
    rare = f", the commonest of {len(ranked):,}" if len(kept) < len(ranked) else ""
    notes.append(f"encoded {name}: one-hot, {counted(len(kept), 'category', 'categories')}{rare}")
    notes += [f"read {slip!r} as {text!r} in {name}" for slip, text in kind.slips.items()]
    return Column(j, kind, ranked[0], kept)


def _place(rows: Sequence[object], name: str, start: int = 0) -> Place:
    return lambda i: f"{place(rows, i, start)}, column {name!r}"


def _is_read(cells: Sequence[object], column: Column, convert: Convert) -> bool:
    """Whether the cells are known categories or plain numbers already."""
    if column.kind.text:
        return cells[0] in column.categories and set(cells).issubset(column.categories)
    return convert is float and not column.kind.missing and all_numbers([cells])


def _read(
    cells: Sequence[Any], kind: Kind, mark: str | None, where: Place, convert: Convert
) -> list[Any]:
    """One column. With no mark, text is not read as numbers."""
    if kind.text:
        return read_words(cells, kind)
    types = set(map(type, cells))
    if mark is not None and (str in types or kind.missing):
        cells = read_numbers(cells, kind, mark, where, convert)
        types = set(map(type, cells))
    if (
        convert is float
        and types <= {float, int, type(None)}
        and all_numbers([filter(None, cells)])
    ):
        return list(cells)
    return [_checked(cell, convert, where, i) for i, cell in enumerate(cells)]


def _checked(cell: Any, convert: Convert, where: Place, i: int) -> float | None:
    """A finite number, or None for a gap."""
    try:
        if cell is None or type(cell).__name__ == "NAType" or cell != cell:
            return None
        if isfinite(cell) and abs(float(cell)) < 1e300:
            return convert(cell.item() if hasattr(cell, "item") else cell)
        problem = f"is {cell}: infinite, or too large"
    except (TypeError, ValueError):
        problem = f"is {cell!r:.40}, which is not a number"
    except OverflowError:
        problem = "is too large"
    raise InputError(f"{where(i)}: the value {problem}")
