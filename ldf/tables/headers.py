"""Telling a table's column names from its titles and from its data, given its first rows."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile

from ..errors import InputError
from ..inputs.cells import GAPS_AMONG_NUMBERS, is_number, name_key, readings
from .records import Record

MAX_TITLES = 25
_LABEL_NAMES = {"label", "class", "target", "category", "type", "类别", "标签"}
_SYMBOL = "[kcmµμn]?[mglLs][²³23]?|%|‰|°[CF]?|years?|days?|min|h|k?Pa|k?Hz|mmHg|USD|EUR"
_UNIT = rf"[(\[].*[)\]]|({_SYMBOL})(/\w+)?"


class Top:
    """The first rows of a table. The lower half of them shows which columns are numeric."""

    def __init__(self, records: Sequence[Record], width: int) -> None:
        self.lines = [line for line, _ in records]
        self.rows = [row for _, row in records]
        self.width = width
        body = [
            row
            for row in self.rows[(len(self.rows[:60]) + 1) // 2 : 60] or self.rows
            if len(row) >= width
        ][-9:]
        self.numeric = [j for j in range(width) if _mostly_numbers([row[j] for row in body])]
        self.texts = sorted(set(range(width)) - set(self.numeric))

    def header(self, required: bool, expected: Sequence[str] | None) -> int | None:
        """Which row has the names, if any. A model says what names it expects."""
        rows = self.rows[:MAX_TITLES]
        wanted = set(map(name_key, expected or ()))
        matches = [len(wanted & set(map(name_key, row))) for row in rows] if wanted else [0]
        if max(matches) and (max(matches) == len(wanted) or not self.numeric):
            return matches.index(max(matches))
        full = [i for i, row in enumerate(rows) if self._is_full(row)] or [0]
        above_the_data = list(takewhile(lambda i: not self._is_data(rows[i]), full))
        worded = [i for i in above_the_data if 2 * self._words(rows[i]) >= len(self.numeric) > 0]
        complete = [i for i in worded if len({*rows[i], ""}) > self.width]  # no blanks or repeats
        if complete:
            return complete[0]
        if worded:  # group names stand above the header, and units below it
            return max([i for i in worded if not self.is_units(i)], default=worded[0])
        first = next((i for i in full if len(rows[i]) >= self.width), full[0])
        return first if required or (expected is None and self._is_unlike_the_rest(first)) else None

    def is_units(self, i: int) -> bool:
        """Whether row i has only units, such as cm or (kg), where numbers belong."""
        row = self.rows[i] if i + 1 < len(self.rows) and len(self.rows[i]) >= self.width else []
        cells = [row[j].strip() for j in self.numeric if row and row[j].strip() not in ("", "-")]
        return bool(cells) and all(not is_number(c) and re.fullmatch(_UNIT, c) for c in cells)

    def _is_full(self, row: list[str]) -> bool:
        may_lack = 1 if self.width > 2 and not row[0].startswith("#") else 0
        return (
            len(row) >= self.width - may_lack and 2 * sum(map(bool, row)) >= self.width + may_lack
        )

    def _is_data(self, row: list[str]) -> bool:
        return (
            len(row) >= self.width
            and 2 * self._words(row) < len(self.numeric)
            and any(is_number(row[j]) for j in self.numeric)
        )

    def _words(self, row: list[str]) -> int:
        """How many of the numeric columns have a word in this row."""
        return sum(_is_word(row[j]) for j in self.numeric if j < len(row))

    def _is_unlike_the_rest(self, i: int) -> bool:
        """For a first row of numbers, such as years, or one in a table that has no numbers."""
        row = [cell.strip() for cell in self.rows[i][: self.width]]
        below = [each for each in self.rows[i + 1 :] if len(each) >= self.width]
        if len(row) < self.width or not below:
            return not self.numeric
        recurs = [any(each[j].strip() == row[j] for each in below) for j in self.texts]
        if not self.numeric:  # a column named "spam" may hold the label spam
            like_a_sample = recurs[-1] and (any(recurs[:-1]) or len(below) < 10)
            return 2 * sum(recurs[:-1]) < len(recurs) and not like_a_sample
        if any(recurs):
            return False
        counting = list(
            map(str, range(len(row)))
        )  # a DataFrame's default, with or without its index
        if row[:-1] == ["", *counting[:-2]] or (len(row) > 3 and row[:-1] == counting[:-1]):
            return True
        if not (self.texts or self._words(row)):
            return False
        values = _values([row[j] for j in self.numeric])
        largest = max(
            map(abs, _values([each[j] for each in below[:20] for j in self.numeric])), default=0
        )
        far_off = (
            len(values) > 1 and len(set(values)) == len(values) and min(values) > 50 * largest > 0
        )
        if far_off or _LABEL_NAMES & set(map(name_key, row)):
            return True
        classes = min((len({each[j] for each in below}) for j in self.texts), default=0)
        if len(below) < 20 or classes > 5 or (self._words(row) and len(values) < 3):
            return False
        if sorted(set(values)) in (values, values[::-1]) and len(values) > 1:  # as years are
            return True
        raise InputError(
            f"line {self.lines[i]} may be the column names (--header), or the one sample of its "
            f"kind (--no-header): {', '.join(row):.80}"
        )


def _values(texts: list[str]) -> list[float]:
    return [min(found.values()) for found in map(readings, texts) if found]


def _is_word(text: str) -> bool:
    return text.strip().lower() not in GAPS_AMONG_NUMBERS and not is_number(text)


def _mostly_numbers(texts: list[str]) -> bool:
    numbers = sum(map(is_number, texts))
    return 2 * numbers > len(texts) or numbers > sum(map(_is_word, texts))
