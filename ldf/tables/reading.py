"""`read_table`: a training table, split into its features and its labels."""

from __future__ import annotations

import csv
import os
from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from itertools import compress
from typing import Any, Union

from ..checks import check_choice
from ..errors import InputError, unknown
from ..inputs.cells import GAPS_AMONG_NUMBERS, MARKERS, is_number, name_key, word
from ..inputs.deciding import Told, decided
from ..inputs.kinds import Kind, Place, looks_like_codes, read_words
from ..inputs.rows import Header, Row, as_rows, categorical_columns, cell_place
from ..inputs.spellings import with_spellings
from ..protocols import Convert
from ..text.wording import counted, default_names, listed
from .layout import find_table
from .records import has_content, opened

Columns = Union[Iterable[Union[str, int]], str, int]  # names or numbers, or text with commas

_TOTALS = {"total", "totals", "total:", "grandtotal", "sum", "合计", "总计"}
_STATISTICS = {"mean", "average", "avg", "median", "min", "max", "sd", "std", "平均", "平均值"}


def read_table(
    path: Any,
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
    width = len(rows[0])
    if width < 2:
        raise InputError("the table has one column, and needs features and a label")
    at = width - 1 if label is None else _column(label, table.names if table.named else [], width)
    names = list(table.names)
    if not table.named:
        names = default_names(width - 1)
        names.insert(at, "label")
    chosen = range(width) if columns is None else column_indices(columns, names)
    if columns is not None and at in chosen:
        raise InputError(f"{names[at]!r} is the label, so it cannot also be a feature")
    dropped = {at, *column_indices(ignore, names)}
    kept = [j for j in dict.fromkeys(chosen) if j not in dropped]
    if not kept:
        raise InputError("no column is left to learn from")
    convert: Convert = float
    if exact:
        from ..linalg.rational import exact as convert
    told = Told(
        decimal or "",
        None if missing is None else [word(each) for each in _each(missing)],
        case,
        [*categorical_columns(path), *(names[j] for j in column_indices(categorical, names))],
        [names[j] for j in column_indices(numeric, names)],
        use_all=columns is not None,
        convert=convert,
    )

    notes = list(table.notes)
    drop_totals(lines, rows, notes)
    kind, y = _labels(rows, at, told, partial(cell_place, lines, names[at]))
    notes += [f"read the label {slip!r} as {text!r}" for slip, text in kind.slips.items()]
    if None in y:
        lost = [lines[i] if lines else i for i, each in enumerate(y) if each is None]
        where = f"{'line' if lines else 'row'} {listed(lost)}"
        notes.append(f"skipped {counted(len(lost), 'row')} with no label, on {where}")
        labelled = [each is not None for each in y]
        lines, rows, y = (list(compress(each, labelled)) for each in (lines, rows, y))
    own = [names[j] for j in kept]
    table = table._replace(
        names=own, file_columns=names, label=names[at], label_kind=kind, notes=notes
    )
    cells = list(zip(*rows))
    return decided(table, [cells[j] for j in kept], lines, told), y


def column_indices(wanted: Columns, names: Sequence[str]) -> list[int]:
    """The indices of some columns."""
    each = [wanted] if isinstance(wanted, str) and wanted in names else _each(wanted)
    return [_column(one, names, len(names)) for one in each]


def _raw(
    path: Any, header: bool | None, separator: str | None, encoding: str
) -> tuple[Header, list[int], list[Any]]:
    """What the top of a table says, each row's line, and the rows as they came."""
    if not (isinstance(path, (str, os.PathLike)) or hasattr(path, "read")):
        rows = as_rows(path)
        if not rows:
            raise InputError("the table has no rows")
        return getattr(rows[0], "header", Header([])), [], list(rows)
    with opened(path, encoding) as file:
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


def drop_totals(lines: list[int], rows: list[Any], notes: list[str]) -> None:
    """Last rows of a file with a word such as Total, where no other row has that word."""
    while len(lines) > 2:
        words = [
            name_key(cell)
            for j, cell in enumerate(rows[-1])
            if not is_number(cell)
            and name_key(cell) in _TOTALS | _STATISTICS
            and all(row[j] != cell for row in rows[:-1])
        ]
        if not words:
            return
        if not _TOTALS.intersection(words):
            raise InputError(
                f"line {lines[-1]} may be the {words[0]} of the rows above it, or a sample; "
                "delete it, or move it up if it is a sample"
            )
        notes.append(f"skipped the totals on line {lines.pop()}")
        rows.pop()


def _labels(rows: list[list[str]], at: int, told: Told, place: Place) -> tuple[Kind, list[Any]]:
    """How the labels are read, and the labels: None for a gap, and ints if all are integers."""
    cells = [row[at] for row in rows]
    missing = _label_gaps(rows, cells, place) if told.missing is None else told.missing
    kind = Kind(text=True, missing=missing)
    texts = read_words(cells, kind)
    if not any(texts):
        raise InputError("the label column is empty; choose another with --label")
    kind = with_spellings(kind, texts, told.case, place)
    meanings: dict[str, Hashable] = {
        text: kind.slips.get(text, text) for text in set(texts) if text
    }
    if all(map(_is_plain_integer, map(str, meanings.values()))):
        meanings = {text: int(str(usual)) for text, usual in meanings.items()}
    return kind, [text and meanings[text] for text in texts]


def _label_gaps(rows: list[list[str]], labels: list[str], place: Place) -> list[str]:
    """A label such as NA is a gap among numbers, or if the table marks its numbers' gaps so."""
    words = set(map(word, set(labels))) - {""}
    numbers = set(filter(is_number, words))
    if numbers and all(each.lower() in GAPS_AMONG_NUMBERS for each in words - numbers):
        return sorted(words - numbers)
    gaps = []
    for marker in sorted(words.intersection(MARKERS)):
        if any(marker in cells and any(is_number(word(c)) for c in cells) for cells in zip(*rows)):
            gaps.append(marker)
        if (marker in gaps) == (marker == "NA" and looks_like_codes(words)):
            raise InputError(
                f"{place(list(map(word, labels)).index(marker))}: {marker!r} may be a missing "
                f"label (--missing {marker!r}), or a class (--missing '')"
            )
    return gaps


def _is_plain_integer(text: str) -> bool:
    return text.removeprefix("-").isdecimal() and len(text) < 19 and str(int(text)) == text


def _each(given: Columns) -> Iterable[str | int]:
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
