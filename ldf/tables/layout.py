"""Finding the table in a text file: its separator, its header, and the titles above it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ..errors import InputError
from ..features import MAX_FEATURES
from ..inputs.cells import GAPS_AMONG_NUMBERS, is_number, name_key, readings
from ..inputs.rows import check_names
from ..text.wording import counted
from .records import SEPARATORS, Record, commonest_length, find_separator, has_content, records

_LOOK_AHEAD = 1000
MAX_TITLES = 25
_LABEL_NAMES = {"label", "class", "target", "category", "type", "类别", "标签"}
_SYMBOL = "[kcmµμn]?[mglLs][²³23]?|%|‰|°[CF]?|years?|days?|min|h|k?Pa|k?Hz|mmHg|USD|EUR"
_UNIT = rf"[(\[].*[)\]]|({_SYMBOL})(/\w+)?"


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
    if not head:
        raise InputError("the file is empty")
    head[0] = head[0].removeprefix("\ufeff")  # a file that the caller opened may still have it
    separator = {"tab": "\t", "\\t": "\t", "space": " "}.get(separator or "", separator)
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise InputError(f"the separator must be one character, or tab; got {separator!r}")
    found = find_separator(head, separator or candidates)
    separator = separator or found
    rest = records(chain(head, lines), separator)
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
        while len(rows[start]) < width and not (is_number(rows[start][0]) or top.recurs(start, 0)):
            start += 1
    below = [record for record in first if not start or record[0] > filled[start - 1][0]]
    titles = start if names is None else start - 1
    return Layout(names, width, separator, titles, _even(chain(below, rest), width))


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


class Top:
    """The first rows of a table. The lower half of them shows which columns are numeric."""

    def __init__(self, records: Sequence[Record], width: int) -> None:
        self.lines = [line for line, _ in records]
        self.rows = [row for _, row in records]
        self.width = width
        sample = self.rows[:60]
        lower_half = sample[(len(sample) + 1) // 2 :] or sample
        body = [row for row in lower_half if len(row) >= width][-9:]
        self.numeric = [j for j in range(width) if _mostly_numbers([row[j] for row in body])]
        self.texts = sorted(set(range(width)) - set(self.numeric))

    def header(self, required: bool, expected: Sequence[str] | None) -> int | None:
        """Which row has the names, if any. A model says what names it expects."""
        rows = self.rows[:MAX_TITLES]
        predicting = expected is not None
        full = [i for i, row in enumerate(rows) if self._is_full(row)] or [0]
        data = next((i for i in full if self._is_data(i, predicting)), len(rows))
        if expected:  # names that are numbers, such as years, make a header look like data
            wanted = set(map(name_key, expected))
            matches = [len(wanted.intersection(map(name_key, row))) for row in rows[: data + 1]]
            if max(matches) >= (len(wanted) if self.numeric else 1):
                return matches.index(max(matches))
        worded = [i for i in full if i < data and 2 * self._words(i) >= len(self.numeric) > 0]
        complete = [i for i in worded if len({*rows[i], ""}) > self.width]  # no blanks or repeats
        if complete:
            return complete[0]
        if worded:  # group names stand above the header, and units below it
            return max([i for i in worded if not self.is_units(i)], default=worded[0])
        first = next((i for i in full if len(rows[i]) >= self.width), full[0])
        if required or (not predicting and self._is_no_sample(first)):
            return first
        return None

    def is_units(self, i: int) -> bool:
        """Whether row i has only units, such as cm or (kg), where numbers belong."""
        if i + 1 >= len(self.rows) or len(self.rows[i]) < self.width:
            return False
        cells = [self.rows[i][j].strip() for j in self.numeric]
        said = [cell for cell in cells if cell.strip("()[]").lower() not in GAPS_AMONG_NUMBERS]
        if not said or not all(_is_word(cell) and re.fullmatch(_UNIT, cell) for cell in said):
            return False
        return not any(self.recurs(i, j) for j in self.texts if _is_word(self.rows[i][j]))

    def recurs(self, i: int, j: int) -> bool:
        """Whether a cell is found again lower in its column, as a value is and a name is not."""
        cell = self.rows[i][j].strip()
        return any(row[j].strip() == cell for row in self.rows[i + 1 :] if len(row) >= self.width)

    def _is_full(self, row: list[str]) -> bool:
        """Whether a row has enough cells to be more than a title. R leaves out the first name."""
        may_lack = 1 if self.width > 2 and not row[0].startswith("#") else 0
        filled = sum(map(bool, row))
        return len(row) >= self.width - may_lack and 2 * filled >= self.width + may_lack

    def _is_data(self, i: int, predicting: bool) -> bool:
        """Numbers show a row of data, and so do words that recur. To predict, either will do."""
        row = self.rows[i]
        if len(row) < self.width:
            return False
        if all(map(is_number, row)):
            return True
        has_a_number = any(is_number(row[j]) for j in self.numeric)
        if has_a_number and (predicting or 2 * self._words(i) < len(self.numeric)):
            return True
        if has_a_number or predicting:
            return bool(self.texts) and all(self.recurs(i, j) for j in self.texts)
        return False

    def _words(self, i: int) -> int:
        """How many of the numeric columns have a word in row i."""
        return sum(_is_word(self.rows[i][j]) for j in self.numeric if j < len(self.rows[i]))

    def _is_no_sample(self, i: int) -> bool:
        """For a first row of numbers, such as years, or one in a table that has no numbers."""
        row = [cell.strip() for cell in self.rows[i][: self.width]]
        below = [each for each in self.rows[i + 1 :] if len(each) >= self.width]
        if len(row) < self.width or not below:
            return not self.numeric
        recurs = [self.recurs(i, j) for j in self.texts]
        if not self.numeric:  # a column named "spam" may hold the label spam
            like_a_sample = recurs[-1] and (any(recurs[:-1]) or len(below) < 10)
            return 2 * sum(recurs[:-1]) < len(recurs) and not like_a_sample
        if any(recurs):
            return False
        if self._has_a_sign_of_names(row, below):
            return True

        # A row whose class is in no other row is a header, or that class's only sample.
        classes = {j: len({each[j] for each in below}) for j in self.texts or [self.width - 1]}
        label = min(classes, key=classes.__getitem__)
        if self.recurs(i, label) or classes[label] > min(5, len(below) / 2):
            return False
        values = _values(row)
        in_order = len(values) > 1 and sorted(set(values)) in (values, values[::-1])  # as years are
        telling = len(below) >= 20 and bool(self.texts)
        if telling and in_order:
            return True
        if telling or (in_order and len(values) > 2 and classes[label] > 1):
            raise InputError(
                f"line {self.lines[i]} may be the column names (--header), or the one sample of "
                f"its kind (--no-header): {', '.join(row):.80}"
            )
        return False

    def _has_a_sign_of_names(self, row: list[str], below: list[list[str]]) -> bool:
        """A DataFrame's 0, 1, 2, a name for the label, or numbers far above all the others."""
        counting = list(map(str, range(len(row))))
        if row[:-1] == ["", *counting[:-2]] or (len(row) > 3 and row[:-1] == counting[:-1]):
            return True
        if row == counting and "." in below[0][0]:
            return True
        if _LABEL_NAMES.intersection(map(name_key, row)):
            return True
        if not self.texts:  # a word above labels that are numbers
            return _is_word(row[-1])
        values = _values([row[j] for j in self.numeric])
        others = _values([each[j] for each in below[:20] for j in self.numeric])
        largest = max(map(abs, others), default=0)
        return len(set(values)) == len(values) > 1 and min(values) > 50 * largest > 0


def _values(texts: list[str]) -> list[float]:
    return [min(found.values()) for found in map(readings, texts) if found]


def _is_word(text: str) -> bool:
    return text.strip().lower() not in GAPS_AMONG_NUMBERS and not is_number(text)


def _mostly_numbers(texts: list[str]) -> bool:
    numbers = sum(map(is_number, texts))
    return 2 * numbers > len(texts) or numbers > sum(map(_is_word, texts))
