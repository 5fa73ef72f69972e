"""A fitted model: plain data, and the way from a raw row to a label.

row → encoder → feature maps → g(x) for each split → a score for each class → label
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import isfinite
from typing import Any

from ..data.encoder import Encoder
from ..data.rows import PLAIN_ROWS, Row, as_rows, place
from ..errors import InputError
from ..hyperplane import Hyperplane
from ..linalg import Matrix, Vector, dot, softmax
from ..linalg.moments import Moments
from ..linalg.vectors import BLOCK
from ..protocols import Decision, Discriminant, FeatureMap, MulticlassStrategy, Split
from .driver import Run
from .preparation import apply_map, as_floats, feature_names
from .splitting import is_joint


@dataclass(frozen=True)
class Model:
    """Everything needed to predict, print, plot, save and export."""

    classes: list[Hashable]
    encoder: Encoder
    maps: list[FeatureMap]
    strategy: MulticlassStrategy
    splits: list[Split]
    hyperplanes: list[Hyperplane]  # one a split, in the user's units
    precedence: list[int]  # who wins an exact tie: the class seen first, however it is spelt
    solver: str = ""  # its name and options; empty if the functions were given
    runs: Sequence[Run] = ()
    moments: Moments | None = None  # of the training features
    gives_log_odds: bool = False
    has_margin: bool = False
    notes: Sequence[str] = ()

    def scores(self, values: Vector) -> Vector:
        """A score for each class, from g(x) for each split."""
        if len(values) == 1 and len(self.classes) == 2:
            return [-values[0], values[0]]
        return self.strategy.scores(self.splits, values, len(self.classes))

    def winner(self, values: Vector) -> int:
        """The class with the top score."""
        scores = self.scores(values)
        top = max(scores)
        return (
            scores.index(top)
            if scores.count(top) == 1
            else max(self.precedence, key=scores.__getitem__)
        )

    def claims(self, scores: Vector) -> Vector:
        """How strongly each class claims a point: its score, or in a linear machine its lead."""
        if not is_joint(self.splits):
            return scores
        second, first = sorted(scores)[-2:]
        return [score - (second if score == first else first) for score in scores]

    def decide(self, values: Vector, threshold: float = 0) -> Decision:
        """Decided only if one class's claim is above the threshold and all the others' below."""
        scores = self.scores(values)
        claims = self.claims(scores)
        above = [k for k, claim in enumerate(claims) if claim > threshold]
        level = [k for k, claim in enumerate(claims) if claim >= threshold]
        if len(above) > 1:
            reason, candidates = "contested", above
        elif level != above:
            reason, candidates = "boundary", level
        elif above:
            reason, candidates = "decided", above
        else:
            reason, candidates = "unclaimed", self._front_runners(values, claims)
        labels = [self.classes[k] for k in candidates]
        return Decision(labels[0] if reason == "decided" else None, reason, labels, list(scores))

    def _front_runners(self, values: Vector, claims: Vector) -> list[int]:
        """The classes with a weak claim; or else those that win most contests alone."""
        sides = [split[g < 0] for split, g in zip(self.splits, values) if g]
        wins = Counter(side[0] for side in sides if len(side) == 1)
        weak = [k for k, claim in enumerate(claims) if claim >= 0]
        return weak or sorted(k for k in wins if wins[k] == max(wins.values()))

    def probabilities(self, values: Vector) -> Vector:
        """P(class | x), for a model whose g is a log of odds."""
        if self.two_class:
            return softmax([0.0, values[0]])
        return self.strategy.probabilities(self.scores(values))  # type: ignore[attr-defined, no-any-return]

    def predict(self, X: Any) -> list[Any]:
        """The top-scoring label for each row."""
        labels: list[Any] = []
        (first, second, *_), tie = self.classes, self.classes[self.precedence[0]]
        for block in self.blocks(X):
            if self.two_class:
                labels += [second if g > 0 else first if g < 0 else tie for g in block[0]]
            else:
                labels += [self.classes[self.winner(list(values))] for values in zip(*block)]
        return labels

    def values(self, X: Any) -> Iterator[Vector]:
        """g(x) for each split, for each row."""
        for block in self.blocks(X):
            yield from map(list, zip(*block))

    def values_of_one(self, x: Any) -> Vector:
        """`values` for a single row, without the cost of setting up a batch."""
        if type(x) in PLAIN_ROWS and self._takes_as_it_is(x):
            try:
                values = [dot(w, x) + w0 for w, w0 in self._functions]
                if _sound(values):
                    return values
            except (TypeError, ArithmeticError):
                pass
        return next(self.values([x]))

    def blocks(self, X: Any) -> Iterator[Matrix]:
        """For each block of rows, each split's values. Bad cells are found by what they spoil."""
        rows = as_rows(X)
        for start in range(0, len(rows), BLOCK):
            block = rows[start : start + BLOCK]
            try:
                values = self.evaluate(block) if self._takes_as_it_is(block[0]) else []
            except (TypeError, ArithmeticError):
                values = []
            if not (values and all(map(_sound, values))):
                values = self.evaluate(self.features(block, start))
                for i, row in enumerate(zip(*values)):
                    if not isfinite(sum(row)):
                        raise InputError(f"{place(block, i, start)}: g(x) is too large to compute")
            yield values

    def evaluate(self, features: Matrix) -> Matrix:
        """g = w·φ + w₀ at each row of features, for each split."""
        return [[dot(w, x) + w0 for x in features] for w, w0 in self._functions]

    def features(self, rows: list[Any], start: int = 0) -> Matrix:
        """φ(x) for raw rows."""
        features = self.encoder(rows, start=start)
        return self.mapped(as_floats(features)) if self.maps else features

    def mapped(self, rows: Matrix) -> Matrix:
        """φ(x) for rows that are already encoded."""
        for feature_map in self.maps:
            rows = apply_map(feature_map, rows)
        return rows

    def feature_names(self) -> list[str]:
        """The name of each entry of φ(x)."""
        return feature_names(self.encoder, self.maps)

    def discriminants(self) -> list[Discriminant]:
        """Each hyperplane with the labels on its two sides."""
        return [
            Discriminant(g, *(tuple(self.classes[k] for k in side) for side in split))
            for g, split in zip(self.hyperplanes, self.splits)
        ]

    @property
    def two_class(self) -> bool:
        """Whether one function tells two classes apart, with `classes[1]` on its positive side."""
        return len(self.splits) == 1 and len(self.classes) == 2

    def _takes_as_it_is(self, x: Any) -> bool:
        names = self._plain_inputs
        return len(x) == len(names) > 0 and (type(x) is not Row or x.header.names == names)

    @cached_property
    def _plain_inputs(self) -> list[str]:
        return self.encoder.header.names if self.encoder.changes_nothing and not self.maps else []

    @cached_property
    def _functions(self) -> list[tuple[Vector, float]]:
        return [(g.weights, g.bias) for g in self.hyperplanes]


def _sound(values: Vector) -> bool:
    """A NaN, an infinity or a NumPy scalar in x shows in the sum of the values."""
    total = sum(values, 0.0)
    return type(total) is float and isfinite(total)
