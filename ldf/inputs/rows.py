"""Rows, labels and weights from whatever the user has, without importing NumPy or pandas."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Set
from math import isfinite
from typing import Any, NamedTuple

from ..errors import InputError
from ..linalg import Vector
from ..text.wording import default_names
from .cells import same_name


class Header(NamedTuple):
    """What is known about a table's columns."""

    names: list[str]  # one for each cell of a row
    named: bool = False  # False if the names are only x1, x2, ...
    left_out: Mapping[str, str] = {}  # columns that are not features, each with the reason
    file_columns: Sequence[str] = ()  # all the file's columns in order, the label included
    label: str = ""
    decimal: str = ""  # the file's decimal mark, if it showed one
    notes: Sequence[str] = ()  # what reading the file skipped or merged


class Row(list[Any]):
    """A list that knows its table's `header` and its `line`, so that any subset of rows does."""

    __slots__ = ("header", "line")
    header: Header
    line: int | None


PLAIN_ROWS = {list, tuple, Row}


def make_rows(
    cells: Iterable[Iterable[Any]], header: Header, lines: Iterable[int | None]
) -> list[Any]:
    """Rows of a table."""
    rows = list(map(Row, cells))
    for row, line in zip(rows, lines):
        row.header, row.line = header, line
    return rows


def place(rows: Sequence[Any], i: int, start: int = 0) -> str:
    """Where a row is, for a message: its line in the file, or its index counted from `start`."""
    line = getattr(rows[i], "line", None)
    return f"line {line}" if line else f"row {start + i}"


def as_list(values: Any, what: str) -> list[Any]:
    """A list of Python values from any ordered collection."""
    if type(values) is list:
        return values
    if hasattr(values, "tolist"):
        values = values.tolist()
    if isinstance(values, (str, bytes, Mapping, Set)) or not isinstance(values, Iterable):
        raise InputError(f"{what} must be a list, a tuple or an array; got {values!r:.60}")
    return list(values)


def is_frame(X: Any) -> bool:
    """Whether X looks like a DataFrame."""
    return hasattr(X, "columns") and hasattr(X, "dtypes")


def frame_columns(frame: Any) -> tuple[Header, list[list[Any]]]:
    """A DataFrame's header and columns, with None for every kind of missing value."""
    keys = list(frame.columns)
    named = keys != list(range(len(keys)))
    names = check_names([str(key) for key in keys]) if named else default_names(len(keys))
    columns = [[None if _is_gap(v) else v for v in frame[key].to_list()] for key in keys]
    return Header(names, named), columns


def check_names(names: list[str]) -> list[str]:
    """Require that no two columns share a name."""
    if len(set(names)) < len(names):
        twice = next(name for j, name in enumerate(names) if name in names[:j])
        raise InputError(f"two columns are both named {twice!r}; rename one")
    return names


def as_rows(X: Any) -> list[Any]:
    """X as a list of rows of equal length. The cells are not yet checked."""
    if is_frame(X):
        header, columns = frame_columns(X)
        return make_rows(zip(*columns), header, [None] * len(X))
    if hasattr(X, "toarray"):
        raise InputError("X is sparse, and ldf takes dense rows; pass X.toarray()")
    rows = as_list(X, "X")
    if not set(map(type, rows)) <= PLAIN_ROWS:
        rows = [_as_row(row, i) for i, row in enumerate(rows)]
    if rows and type(first := rows[0]) is Row and first.header.named:
        rows = [_like(first.header, row) if type(row) is Row else row for row in rows]
    if len(set(map(len, rows))) > 1:
        i = next(i for i, row in enumerate(rows) if len(row) != len(rows[0]))
        raise InputError(
            f"the rows are ragged: {place(rows, i)} has {len(rows[i])} values, "
            f"but {place(rows, 0)} has {len(rows[0])}"
        )
    return rows


def _like(header: Header, row: Row) -> Any:
    """A row under the first row's names. A dict may lack a key, but not a file a column."""
    if row.header is header or row.header.names == header.names or not row.header.named:
        return row
    cells = dict(zip(row.header.names, row))
    keys = [
        n if n in cells else next((k for k in cells if same_name(k, n)), n) for n in header.names
    ]
    if row.line and (lacking := [key for key in keys if key not in cells]):
        raise InputError(f"line {row.line} is from a table that has no column {lacking[0]!r}")
    return make_rows([map(cells.get, keys)], header, [row.line])[0]


def _as_row(row: Any, i: int) -> Any:
    if hasattr(row, "keys") and all(isinstance(key, str) for key in list(row.keys())):
        keys = list(row.keys())
        cells = [None if _is_gap(row[key]) else row[key] for key in keys]
        return make_rows([cells], Header(keys, named=True), [None])[0]
    return row if type(row) in PLAIN_ROWS else as_list(row, f"each row of X (here row {i})")


def all_numbers(rows: Sequence[Any]) -> bool:
    """Whether every cell is a finite Python number: one quick sum tells."""
    try:
        total = sum(map(sum, rows), 0.0)
    except (TypeError, OverflowError):
        return False
    return type(total) is float and isfinite(total)


def as_labels(y: Any, n: int) -> list[Any]:
    """One hashable label for each of n rows."""
    if is_frame(y) and len(y.columns) == 1:
        y = y[y.columns[0]]
    labels = as_list(y, "y")
    if len(labels) != n:
        raise InputError(f"X has {n:,} rows but y has {len(labels):,} labels; they must be equal")
    try:
        distinct = dict.fromkeys(labels)
    except TypeError as error:
        raise InputError(f"y must hold one hashable label for each row ({error})") from None
    for label in distinct:
        if _is_gap(label) or (label is None and hasattr(y, "isna")):
            i = next(i for i, each in enumerate(labels) if each is label)
            raise InputError(f"the label of row {i} is missing (NaN or NA)")
    if any(hasattr(label, "item") for label in distinct):  # NumPy's scalars
        return [label.item() if hasattr(label, "item") else label for label in labels]
    return labels


def as_weights(weights: Any, n: int, what: str = "sample_weight") -> Vector:
    """One finite number, 0 or more, for each of n rows. None means all ones."""
    if weights is None:
        return [1.0] * n
    values = as_list(weights, what)
    if len(values) != n:
        raise InputError(f"X has {n:,} rows but {what} has {len(values):,} values")
    for i, value in enumerate(values):
        if not (hasattr(value, "__float__") and isfinite(value) and value >= 0):
            raise InputError(f"{what}[{i}] is {value!r}; it must be finite and not negative")
    return values


def _is_gap(value: Any) -> bool:
    return type(value).__name__ == "NAType" or bool(value != value)
