"""From the samples and the splits to the problems that a solver sees."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from operator import neg
from typing import NamedTuple

from ..any_problem import AnyProblem
from ..errors import InputError
from ..frozen import Frozen
from ..linalg import Matrix, Vector, dot, times
from ..linalg.moments import Scaler
from ..plugins.parts import Part
from ..plugins.traits import Form
from ..protocols import JointProblem, Problem, Solver, Split
from ..runs import Run
from .layout import Layout
from .plan import Budget, Plan


class Conditions(NamedTuple):
    """What the tasks of one model have in common."""

    solver: Part[Solver]
    budget: Budget
    by_hand: bool
    n_tasks: int
    scaler: Scaler | None  # None in the dual, where the weights are α
    standardized: bool

    def in_own_units(self, w: Vector) -> Vector:
        """The weights on x that give the same g as w does on the standardised rows."""
        if self.scaler is None:
            return w
        if self.standardized:  # weights are comparable, and one that is only rounding error is 0
            noise = 1e-14 * max(map(abs, w))
            w = [x if abs(x) > noise else 0.0 for x in w]
        weights = times(w, self.scaler.factors)
        return Frozen([*weights, w[-1] - dot(weights, self.scaler.origin)])


class Task(NamedTuple):
    """One problem, the form of the solver that takes it, and where it came from."""

    problem: AnyProblem
    form: Form
    earlier: Run  # what the run starts from, in the user's units
    split: Split | None  # None for a linear machine
    rows: Sequence[int]  # each sample's row in X
    conditions: Conditions


class Separately:
    """A two-class problem for each split. A chunk of a stream may have no samples for some."""

    def __init__(self, layout: Layout, plan: Plan) -> None:
        self.layout = layout
        self.plan = plan
        self.conditions = _conditions(layout, plan)
        self.members = layout.samples.members()
        self.negated = _Negated(layout.samples.rows)
        present = set(layout.samples.labels)
        self.numbers = [
            number
            for number, (positive, negative) in enumerate(layout.splits)
            if not present.isdisjoint(positive + negative)
        ]

    def task(self, number: int) -> Task:
        layout = self.layout
        Y = layout.samples.rows
        labels = layout.samples.labels
        split = layout.splits[number]
        members = self.members_of(split)
        signed = [Y[i] if labels[i] in split.positive else self.negated[i] for i in members]
        rows, c, b = self.weighed(members, (y[-1] for y in signed))
        earlier = layout.runs[number]
        initial = _in_standard_units(earlier.w, layout.scaler)
        problem = Problem(
            signed,
            c,
            b,
            initial,
            layout.samples.number,
            earlier.updates,
            split,
            layout.first_seen,
            class_weights=layout.class_weights,
        )
        form = self.plan.solver.traits.two_class
        assert form  # every solver has it
        return Task(problem, form, earlier, split, rows, self.conditions)

    def members_of(self, split: Split) -> list[int]:
        """The samples on either side."""
        members = []
        for k in split.positive + split.negative:
            members += self.members[k]
        members.sort()
        return members

    def weighed(
        self, members: list[int], signs: Iterable[float]
    ) -> tuple[list[int], Vector, Vector]:
        """Some samples' rows in X, their weights and their targets b."""
        samples = self.layout.samples
        rows = [samples.order[i] for i in members]
        c = [samples.weights[i] for i in members]
        if self.plan.balanced:
            c = balanced(c, list(signs))
        if self.plan.margins:
            return rows, c, [samples.number(self.plan.margins[i]) for i in rows]
        return rows, c, [samples.number(1)] * len(rows)


class _Negated(dict[int, Vector]):
    """−y for each sample, made once, since the splits mostly negate the same ones."""

    def __init__(self, samples: Matrix) -> None:
        self.samples = samples

    def __missing__(self, i: int) -> Vector:
        self[i] = list(map(neg, self.samples[i]))
        return self[i]


class Together:
    """One problem for all the functions of a linear machine."""

    numbers = (0,)

    def __init__(self, layout: Layout, plan: Plan) -> None:
        if plan.margins:
            raise InputError("margins are for two-class problems, and a linear machine has none")
        self.layout = layout
        self.plan = plan

    def task(self, number: int) -> Task:
        layout = self.layout
        plan = self.plan
        samples = layout.samples
        classes = [split.positive for split in layout.splits]
        c = samples.weights
        if plan.balanced:
            c = balanced(c, [classes[k][0] for k in samples.labels])
        earlier = layout.runs[number]
        initial = [_in_standard_units(w, layout.scaler) for w in earlier.w]
        problem = JointProblem(
            samples.rows,
            samples.labels,
            c,
            initial,
            samples.number,
            earlier.updates,
            classes,
            layout.first_seen,
            class_weights=layout.class_weights,
        )
        form = plan.solver.traits.joint
        if not form:
            from .kesler import through_kesler

            form = through_kesler(plan.solver)
        return Task(problem, form, earlier, None, samples.order, _conditions(layout, plan))


def _in_standard_units(w: Vector, scaler: Scaler) -> Vector:
    """The reverse of `Conditions.in_own_units`."""
    weights = [x / factor if factor else 0.0 for x, factor in zip(w, scaler.factors)]
    weights.append(w[-1] + dot(w[:-1], scaler.origin))
    return weights


def _conditions(layout: Layout, plan: Plan) -> Conditions:
    return Conditions(
        plan.solver, plan.budget, plan.by_hand, len(layout.runs), layout.scaler, plan.standardize
    )


def balanced(weights: Vector, groups: Sequence[float]) -> Vector:
    """The same total weight, shared equally among the groups."""
    totals = dict.fromkeys(groups, 0.0)
    for group, c in zip(groups, weights):
        totals[group] += c
    share = sum(totals.values()) / len(totals)
    return [c * share / totals[group] for group, c in zip(groups, weights)]
