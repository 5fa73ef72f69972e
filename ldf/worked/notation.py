"""How a sheet writes samples, weights and notes, and shortens what is too long."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Iterable, Sequence
from itertools import islice
from numbers import Rational
from typing import TYPE_CHECKING, Callable, TypeVar

from ..linalg import Matrix, Vector, transpose
from ..protocols import Augmented
from ..text.document import Document
from ..text.wording import Math, counted, number
from ..transcript import Transcript
from .solution import Solution

if TYPE_CHECKING:
    from typing import TypeGuard

T = TypeVar("T")
MAX_ENTRIES = 12  # of a vector, or of a matrix's side


class Gap(int):
    """How many items were left out at this place."""


def elided(items: Iterable[T], most: int | None) -> list[T | Gap]:
    """The items, with a Gap standing in for the middle of a long run.

    >>> elided("abcdefg", 4)
    ['a', 'b', 'c', 3, 'g']
    """
    if most is None:
        return list(items)
    items = iter(items)
    kept: list[T | Gap] = list(islice(items, most - most // 4))
    tail = deque(enumerate(items), maxlen=most // 4)
    skipped = tail[0][0] if tail else 0
    if skipped:
        kept.append(Gap(skipped))
    return kept + [item for _, item in tail]


class Notation:
    """The notation for one run of a solution."""

    def __init__(
        self, solution: Solution, told: Transcript, bias: str, max_rows: int | None
    ) -> None:
        self.data = solution.data
        self.model = solution.model
        self.told = told
        self.dual = solution.model.expansion is not None
        self.lead = Math("s g(x)" if self.dual else "w·y")
        self.bias = bias
        self.max_rows = max_rows
        n = len(told.problem.functions(told.problem.initial))
        self.subscripts = [""] if n == 1 else [str(k + 1) for k in range(n)]

    def sample(self, i: int) -> Math:
        """What sample i is called: y1 is the first row of X, or with a kernel p1."""
        return Math(f"{'p' if self.dual else 'y'}{self.told.rows[i] + 1}")

    def point(self, i: int) -> Math:
        """Sample i itself."""
        x = self.told.problem.samples[i]
        return self.vector(x) if self.dual else self.augmented(x)

    def label(self, i: int) -> Hashable:
        """The class of sample i."""
        return self.data.classes[self.data.labels[self.told.rows[i]]]

    def weight_names(self, prefix: str = "") -> list[Math]:
        """w; or w1, w2, ... in a linear machine."""
        if self.dual:
            return [Math(prefix + ("(w₀, α)" if self.bias == "first" else "(α, w₀)"))]
        return [Math(f"{prefix}w{k}") for k in self.subscripts]

    def weights(self, w: object) -> Math:
        """The weights of each function, with their names."""
        named = zip(self.weight_names(), self.functions(w))
        return Math(", ".join(f"{name} = {written}" for name, written in named))

    def functions(self, w: object) -> list[Math]:
        """The weights of each function."""
        return [self.augmented(each) for each in self.told.problem.functions(w)]

    def augmented(self, v: Vector) -> Math:
        """An augmented vector, with its bias where the reader wants it."""
        return self.vector(self._placed(v))

    def vector(self, v: Iterable[float]) -> Math:
        return Math("(" + ", ".join(_entries(v, self.max_rows and MAX_ENTRIES)) + ")")

    def value(self, note: object) -> str:
        """Any note, on one line."""
        if isinstance(note, Augmented):
            note = self._matrix_of(note)
        if isinstance(note, (list, tuple)):
            if all(_is_number(x) for x in note):
                return self.vector(note)
            return "(" + ", ".join(map(self.value, note)) + ")"
        return Math(number(note)) if _is_number(note) else str(note)

    def write_note(self, page: Document, name: str, note: object) -> None:
        """A note on lines of its own."""
        if isinstance(note, Augmented):
            note = self._matrix_of(note)
        if _is_matrix(note):
            rows = elided(note, MAX_ENTRIES)
            gap = ["…"] * len(_entries(note[0], MAX_ENTRIES))
            page.matrix(
                name, [gap if isinstance(r, Gap) else _entries(r, MAX_ENTRIES) for r in rows]
            )
        elif isinstance(note, str):
            page.line(f"{name}: {note}")
        else:
            page.line(Math(f"{name} = {self.value(note)}"))

    def write_table(
        self,
        page: Document,
        head: Sequence[str],
        items: Iterable[T],
        row: Callable[[T], Sequence[object]],
        mark: str = "",
    ) -> None:
        """A row for each item, less the middle of a long table."""
        rows = [
            [f"… {counted(item, 'row')} not shown …"] if isinstance(item, Gap) else row(item)
            for item in elided(items, self.max_rows)
        ]
        page.table(head, rows, mark)

    def _placed(self, v: Vector) -> Vector:
        return [v[-1], *v[:-1]] if self.bias == "first" else v

    def _matrix_of(self, note: Augmented) -> Matrix:
        rows = [self._placed(v) for v in note.vectors]
        return transpose(rows) if note.as_columns else rows


def _is_matrix(note: object) -> TypeGuard[Matrix]:
    """Whether a note is rows of numbers, all of one length."""
    if not (isinstance(note, (list, tuple)) and note):
        return False
    if not all(isinstance(row, (list, tuple)) and len(row) == len(note[0]) > 0 for row in note):
        return False
    return all(_is_number(x) for row in note for x in row)


def _is_number(note: object) -> TypeGuard[float]:
    return isinstance(note, (float, Rational))


def _entries(v: Iterable[float], most: int | None) -> list[str]:
    return ["…" if isinstance(x, Gap) else number(x) for x in elided(v, most)]
