"""The table of a run: a row for each sample that the solver took, or else for each step."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Callable, NamedTuple

from ..linalg import matvec
from ..protocols import Step
from ..text.document import Document
from ..text.wording import Math, listed, number
from ..transcript import Turn
from .notation import Notation


class Columns(NamedTuple):
    """Some columns of the table: their heads, and their cells in a turn's row."""

    heads: Sequence[str]
    cells: Callable[[Turn], Sequence[object]]


class StepTable:
    """The columns are those that the steps have something to put in."""

    def __init__(self, notation: Notation, steps: Sequence[Step]) -> None:
        self.notation = notation
        self.told = notation.told
        self.problem = notation.told.problem
        self.steps = steps
        self.by_samples = self.told.in_turn or any(step.rows for step in steps)
        self.exists = self.by_samples or len(steps) > 1

    def write(self, page: Document) -> None:
        columns = [Columns(["k"], lambda turn: [turn.ordinal])]
        if self.told.in_turn:
            columns += self._one_sample()
        elif self.by_samples:
            columns.append(self._several_samples())
        if any(step.rate is not None for step in self.steps):
            columns.append(self._told("η", lambda step: step.rate))
        columns.append(
            Columns(self.notation.weight_names("new " if self.by_samples else ""), self._new)
        )
        if any(step.running is not None for step in self.steps):
            heads = [f"kept {name}" for name in self.notation.weight_names()]
            columns.append(Columns(heads if len(heads) > 1 else ["kept"], self._kept))
        if any(step.criterion is not None for step in self.steps[:-1]):
            columns.append(self._told("J", lambda step: step.criterion))
        columns += map(self._noted, self._note_names())
        if any(step.remark for step in self.steps[:-1]):
            columns.append(self._told("", lambda step: step.remark))

        def row(turn: Turn) -> list[object]:
            return [cell for each in columns for cell in each.cells(turn)]

        heads = [head for each in columns for head in each.heads]
        self.notation.write_table(page, heads, self.told.turns(), row, "turns")

    def _one_sample(self) -> list[Columns]:
        notation, problem = self.notation, self.problem
        several = len(notation.subscripts) > 1
        scores = [Math(f"{w}·y") for w in notation.weight_names()] if several else [notation.lead]
        negated = not several and not notation.dual  # then y shows the class, by its sign

        def sample(turn: Turn) -> list[object]:
            if not turn.rows:
                return [turn.epoch, "", "", *[""] * len(scores)]
            (i,) = turn.rows
            if several:
                values = matvec(problem.functions(turn.before), problem.samples[i])
            else:
                values = problem.leads(turn.before, turn.rows)
            which = notation.point(i) if negated else notation.label(i)
            return [turn.epoch, notation.sample(i), which, *(Math(number(g)) for g in values)]

        def verdict(turn: Turn) -> list[str]:
            if not turn.rows:
                return [""]
            (lead,) = problem.leads(turn.before, turn.rows)
            if lead < 0 or (lead == 0 and turn.step):
                return ["wrong"]
            return ["too close" if turn.step else "right"]

        shown = Columns(["pass", "sample", Math("y") if negated else "class", *scores], sample)
        if any(step.residuals for step in self.steps):
            return [shown, self._told("b - w·y", lambda step: step.residuals and step.residuals[0])]
        return [shown, Columns(["verdict"], verdict)]

    def _several_samples(self) -> Columns:
        def cells(turn: Turn) -> list[object]:
            names = Math(listed(map(self.notation.sample, turn.rows)))
            return [
                turn.epoch,
                names,
                self.notation.vector(self.problem.leads(turn.before, turn.rows)),
            ]

        return Columns(
            ["pass", "samples", self.notation.lead if self.told.split else "lead"], cells
        )

    def _new(self, turn: Turn) -> list[str]:
        """The weights after a step. Beside a single sample, only those that have changed."""
        before, after = self.problem.functions(turn.before), self.problem.functions(turn.after)
        only_changes = self.told.in_turn and (turn.step is None or len(after) > 1)
        return [
            "" if only_changes and new == old else self.notation.augmented(new)
            for old, new in zip(before, after)
        ]

    def _kept(self, turn: Turn) -> Sequence[str]:
        if turn.step is None:
            return [""] * len(self.notation.subscripts)
        return self.notation.functions(turn.step.w)

    def _note_names(self) -> list[str]:
        """The notes that need a column. Those of the last step are written out below the table."""
        names: dict[str, None] = {}
        for step in self.steps[:-1]:
            names.update(dict.fromkeys(step.notes or ()))
        return list(names)

    def _noted(self, name: str) -> Columns:
        return self._told(name, lambda step: (step.notes or {}).get(name))

    def _told(self, head: str, read: Callable[[Step], object]) -> Columns:
        def cells(turn: Turn) -> list[str]:
            value = None if turn.step is None else read(turn.step)
            return ["" if value is None else self.notation.value(value)]

        return Columns([Math(head)], cells)
