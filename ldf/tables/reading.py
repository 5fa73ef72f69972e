"""`read_table`: a training table, split into its features and its labels."""

from __future__ import annotations

import csv
import os
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import partial
from itertools import compress
from math import isclose
from typing import TypeVar, Union, cast

from ..checks import check_choice
from ..errors import InputError, unknown
from ..inputs.cells import MARKERS, is_number, name_key, plain_cells, readings, word
from ..inputs.deciding import Told, decided, looks_like_codes
from ..inputs.kinds import Kind, Place, read_words
from ..inputs.rows import Header, Row, as_rows, categorical_columns, cell_place
from ..inputs.spellings import with_spellings
from ..protocols import Convert
from ..text.wording import counted, default_names, listed
from .layout import find_table
from .records import Source, has_content, opened

Columns = Union[Iterable[Union[str, int]], str, int]  # names or numbers, or text with commas
Rows = Sequence[Sequence[object]]
R = TypeVar("R", bound=Sequence[object])

_TOTALS = {"total", "totals", "total:", "grandtotal", "sum", "合计", "总计"}
_AVERAGES = {"mean", "avg", "median", "平均", "平均值"}
_NEVER_CLASSES = ("NaN", "#N/A", "<NA>")


def read_table(
    path: object,
    label: str | int | None = None,
    *,
    columns: Columns | None = None,
    ignore: Columns = (),
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    missing: Columns | None = None,
    categorical: Columns = (),
    numeric: Columns = (),
    case: str | None = None,
    encoding: str = "utf-8",
    exact: bool = False,
) -> tuple[list[Row], list[Hashable]]:
    """X and y from a file, an open text file, "-" for standard input, a DataFrame or dicts.

    The label is the last column unless `label` names another. Columns go by name, or by number
    counted from 1. Cells are floats (fractions if `exact`), text, or None where missing.

    >>> import io
    >>> X, y = read_table(io.StringIO("size;colour;kind\\n1,5;red;a\\n;blue;b"))
    >>> X, y, X[0].header.names
    ([[1.5, 'red'], [None, 'blue']], ['a', 'b'], ['size', 'colour'])
    """
    check_choice("decimal mark", decimal, None, ".", ",")
    check_choice("case", case, None, "keep", "fold")
    table, lines, rows = _raw(path, header, separator, encoding)
    names, at = _names_and_label(table, len(rows[0]), label)
    kept = _features(names, at, columns, ignore)
    convert: Convert = float
    if exact:
        from ..linalg.rational import exact as convert
    told = Told(
        decimal or "",
        None if missing is None else [word(each) for each in column_list(missing)],
        case,
        [*categorical_columns(path), *(names[j] for j in column_indices(categorical, names))],
        [names[j] for j in column_indices(numeric, names)],
        use_all=columns is not None,
        convert=convert,
    )

    notes = list(table.notes)
    gaps = told.missing
    if gaps is None:
        gaps = _label_gaps(rows, at, partial(cell_place, lines, names[at]))
    kind = Kind(text=True, missing=gaps)
    lines, rows = _labelled(lines, rows, read_words([row[at] for row in rows], kind), notes)
    drop_totals(lines, rows, notes)

    cells = list(zip(*rows))
    texts = read_words(cells[at], kind)
    kind = with_spellings(kind, texts, case, partial(cell_place, lines, names[at]))
    notes += [f"read the label {slip!r} as {text!r}" for slip, text in kind.slips.items()]
    own = [names[j] for j in kept]
    table = table._replace(
        names=own, file_columns=names, label=names[at], label_kind=kind, notes=notes
    )
    return decided(table, [cells[j] for j in kept], lines, told), _labels(texts, kind)


def column_indices(wanted: Columns, names: Sequence[str]) -> list[int]:
    """The indices of some columns."""
    each = [wanted] if isinstance(wanted, str) and wanted in names else column_list(wanted)
    return [_column(one, names, len(names)) for one in each]


def _raw(
    path: object, header: bool | None, separator: str | None, encoding: str
) -> tuple[Header, list[int], list[Sequence[object]]]:
    """What the top of a table says, each row's line, and the rows as they came."""
    if not (isinstance(path, (str, os.PathLike)) or hasattr(path, "read")):
        rows = as_rows(path)
        if not rows:
            raise InputError("the table has no rows")
        return getattr(rows[0], "header", Header([])), [], list(map(plain_cells, rows))
    with opened(cast(Source, path), encoding) as file:
        layout = find_table(file, header, separator)
        records = [record for record in layout.records if record[1][0] or has_content(record[1])]
    if not records:
        raise InputError("the table has a header but no data rows")
    notes = []
    if layout.titles:
        notes.append(f"skipped {counted(layout.titles, 'line')} of titles or units")
    if header is None and not layout.names:
        notes.append("found no header, so the features are numbered")
    assumed = {",": ".", ";": "?"}.get(layout.separator, "")
    table = Header(layout.names or [], bool(layout.names), decimal=assumed, notes=notes)
    return table, [line for line, _ in records], [row for _, row in records]


def _names_and_label(table: Header, width: int, label: str | int | None) -> tuple[list[str], int]:
    """The name of every column, and the index of the label's."""
    if width < 2:
        raise InputError("the table has one column, and needs features and a label")
    names = table.names if table.named else []
    at = width - 1 if label is None else _column(label, names, width)
    if not names:
        names = default_names(width - 1)
        names.insert(at, "label")
    return names, at


