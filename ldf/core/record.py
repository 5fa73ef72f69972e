"""The record of a traced run, and the rows of its worked table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ..hyperplane import Hyperplane
from ..protocols import FeatureMap, JointProblem, MulticlassStrategy, Split, Step
from ..util.text import listed
from .driver import AnyProblem, Run, checks_in_turn, goes_in_order
from .model import Model
from .preparation import Data
from .splitting import TWO_CLASSES, weights_of


class Turn(NamedTuple):
    """One row of a worked table: a sample shown, or a whole step."""

    ordinal: int
    epoch: int
    rows: tuple[int, ...]
    before: Any
    after: Any
    step: Step | None  # None if the sample was right and nothing changed


class Part(NamedTuple):
    """One problem, and what the solver did with it."""

    solver: Any
    split: Split | None  # None for a linear machine
    rows: Sequence[int]  # each sample's row in X
    problem: AnyProblem
    run: Run

    @property
    def joint(self) -> bool:
        return isinstance(self.problem, JointProblem)

    @property
    def method(self) -> Any:
        """The user's solver, without Kesler's construction around it."""
        return getattr(self.solver, "inner", self.solver)

    @property
    def in_turn(self) -> bool:
        """Whether the solver looks at the samples one by one, in order."""
        single = all(len(step.rows) <= 1 for step in self.run.steps)
        return goes_in_order(self.solver) and single and getattr(self.solver, "batch_size", 1) == 1

    @property
    def restarts(self) -> bool:
        return getattr(self.solver, "order", "") == "restart"

    def turns(self) -> Iterator[Turn]:
        """The steps, and between them any samples that were shown and changed nothing."""
        n, w, in_turn = len(self.rows), self.problem.initial, self.in_turn
        shown, epoch, row = 0, 1, 0

        def right_until(end_epoch: int, end_row: int) -> Iterator[Turn]:
            nonlocal shown, epoch, row
            while (epoch, row) < (end_epoch, end_row):
                shown += 1
                yield Turn(shown, epoch, (row,), w, w, None)
                epoch, row = epoch + (row + 1) // n, (row + 1) % n

        for step in self.run.steps:
            if in_turn and not step.rows:
                continue
            if in_turn:
                yield from right_until(step.epoch, step.rows[0])
                epoch, row = (epoch + 1, 0) if self.restarts or row + 1 == n else (epoch, row + 1)
            shown, before, w = shown + 1, w, (step.notes or {}).get("running", step.w)
            yield Turn(shown, step.epoch, step.rows, before, w, step)
        if in_turn and self.run.status == "converged":
            yield from right_until(self.run.epochs + 1, 0)

    @property
    def samples_shown(self) -> int:
        """Up to the last update and, if it converged, until every sample in a row was right."""
        n, updates = len(self.rows), [step for step in self.run.steps if step.rows]
        if not self.in_turn:
            return n * self.run.epochs
        shown = n * (self.run.status == "converged" and checks_in_turn(self.solver))
        if self.restarts:
            return shown + sum(step.rows[0] + 1 for step in updates)
        return shown + (n * (updates[-1].epoch - 1) + updates[-1].rows[0] + 1 if updates else 0)


class Record(NamedTuple):
    """Everything that a worked solution or an animation is made from."""

    solver: str
    data: Data
    maps: list[FeatureMap]
    strategy: MulticlassStrategy
    splits: list[Split]
    parts: list[Part]
    floats_because: str  # empty if the arithmetic was exact

    def model(self, part: Part | None = None, w: Any = None) -> Model:
        """The final model or, given a part and some weights for it, that part's at that moment."""
        classes, splits, W = self.data.classes, self.splits, w
        if part is None:
            runs = [each.run for each in self.parts]
            W = [] if any(run.w is None for run in runs) else weights_of(splits, runs)
        elif part.split:
            sides = [listed(classes[k] for k in side) for side in part.split]
            classes, splits, W = [sides[1], sides[0]], [TWO_CLASSES], [w]
        planes = [Hyperplane(row[:-1], row[-1]) for row in W]
        has_margin = getattr(self.parts[0].solver, "has_margin", False)
        order = list(range(len(classes)))
        return Model(
            classes,
            self.data.encoder,
            self.maps,
            self.strategy,
            splits,
            planes,
            order,
            self.solver,
            has_margin=has_margin,
        )
