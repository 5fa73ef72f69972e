"""Finding the table in a text file: its separator, its header, and the titles above it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ..errors import InputError
from ..features import MAX_FEATURES
from ..inputs.cells import is_number, name_key
from ..inputs.rows import check_names
from ..text.wording import counted
from .headers import Top
from .records import SEPARATORS, Record, commonest_length, find_separator, has_content, records

_LOOK_AHEAD = 1000


class Layout(NamedTuple):
    """A table whose rows have not been read yet."""

    names: list[str] | None  # None without a header
    width: int
    separator: str
    titles: int  # lines skipped above the data, apart from the header
    records: Iterator[Record]  # each of the full width, but for blank lines


def find_table(
    lines: Iterable[str],
    header: bool | None,
    separator: str | None,
    expected: Sequence[str] | None = None,
    candidates: str = SEPARATORS,
) -> Layout:
    """Work out the layout from the first lines. `expected` has the names that a model needs."""
    lines = iter(lines)
    head = list(islice(lines, _LOOK_AHEAD))
    if expected and head and [name_key(head[0].strip('"\r\n'))] == list(map(name_key, expected)):
        candidates = "\t"  # a single column, in which a comma can only be a decimal one
    separator = {"tab": "\t", "\\t": "\t", "space": " "}.get(separator or "", separator)
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise InputError(f"the separator must be one character, or tab; got {separator!r}")
    found = find_separator(head, separator or candidates)
    rest = records(chain(head, lines), separator or found)
    first = list(islice(rest, _LOOK_AHEAD))
    filled = [record for record in first if has_content(record[1])]
    if not filled:
        raise InputError("the file is empty")
    rows = [row for _, row in filled]
    width = commonest_length(rows[:60])
    while not any(len(row) >= width and row[width - 1].strip() for row in rows):
        width -= 1  # a separator at the end of every line
    if width > MAX_FEATURES + 1 and expected is None:
        raise InputError(
            f"the table has {width:,} columns, and the limit is {MAX_FEATURES:,} features"
        )

    top = Top(filled, width)
    at = None if header is False else top.header(bool(header), expected)
    names = None
    start = 0
    if at is not None:
        start = at + 2 if top.is_units(at + 1) else at + 1
        names = _names(rows[at], width, [row[0] for row in rows[start:]])
        width = len(names)
    elif expected is None:
        while len(rows[start]) < width and not is_number(rows[start][0]):
            start += 1
    below = [record for record in first if not start or record[0] > filled[start - 1][0]]
    titles = start if names is None else start - 1
    return Layout(names, width, separator or found, titles, _even(chain(below, rest), width))


def _names(row: list[str], width: int, first_cells: list[str]) -> list[str]:
    names = [" ".join(cell.split()) for cell in row]
    while len(names) > width and not names[-1]:
        names.pop()
    if len(names) == width - 1 > 1 and len(set(first_cells)) == len(first_cells):
        names.insert(0, "")  # R writes no name above its row names
    return check_names([name or f"Unnamed: {j + 1}" for j, name in enumerate(names)])


def _even(records: Iterable[Record], width: int) -> Iterator[Record]:
    for line, row in records:
        if len(row) == width:
            yield line, row
        elif len(row) > width and not has_content(row[width:]):
            yield line, row[:width]
        elif has_content(row):
            found = counted(len(row), "cell")
            raise InputError(
                f"line {line} has {found}, but the table has {width} columns; mend or delete it"
            )
        elif width == 1:  # a spreadsheet writes an empty cell as a blank line
            yield line, [""]
