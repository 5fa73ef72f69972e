"""The three things that you can plug in, and the plain data that they exchange."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, Callable, NamedTuple, Protocol

from .hyperplane import Hyperplane
from .linalg import Matrix, Vector, dot, matvec, scale


class Problem(NamedTuple):
    """Two classes: find w with w·y > 0 for every sample y.

    Each sample is augmented and sign-normalised: y = (x, 1) for the positive class and
    y = −(x, 1) for the negative class. So w = (weights, bias), with the bias last.
    """

    samples: Matrix
    sample_weights: Vector  # how many times each sample counts; all above 0
    margins: Vector  # b, the targets in w·y = b; ones unless a trace sets them
    initial: Vector  # where w starts; zeros unless a trace or `partial_fit` sets it
    number: Callable[[Any], float] = float  # makes a float, or in a trace a fraction
    earlier_updates: int = 0  # made by earlier calls of `partial_fit`

    def side(self, sign: int) -> Matrix:
        """The plain rows x of the positive (+1) or the negative (−1) class."""
        return [y[:-1] if sign > 0 else scale(-1, y[:-1]) for y in self.samples if y[-1] == sign]

    def side_weights(self, sign: int) -> Vector:
        """The sample weights that go with `side`."""
        return [c for y, c in zip(self.samples, self.sample_weights) if y[-1] == sign]

    def leads(self, w: Vector, rows: Sequence[int] | None = None) -> Vector:
        """w·y for each sample, or for some. It is above 0 where w is right."""
        Y = self.samples
        return matvec(Y, w) if rows is None else [dot(Y[i], w) for i in rows]


class JointProblem(NamedTuple):
    """Many classes at once: find a wₖ for each so that a sample's own class scores highest.

    Samples are augmented, y = (x, 1), and not negated. Weights are a matrix W, a row a class.
    """

    samples: Matrix
    labels: list[int]  # each sample's class, counted from 0
    sample_weights: Vector
    initial: Matrix
    number: Callable[[Any], float] = float
    earlier_updates: int = 0

    def leads(self, W: Matrix, rows: Sequence[int] | None = None) -> Vector:
        """How far each sample's own class scores above its best rival."""
        leads = []
        for i in range(len(self.samples)) if rows is None else rows:
            g = matvec(W, self.samples[i])
            leads.append(g.pop(self.labels[i]) - max(g))
        return leads


class Step(NamedTuple):
    """One change of the weights."""

    w: Any  # the answer so far: a vector, or a matrix for a JointProblem; never changed later
    epoch: int  # the pass that it belongs to, from 1
    rows: tuple[int, ...] = ()  # the samples that caused it
    notes: Mapping[str, Any] | None = None  # numbers, vectors or matrices for the worked solution
    inseparable: bool = False  # the solver has shown that no hyperplane separates the classes


class Split(NamedTuple):
    """What one discriminant separates, as class indices. No negatives means trained jointly."""

    positive: tuple[int, ...]
    negative: tuple[int, ...]


class Discriminant(NamedTuple):
    """A learnt function, with the labels on its two sides."""

    hyperplane: Hyperplane
    positive: tuple[Hashable, ...]
    negative: tuple[Hashable, ...]


class Decision(NamedTuple):
    """The strict textbook verdict on one point."""

    label: Any  # None unless decided
    reason: str  # decided, boundary, contested or unclaimed
    candidates: list[Any]  # the classes still in the running
    scores: Vector  # one a class


class Solver(Protocol):
    """A way to find w. docs/plugins.md lists the optional attributes, such as `solve_joint`."""

    def solve(self, problem: Problem) -> Iterator[Step]:
        """Yield a Step whenever w changes, and return when it is final. The driver sets limits."""


class MulticlassStrategy(Protocol):
    """A way to tell many classes apart with linear discriminants."""

    def splits(self, n_classes: int) -> Sequence[Split]:
        """What to train. Two more parameters, if it has them, get the labels and class means."""

    def scores(self, splits: Sequence[Split], values: Vector, n_classes: int) -> Vector:
        """A score a class, from a value g(x) a split. A class claims x if its score is above 0."""


class FeatureMap(Protocol):
    """x ↦ φ(x). A hyperplane among the φ(x) is a curved boundary among the x."""

    def fit(self, rows: Matrix, sample_weights: Vector, standardize: bool) -> FeatureMap:
        """A map that is ready for rows like these. With `standardize` it may move and rescale."""

    def __call__(self, x: Vector) -> Vector:
        """φ(x)."""

    def names(self, inputs: Sequence[str]) -> list[str]:
        """A name for each entry of φ(x), given the names of the inputs."""
