"""The linear machine: x is in class k if gₖ(x) > gⱼ(x) for every j ≠ k.

The c functions are trained together. The regions are convex and leave nothing ambiguous but the
boundaries themselves. It is the special case gᵢⱼ = gᵢ − gⱼ of one against one, so whatever it
separates is pairwise separable; the converse is false.

>>> import ldf
>>> g = [ldf.Hyperplane([-1, 1], 0), ldf.Hyperplane([1, 1], -1), ldf.Hyperplane([0, -1], 0)]
>>> clf = ldf.Classifier.from_hyperplanes(g, [1, 2, 3], strategy="linear-machine")
>>> clf.decide([2, 2]).label, clf.decide([0.5, 0.25]).candidates
(2, [1, 2, 3])
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..linalg import Vector, softmax
from ..protocols import Contest, Split
from ..text.language import Sentence


@dataclass(frozen=True)
class LinearMachine:
    """One function for each class, trained together; the largest wins."""

    def splits(self, n_classes: int) -> list[Split]:
        return [Split((k,), ()) for k in range(n_classes)]

    def scores(self, splits: Sequence[Split], values: Vector, n_classes: int) -> Vector:
        return values

    def contests(self, splits: Sequence[Split], n_classes: int) -> list[Contest]:
        return [Contest(k, k, +1) for k in range(n_classes)]

    def rule(self) -> str:
        return Sentence("x is in the class whose function is larger than every other.")

    def probabilities(self, scores: Vector) -> Vector:
        return softmax(scores)

    def formula(self) -> str:
        return "score"
