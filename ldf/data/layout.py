"""Finding the table in a text file: its delimiter, its header, and the titles above it."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ..errors import InputError
from ..util.text import counted
from . import cells
from .rows import check_names

Record = tuple[int, list[str]]  # a line's number and its cells

_LOOK_AHEAD, _SAMPLE, _MOST_TITLES = 1000, 60, 25
_LABEL_NAMES = {"label", "class", "target", "y", "category", "type", "类别", "标签"}


class Layout(NamedTuple):
    """A table whose rows have not been read yet."""

    names: list[str] | None  # None without a header
    width: int
    mark: str | None  # the decimal mark
    titles: int  # lines skipped above the table
    records: Iterator[Record]


def find_table(
    lines: Iterable[str], header: bool | None = None, expected: Sequence[str] | None = None
) -> Layout:
    """Work out the layout from the first lines. `expected` has the names that a model needs."""
    lines = iter(lines)
    head = list(islice(lines, _LOOK_AHEAD))
    if any(line.count("\0") > len(line) / 4 for line in head[:3]):
        raise InputError("the file is not UTF-8 text; if it is UTF-16, give --encoding utf-16")
    filled = [line for line in head if line.strip()][:_SAMPLE]
    delimiter = max("\t;,| ", key=lambda each: _fitness(filled, each))
    if expected and len(expected) == 1 and filled and filled[0].strip().strip('"') in expected:
        delimiter = "\t"  # a single column, in which a comma can only be a decimal one
    records = _records(chain(head, lines), delimiter)
    top = list(islice(records, _LOOK_AHEAD))
    if not top:
        raise InputError("the file is empty")
    sample = [row for _, row in top[:_SAMPLE]]
    width = _commonest_length(sample)
    while not any(len(row) >= width and row[width - 1].strip() for _, row in top):
        width -= 1  # a separator at the end of every line
    at = None if header is False else _find_header(sample, width, expected, bool(header))
    if at is None:
        names, start = (
            None,
            next((i for i, row in enumerate(sample) if not _is_title(row, width)), 0),
        )
    else:
        names, start = _names(sample[at], sample[at + 1 :], width), at + 1
        width = len(names)
    mark = cells.decimal_mark(set(chain.from_iterable(row for _, row in top[start:])), delimiter)
    titles = start - (names is not None)
    return Layout(names, width, mark, titles, _even(chain(top[start:], records), width))


def _records(lines: Iterable[str], delimiter: str, strict: bool = True) -> Iterator[Record]:
    """The rows that have anything in them."""
    if delimiter == " ":
        lines = (line.replace("\t", " ").replace("\u3000", " ").strip() for line in lines)
    else:  # padding after a closing quote is not part of the cell
        padding = re.compile(rf'(?<=") +(?=[{delimiter}\r\n]|$)')
        lines = (padding.sub("", line) if '" ' in line else line for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for row in reader:
            if any(map(str.strip, row)):
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line} is not valid CSV; check its quotes ({error})") from None


def _commonest_length(rows: list[list[str]]) -> int:
    counts = Counter(map(len, rows))
    return max(counts, key=lambda length: (counts[length] - (length == 1) * len(rows) / 3, length))


def _fitness(lines: list[str], delimiter: str) -> tuple[bool, float, float]:
    """Whether a delimiter cuts the lines at all, how evenly, and how many numbers it leaves."""
    if delimiter != " " and not any(delimiter in line for line in lines):
        return False, 0, 0
    rows = [row for _, row in _records(lines, delimiter, strict=False)] or [[""]]
    width, lower = _commonest_length(rows), rows[len(rows) // 2 :]
    if width == 1:
        return False, 0, 0
    even = sum(len(row) == width for row in lower) / len(lower)
    last = [cell for cell in rows[-1][:20] if cell.strip()]
    return True, min(even, 0.75), sum(map(_is_number, last)) / len(last)


def _is_number(text: str) -> bool:
    try:
        return float(text) == float(text)
    except ValueError:
        return cells.number(text) is not None


def _is_title(row: list[str], width: int) -> bool:
    filled = [cell for cell in row if cell.strip()]
    return len(filled) == 1 and not _is_number(filled[0]) and (len(row) < width or width > 2)


def _find_header(
    rows: list[list[str]], width: int, expected: Sequence[str] | None, required: bool
) -> int | None:
    """The index of the row of column names, if there is one."""
    wanted = set(map(cells.loosely, expected or ()))
    for i, row in enumerate(rows[:_MOST_TITLES] if wanted else []):
        if wanted <= set(map(cells.loosely, row)):
            return i
    body = [row for row in rows[len(rows) // 2 :] if len(row) >= width][-9:]
    numeric = [j for j in range(width) if _mostly_numbers([row[j] for row in body])]

    def words(row: list[str]) -> int:
        texts = [row[j] for j in numeric if j < len(row)]
        return sum(isinstance(value, str) for value in cells.numbers(texts, "."))

    def full(row: list[str]) -> bool:
        return len(row) >= width - (width > 2) and 2 * sum(map(bool, row)) > width - (width == 2)

    for i, row in enumerate(rows[:_MOST_TITLES]):
        if not full(row) or _is_title(row, width):
            continue
        below = rows[i + 1 :]
        if 2 * words(row) >= len(numeric) > 0:
            if below and 2 * words(below[0]) > len(numeric) and full(below[0]):
                continue  # group names, or a title, above the real header
            return i
        if len(row) != width and any(words(r) == len(numeric) > 0 for r in below[:5]):
            continue
        hinted = expected is None and _looks_like_names(row[:width], below, numeric, words(row))
        return i if required or hinted or (not numeric and not below) else None
    return 0 if required else None


def _mostly_numbers(texts: list[str]) -> bool:
    present = [text for text in texts if cells.word(text)]
    return 2 * sum(map(_is_number, present)) > len(present)


def _looks_like_names(
    top: list[str], below: list[list[str]], numeric: list[int], words: int
) -> bool:
    """For a first row that is mostly numbers, such as years, or in a table that has none."""
    if top[:-1] == list(map(str, range(len(top) - 1))) and len(top) > 3:
        return True  # 0, 1, 2, ...: a DataFrame's default
    columns = [[cell.strip() for cell in column] for column in zip(*below)]
    texts = [j for j in range(min(len(top), len(columns))) if j not in numeric]
    repeats = [top[j].strip() in columns[j] for j in texts]
    if not numeric:
        return 2 * sum(repeats) < len(repeats) and not (repeats and repeats[-1])
    whole = all(top[j].strip().isdigit() or not _is_number(top[j]) for j in numeric)
    few = len(below) >= 20 and any(len(set(columns[j])) <= 5 for j in texts)
    named = any(cell.strip().casefold() in _LABEL_NAMES - {"y"} for cell in top)
    return not any(repeats) and (
        named or (whole and (few or words > 0) and len(set(top)) == len(top))
    )


def _names(row: list[str], below: list[list[str]], width: int) -> list[str]:
    names = [" ".join(cell.split()) for cell in row]
    while len(names) > width and not names[-1]:
        names.pop()
    if len(names) == width - 1 and len({r[0] for r in below}) == len(below):
        names.insert(0, "")  # R writes no name above its row names
    return check_names([name or f"Unnamed: {j + 1}" for j, name in enumerate(names)])


def _even(records: Iterable[Record], width: int) -> Iterator[Record]:
    for line, row in records:
        if len(row) != width:
            if len(row) < width or any(map(str.strip, row[width:])):
                found = counted(len(row), "cell")
                raise InputError(f"line {line} has {found}, but the table has {width} columns")
            row = row[:width]
        yield line, row
