"""Telling a table's column names from its titles and from its data, given its first rows."""

from __future__ import annotations

from collections.abc import Sequence

from ..inputs import cells
from ..inputs.rows import check_names

MAX_TITLES, SAMPLE = 25, 60
_LABEL_NAMES = {"label", "class", "target", "category", "type", "类别", "标签"}


class Top:
    """The first rows of a table. The lower half of them shows which columns are numeric."""

    def __init__(self, rows: list[list[str]], width: int) -> None:
        self.all, self.width, rows = rows, width, rows[:SAMPLE]
        self.rows = [[cell.strip() for cell in row] for row in rows]
        body = [row for row in self.rows[len(rows) // 2 :] if len(row) >= width][-9:]
        self.numeric = [j for j in range(width) if _mostly_numbers([row[j] for row in body])]
        self.texts = sorted(set(range(width)) - set(self.numeric))

    def find(
        self, header: bool | None, expected: Sequence[str] | None
    ) -> tuple[list[str] | None, int]:
        """The names, if there are any, and the index of the first row of data."""
        at = None if header is False else self._header(bool(header), expected)
        if at is None:
            return None, next((i for i, row in enumerate(self.rows) if not self._is_title(row)), 0)
        start = at + 1 + self._is_units(at + 1)
        names = [" ".join(cell.split()) for cell in self.rows[at]]
        while len(names) > self.width and not names[-1]:
            names.pop()
        firsts = [row[0] for row in self.rows[start:]]
        if len(names) == self.width - 1 > 1 and len(set(firsts)) == len(firsts):
            names.insert(0, "")  # R writes no name above its row names
        return check_names([name or f"Unnamed: {j + 1}" for j, name in enumerate(names)]), start

    def _header(self, required: bool, expected: Sequence[str] | None) -> int | None:
        rows = self.rows[:MAX_TITLES]
        wanted = set(map(cells.loosely, expected or ()))
        for i, row in enumerate(rows if wanted else []):
            if wanted <= set(map(cells.loosely, row)) or (
                not self.numeric and wanted & set(map(cells.loosely, row))
            ):
                return i
        named = [i for i in range(len(rows)) if self._is_names(i)]
        for i, row in enumerate(rows):
            if self._is_full(row) and not (self._is_title(row) and not self._words(row)):
                if i + 1 in named and not (i in named and len(row) == self.width):
                    continue  # group names, or a title, above the real header
                if 2 * self._words(row) >= len(self.numeric) > 0 and not self._is_title(row, False):
                    return i
                if len(row) != self.width and max(named, default=0) > i:
                    continue
                alone = len(rows) == 1 and not self.numeric and expected is None
                return i if required or alone or (expected is None and self._is_hinted(i)) else None
        return 0 if required else None

    def _words(self, row: list[str]) -> int:
        """How many of the numeric columns have a word in this row."""
        texts = [row[j] for j in self.numeric if j < len(row) and not cells.is_number(row[j])]
        return sum(isinstance(value, str) for value in cells.numbers(texts, "."))

    def _recurs(self, i: int) -> list[bool]:
        """For each text column, whether row i's cell comes again further down."""
        row, below = self.rows[i], self.all[i + 1 :]
        present = [j for j in self.texts if j < len(row)]
        return [any(r[j].strip() == row[j] for r in below if j < len(r)) for j in present]

    def _is_full(self, row: list[str]) -> bool:
        may_lack = self.width > 2 and row[0][:1] != "#"  # R's header is one short
        filled = 2 * sum(map(bool, row)) > self.width - (self.width == 2)
        return filled and len(row) >= self.width - may_lack

    def _is_title(self, row: list[str], or_short: bool = True) -> bool:
        if cells.is_number(row[0]) or sum(other[0] == row[0] for other in self.rows) > 1:
            return False
        short = or_short and len(row) < self.width and (0 in self.numeric or len(row) == 1)
        return short or (self.width > 2 and bool(row[0]) and not any(row[1:]))

    def _is_names(self, i: int) -> bool:
        """Different words in every column, above numbers."""
        row = [cell for cell in self.rows[i] if cell]
        above_numbers = self._words(self.rows[i]) == len(self.numeric) > 0
        return (
            above_numbers
            and len(set(row)) == len(row) >= self.width - 1
            and not any(self._recurs(i))
        )

    def _is_units(self, i: int) -> bool:
        """Words such as cm or (kg), and no numbers, under the names of the numeric columns."""
        row = self.rows[i] if i + 1 < len(self.rows) else []
        if len(row) < self.width or any(cells.is_number(row[j]) for j in self.numeric):
            return False
        if self.texts and not any(row[j] for j in self.texts):
            return self._words(row) > 0
        marked = len(set(row)) < len(row) or any(row[j][:1] in "([" for j in self.numeric)
        return marked and self._words(row) > 1 and not any(self._recurs(i))

    def _is_hinted(self, i: int) -> bool:
        """For a first row that is mostly numbers, such as years, or in a table that has none."""
        row, below, recurs = self.rows[i][: self.width], self.rows[i + 1 :], self._recurs(i)
        if len(row) < self.width:
            return False
        if len(row) > 3 and row[:-1] == list(map(str, range(len(row) - 1))) and not any(recurs):
            return True  # 0, 1, 2, ...: a DataFrame's default
        if not self.numeric:  # a column named "spam" may hold the label spam
            alike = recurs[-1] and (any(recurs[:-1]) or len(below) < 10)
            return 2 * sum(recurs[:-1]) < len(recurs) and not alike
        values = [cells.number(row[j]) for j in self.numeric if cells.is_number(row[j])]
        years = all(v is not None and v % 1 == 0 for v in values)
        wavelengths = len(values) > 2 and None not in values and values == sorted(values)
        fewest = min((len({r[j] for r in below if r[j:]}) for j in self.texts), default=9)
        classes = len(below) >= 20 and fewest <= 5
        unlike = (
            (years or wavelengths)
            and len(set(row)) == len(row)
            and (classes or self._words(row) > 0)
        )
        return not any(recurs) and (unlike or any(cell.casefold() in _LABEL_NAMES for cell in row))


def _mostly_numbers(texts: list[str]) -> bool:
    present = [text for text in texts if cells.word(text)]
    return 2 * sum(map(cells.is_number, present)) > len(present)
