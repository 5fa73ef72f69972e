"""Finding the table in a text file: its delimiter, its header, and the titles above it."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ..errors import InputError
from ..inputs import cells
from ..text.wording import counted
from .headers import SAMPLE, Top

Record = tuple[int, list[str]]  # a line's number and its cells

DELIMITERS = "\t;,|， "
_LOOK_AHEAD = 1000


class Layout(NamedTuple):
    """A table whose rows have not been read yet."""

    names: list[str] | None  # None without a header
    width: int
    mark: str  # the decimal mark, as `cells.number` takes it
    titles: int  # lines skipped above the data, apart from the header
    records: Iterator[Record]


def find_table(
    lines: Iterable[str],
    header: bool | None = None,
    expected: Sequence[str] | None = None,
    delimiters: str = DELIMITERS,
) -> Layout:
    """Work out the layout from the first lines. `expected` has the names that a model needs."""
    lines = iter(lines)
    head = list(islice(lines, _LOOK_AHEAD))
    if any(line.count("\0") > len(line) / 4 for line in head[:3]):
        raise InputError("the file is not UTF-8 text; if it is UTF-16, give --encoding utf-16")
    filled = [line for line in head if line.strip()][:SAMPLE]
    delimiter = max(delimiters, key=lambda each: _fitness(filled, each))
    if (
        expected
        and len(expected) == 1
        and filled
        and cells.same_name(filled[0].strip('"\r\n'), expected[0])
    ):
        delimiter = "\t"  # a single column, in which a comma can only be a decimal one
    records = _records(chain(head, lines), delimiter)
    top = list(islice(records, _LOOK_AHEAD))
    if not top:
        raise InputError("the file is empty")
    rows = [row for _, row in top]
    width = _commonest_length(rows[:SAMPLE])
    while not any(len(row) >= width and row[width - 1].strip() for row in rows):
        width -= 1  # a separator at the end of every line
    names, start = Top(rows, width).find(header, expected)
    width = len(names) if names else width
    mark = cells.decimal_mark(list(chain.from_iterable(rows[start:])), delimiter)
    titles = start - (names is not None)
    return Layout(names, width, mark, titles, _even(chain(top[start:], records), width))


def _records(lines: Iterable[str], delimiter: str, strict: bool = True) -> Iterator[Record]:
    """The rows that have anything in them but a Markdown fence."""
    if delimiter == " ":
        lines = (line.replace("\t", " ").replace("\u3000", " ").strip() for line in lines)
    else:  # padding after a closing quote is not part of the cell
        padding = re.compile(rf'(?<=") +(?=[{delimiter}\r\n]|$)')
        lines = (padding.sub("", line) if '" ' in line else line for line in lines)
    lines = ("NA" if line[:4].rstrip() == '""' else line for line in lines)  # a lone, missing cell
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for row in reader:
            if any(map(str.strip, row)) and not (len(row) == 1 and row[0].startswith("```")):
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line} is not valid CSV; check its quotes ({error})") from None


def _commonest_length(rows: list[list[str]]) -> int:
    counts = Counter(map(len, rows))
    return max(counts, key=lambda length: (counts[length] - (length == 1) * len(rows) / 3, length))


def _fitness(lines: list[str], delimiter: str) -> tuple[bool, float, int, float]:
    """Whether a delimiter cuts the lines at all, how evenly, and how many numbers it leaves."""
    if delimiter != " " and not any(delimiter in line for line in lines):
        return False, 0, 0, 0
    rows = [row for _, row in _records(lines, delimiter, strict=False)] or [[""]]
    width, lower = _commonest_length(rows), rows[len(rows) // 2 :]
    if width == 1:
        return False, 0, 0, 0
    even = sum(len(row) == width for row in lower) / len(lower)
    last = [cell for cell in rows[-1][:20] if cell.strip()]
    return (
        True,
        min(even, 0.75),
        list(map(len, rows)).count(width),
        sum(map(cells.is_number, last)) / len(last),
    )


def _even(records: Iterable[Record], width: int) -> Iterator[Record]:
    for line, row in records:
        if len(row) != width:
            if len(row) < width or any(map(str.strip, row[width:])):
                found = counted(len(row), "cell")
                raise InputError(
                    f"line {line} has {found}, but the table has {width} columns; mend or delete it"
                )
            row = row[:width]
        yield line, row
