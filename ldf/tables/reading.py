"""Reading a table from a file: `read_table` for training, and `stream_rows` for predicting."""

from __future__ import annotations

import csv
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, TextIO

from ..errors import InputError, unknown
from ..inputs import cells
from ..inputs.columns import counts_the_rows, read_column, read_numbers, unusable
from ..inputs.encoder import Encoder
from ..inputs.rows import Header, make_rows
from ..text.wording import counted, default_names, listed
from .layout import DELIMITERS, Layout, find_table

CHUNK = 1000  # rows held at a time while streaming
_TOTALS = {"total", "totals", "total:", "grand total", "合计", "总计"}
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(
    path: Any,
    label: str | int | None = None,
    *,
    columns: Sequence[str | int] | str | None = None,
    ignore: Sequence[str | int] | str = (),
    header: bool | None = None,
    decimal: str | None = None,
    encoding: str = "utf-8",
    exact: bool = False,
) -> tuple[list[Any], list[Any]]:
    """X and y from a file, an open text file, or "-" for standard input.

    The label is the last column unless `label` names another. Columns go by name, or by number
    counted from 1. Cells are floats (fractions if `exact`), text, or None where missing.

    >>> X, y = read_table(io.StringIO("size;colour;kind\\n1,5;red;a\\n;blue;b"))
    >>> X, y, X[0].header.names
    ([[1.5, 'red'], [None, 'blue']], ['a', 'b'], ['size', 'colour'])
    """
    with _opened(path, encoding) as file:
        layout = _with_mark(find_table(file, header), decimal)
        records = list(layout.records)
    if not records:
        raise InputError("the table has a header but no data rows")
    if layout.width < 2:
        raise InputError("the table has one column, and needs features and a label")
    at = layout.width - 1 if label is None else _column(label, layout.names or [], layout.width)
    names = layout.names or default_names(layout.width - 1)
    if not layout.names:
        names.insert(at, "label")
    notes = [f"skipped {counted(layout.titles, 'line')} of titles or units"] * bool(layout.titles)
    notes += ["found no header, so the features are numbered"] * (
        header is None and not layout.names
    )
    *above, (line, (first, *_)) = records
    if first.strip().casefold() in _TOTALS and above and all(row[0] != first for _, row in above):
        notes.append(f"skipped the totals on line {line}")
        records = above
    lines, texts, y = _labelled([*zip(*records)], at, notes)

    chosen = range(layout.width) if columns is None else _columns(columns, names)
    dropped = {at, *_columns(ignore, names)}
    if columns is not None and at in chosen:
        raise InputError(f"{names[at]!r} is the label, so it cannot also be a feature")
    kept = [j for j in dict.fromkeys(chosen) if j not in dropped]
    if not kept:
        raise InputError("no column is left to learn from")
    convert: Any = float
    if exact:
        from ..linalg.rational import exact as convert
    values = [read_column(names[j], texts[j], lines, layout.mark, convert) for j in kept]
    left_out = {}
    for j, column in zip(kept, values) if columns is None else ():
        if reason := unusable(names[j] if layout.names else None, column):
            left_out[names[j]] = reason
        elif counts_the_rows(column):
            notes.append(
                f"kept {names[j]}, which rises by 1 a row; --ignore it if it is a row number"
            )
    own, mark = [names[j] for j in kept], layout.mark.strip("?")
    known = Header(own, bool(layout.names), left_out, names, names[at], mark, notes)
    return make_rows(zip(*values), known, lines), y


def stream_rows(
    path: Any,
    encoder: Encoder,
    keep: Sequence[str] = (),
    header: bool | None = None,
    decimal: str | None = None,
    encoding: str = "utf-8",
) -> Iterator[tuple[list[Any], list[list[str]]]]:
    """A chunk at a time: a file's rows read as a model needs them, and the `keep` cells as text."""
    own, needed = encoder.header, encoder.needed
    with _opened(path, encoding) as file:
        lone_comma = len(needed) == 1 and (decimal or own.decimal) == ","  # 21,5 is one number
        delimiters = DELIMITERS.replace(",", "" if lone_comma else ",")
        layout = find_table(file, header, needed if own.named else [], delimiters)
        layout = _with_mark(layout, decimal or layout.mark.strip("?") or own.decimal or None)
        given = Header(layout.names or default_names(layout.width), bool(layout.names))
        positions = encoder.positions(given, layout.width)
        by_place = not (given.named and own.named) and layout.width == len(own.file_columns)
        copied = _columns(
            keep,
            list(own.file_columns) if by_place and set(keep) - set(given.names) else given.names,
        )
        unsure = header is None and not given.named and all(c.categories for c in encoder.columns)
        while chunk := list(islice(layout.records, CHUNK)):
            lines, rows = zip(*chunk)
            if unsure and not any(
                cells.word(rows[0][j]) in (None, *c.categories)
                for c, j in zip(encoder.columns, positions)
            ):
                raise InputError(
                    f"line {lines[0]} has neither the names {listed(needed)} nor any value seen in "
                    "training; if it is a row of data, say --no-header"
                )
            values: list[Sequence[Any]] = list(zip(*rows))
            unsure = False
            for column, j in zip(encoder.columns, positions):
                if not column.categories:
                    values[j] = read_numbers(given.names[j], values[j], lines, layout.mark)
            yield make_rows(zip(*values), given, lines), [[row[j] for j in copied] for row in rows]