def _features(names: list[str], at: int, columns: Columns | None, ignore: Columns) -> list[int]:
    """The indices of the columns to learn from. The label is column `at`."""
    chosen = range(len(names)) if columns is None else column_indices(columns, names)
    if columns is not None and at in chosen:
        raise InputError(f"{names[at]!r} is the label, so it cannot also be a feature")
    dropped = {at, *column_indices(ignore, names)}
    kept = [j for j in dict.fromkeys(chosen) if j not in dropped]
    if not kept:
        raise InputError("no column is left to learn from")
    return kept


def drop_totals(lines: list[int], rows: list[R], notes: list[str]) -> None:
    """Skip last rows whose word and numbers both say that they are totals. A doubt stops."""
    while len(lines) > 2 and _lone_words(rows, -1) & _TOTALS and "total" in _summaries(rows):
        notes.append(f"skipped the totals on line {lines.pop()}")
        rows.pop()
    for i in range(2, len(lines))[-4:]:  # rows such as SD may follow the mean
        words = _lone_words(rows, i)
        doubts = words & (_TOTALS | _AVERAGES)
        if "average" in words and _all_are("mean", rows[: i + 1]):  # else it is a rating
            doubts.add("average")
        if words and i == len(rows) - 1 > 3 and _all_are("total", rows):  # in any language
            doubts.add("total")
        if doubts:
            raise InputError(
                f"line {lines[i]} may be the {min(doubts)} of the rows above it, or a sample; "
                "delete it, or move it to the top if it is a sample"
            )


def _lone_words(rows: Rows, i: int) -> set[str]:
    """The words of row i that no other row has in the same column."""
    words = set()
    for j, cell in enumerate(rows[i]):
        others = (row[j] for row in reversed(rows) if row is not rows[i])
        if not is_number(str(cell)) and cell not in others:
            words.add(name_key(str(cell)))
    return words


def _all_are(what: str, rows: Rows) -> bool:
    found = _summaries(rows)
    return next(found, "") == what and set(found) <= {what}


def _summaries(rows: Rows) -> Iterator[str]:
    """For each number of the last row: "total" or "mean" if it is that of those above, or ""."""
    for j, cell in enumerate(rows[-1]):
        if found := readings(str(cell)):
            above = [readings(str(row[j])) for row in rows[:-1]]
            mark = max(found, key=lambda mark: sum(mark in each for each in above))
            parts = [each[mark] for each in above if mark in each]
            if sum(map(bool, parts)) > 1 and isclose(found[mark], sum(parts), rel_tol=0.01):
                yield "total"
            else:
                yield "mean" if isclose(found[mark] * len(parts), sum(parts), rel_tol=0.01) else ""


def _label_gaps(rows: Rows, at: int, place: Place) -> list[str]:
    """A label such as NA is a gap among numbers, or if the table marks its numbers' gaps so."""
    labels = [row[at] for row in rows]
    words = set(map(word, set(labels))) - {""}
    markers = words.intersection(MARKERS)
    if all(map(is_number, words - markers)):
        return sorted(markers)
    gaps = []
    for marker in sorted(markers):
        marked = (cells for cells in zip(*rows) if marker in cells)
        marks_numbers = any(is_number(word(cell)) for cells in marked for cell in cells)
        is_a_gap = marks_numbers or marker in _NEVER_CLASSES
        is_a_class = marker == "NA" and looks_like_codes(words)
        if is_a_gap == is_a_class:
            raise InputError(
                f"{place(list(map(word, labels)).index(marker))}: {marker!r} may be a missing "
                f"label (--missing {marker!r}), or a class (--missing '')"
            )
        if is_a_gap:
            gaps.append(marker)
    return gaps


def _labelled(
    lines: list[int], rows: list[R], labels: list[str | None], notes: list[str]
) -> tuple[list[int], list[R]]:
    """The lines and the rows that have a label."""
    if not any(labels):
        raise InputError("the label column is empty; choose another with --label")
    if lost := [lines[i] if lines else i for i, label in enumerate(labels) if label is None]:
        where = f"{'line' if lines else 'row'} {listed(lost)}"
        notes.append(f"skipped {counted(len(lost), 'row')} with no label, on {where}")
    return list(compress(lines, labels)), list(compress(rows, labels))


def _labels(texts: list[str | None], kind: Kind) -> list[Hashable]:
    """Each label in its usual spelling, and as an int if all are integers."""
    usual = {text: kind.slips.get(text, text) for text in set(texts) if text}
    convert = int if all(map(_is_plain_integer, usual.values())) else str
    meanings = {text: convert(spelling) for text, spelling in usual.items()}
    return [meanings[text] for text in texts if text]


def _is_plain_integer(text: str) -> bool:
    return text.removeprefix("-").isdecimal() and len(text) < 19 and str(int(text)) == text


def column_list(given: Columns) -> Iterable[str | int]:
    """Each of some names or numbers, which may be one text with commas."""
    if isinstance(given, str):
        return [piece.strip() for piece in next(csv.reader([given], skipinitialspace=True))]
    return given if isinstance(given, Iterable) else [given]


def _column(wanted: str | int, names: Sequence[str], width: int) -> int:
    """The index of a column given by its name, or by its number counted from 1."""
    if wanted in names:
        return names.index(wanted)
    if str(wanted).removeprefix("-").isdecimal():
        if not 1 <= abs(int(wanted)) <= width:
            raise InputError(f"there is no column {wanted}; they are numbered from 1 to {width}")
        return int(wanted) - 1 if int(wanted) > 0 else width + int(wanted)
    alike = [j for j, name in enumerate(names) if name_key(name) == name_key(str(wanted))]
    if len(alike) == 1:
        return alike[0]
    if not names:
        raise InputError(f"the file has no header, so give the column {wanted!r} by its number")
    raise unknown("column", wanted, names)
