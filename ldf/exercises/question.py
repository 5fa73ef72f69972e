"""A question with its solution, and the words that several kinds of question share."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from math import lcm

from ..hyperplane import Hyperplane
from ..proofs import Proof
from ..text.document import Document
from ..text.language import Sentence, joined, lines, pieces
from ..text.wording import Math, vector
from ..worked.trace import Trace
from .decisions import Decisions
from .dice import Point


@dataclass(frozen=True, repr=False)
class Exercise:
    """If there is a solver, the solution is `ldf.trace(X, y, solver, **options)`."""

    X: list[list[int]]
    y: list[Hashable]  # if functions are given, these are the answers, with None for undecided
    question: str
    solution: Trace | Proof | Decisions
    solver: str | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    functions: Sequence[Hyperplane] = ()  # those that the question gives

    def document(self, lang: str = "en", solution: bool = False) -> Document:
        """The question, and below it the solution if that is asked for."""
        page = Document(lang)
        for is_break, parts in groupby(pieces(self.question, lang), lambda part: part == "\n"):
            if not is_break:  # `paragraph` would set the mathematics as text
                page.line(*parts)
        if solution:
            page.extend(self.solution.document(lang=lang))
        return page

    def __repr__(self) -> str:
        return self.document().to_text()

    def _repr_html_(self) -> str:
        return self.document().to_html()


def rows(points: Iterable[Point]) -> list[list[int]]:
    return [list(point) for point in points]


def named_points(points: Iterable[Point]) -> list[Math]:
    """p1 = (1, 2), and so on. The names x1 and x2 are taken, by the coordinates."""
    return [Math(f"p{i} = {vector(point)}") for i, point in enumerate(points, start=1)]


def samples(points: Sequence[Point], y: Sequence[int]) -> Sentence:
    """A line for each class."""
    names = named_points(points)
    said = []
    for k in sorted(set(y)):
        own = [name for name, label in zip(names, y) if label == k]
        said.append(Sentence("Samples of class {k}: {points}.", k=k, points=joined(own, by=", ")))
    return lines(*said)


def augmenting(inputs: str = "x1, x2") -> Sentence:
    return Sentence(
        "Write each sample as {y}, and negate those of class 2. The bias is the last entry of {w}.",
        y=Math(f"y = ({inputs}, 1)"),
        w=Math("w"),
    )


def denominator(values: Iterable[float]) -> int:
    """The least one that the values have in common."""
    return lcm(*(Fraction(value).denominator for value in values))