def read_held_out(path: Any, encoder: Encoder, **options: Any) -> tuple[list[Any], list[Any], int]:
    """X and y for testing a model, read as its training table was; and how many had no label."""
    chunks = stream_rows(path, encoder, [encoder.header.label], **options)
    pairs = [(row, cells.word(y)) for rows, kept in chunks for row, (y,) in zip(rows, kept)]
    X, y = [row for row, label in pairs if label], [label for _, label in pairs if label]
    return X, y, len(pairs) - len(X)


def _with_mark(layout: Layout, decimal: str | None) -> Layout:
    if decimal not in (None, ".", ","):
        raise InputError(f"the decimal mark must be '.' or ','; got {decimal!r}")
    return layout._replace(mark=decimal or layout.mark)


@contextmanager
def _opened(path: Any, encoding: str) -> Iterator[TextIO]:
    if hasattr(path, "read"):
        yield path
        return
    piped = path == "-"
    try:
        with open(sys.stdin.fileno() if piped else os.fspath(path), "rb", closefd=not piped) as raw:
            if raw.peek(4).startswith(_WORKBOOKS):
                raise InputError(f"{path} is a workbook; open it and save the sheet as CSV")
            codec = "utf-8-sig" if encoding.lower() in ("utf-8", "utf8") else encoding
            yield io.TextIOWrapper(raw, codec, newline="")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeError:
        raise InputError(
            f"{path} is not {encoding} text; name its encoding with --encoding "
            "(gbk, cp1252 and utf-16 are common), or save it as CSV UTF-8"
        ) from None
    except LookupError as error:
        if type(error) is not LookupError:
            raise
        raise InputError(f"--encoding: {error}") from None


def _labelled(
    records: list[Any], at: int, notes: list[str]
) -> tuple[Sequence[int], list[Sequence[str]], list[Any]]:
    """The lines, columns and labels of the rows that have a label. Plain integers become ints."""
    lines, rows = records
    tidy = {text: cells.word(text) for text in {row[at] for row in rows}}
    if None in tidy.values():
        lost = [line for line, row in zip(lines, rows) if tidy[row[at]] is None]
        if len(lost) == len(rows):
            raise InputError("the label column is empty; choose another with --label")
        notes.append(f"skipped {counted(len(lost), 'row')} with no label, on line {listed(lost)}")
        lines, rows = zip(*(pair for pair in zip(lines, rows) if tidy[pair[1][at]] is not None))
    y: list[Any] = [tidy[row[at]] for row in rows]
    usual = cells.slips(y)
    notes += [f"read the label {slip!r} as {text!r}" for slip, text in usual.items()]
    meaning: dict[str, Any] = {text: usual.get(text, text) for text in set(y)}
    if all(
        text.removeprefix("-").isdecimal() and len(text) < 19 and str(int(text)) == text
        for text in meaning.values()
    ):
        meaning = {text: int(same) for text, same in meaning.items()}
    return lines, list(zip(*rows)), [meaning[text] for text in y]


def _columns(wanted: Sequence[str | int] | str, names: list[str]) -> list[int]:
    """The indices of columns given as a list, as one name, or as text with commas."""
    each = [wanted] if isinstance(wanted, int) or wanted in names else wanted
    if isinstance(each, str):
        each = [piece.strip() for piece in next(csv.reader([each], skipinitialspace=True))]
    return [_column(one, names, len(names)) for one in each]


def _column(wanted: str | int, names: list[str], width: int) -> int:
    """The index of a column given by its name, or by its number counted from 1."""
    if wanted in names:
        return names.index(str(wanted))
    if str(wanted).removeprefix("-").isdecimal():
        if not 1 <= abs(int(wanted)) <= width:
            raise InputError(f"there is no column {wanted}; they are numbered from 1 to {width}")
        return int(wanted) - 1 if int(wanted) > 0 else width + int(wanted)
    alike = [j for j, name in enumerate(names) if cells.same_name(name, str(wanted))]
    if len(alike) == 1:
        return alike[0]
    if not names:
        raise InputError(f"the file has no header, so give the column {wanted!r} by its number")
    raise unknown("column", wanted, names)
