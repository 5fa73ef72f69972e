"""From labelled samples and a strategy to the problems that a solver sees."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from itertools import chain
from operator import neg
from typing import Any, Callable, NamedTuple

from ..errors import PluginError, blaming
from ..linalg import Matrix, Vector, mean
from ..protocols import JointProblem, MulticlassStrategy, Problem, Split
from ..registry import is_built_in, name_of
from .driver import AnyProblem, Run
from .kesler import Kesler

TWO_CLASSES = Split((1,), (0,))


class Samples(NamedTuple):
    """Augmented samples (x, 1), with their class indices and weights."""

    rows: Matrix
    labels: list[int]
    weights: Vector
    n_classes: int
    number: Callable[[Any], float] = float

    def members(self) -> list[list[int]]:
        """The rows of each class."""
        members: list[list[int]] = [[] for _ in range(self.n_classes)]
        for i, k in enumerate(self.labels):
            members[k].append(i)
        return members

    def zeros(self, n_functions: int) -> Matrix:
        """Starting weights."""
        return [[self.number(0)] * len(self.rows[0]) for _ in range(n_functions)]

    def means(self) -> Matrix | None:
        """The mean of each class, or None if one has no rows."""
        groups = [([self.rows[i] for i in m], [self.weights[i] for i in m]) for m in self.members()]
        return [mean(rows, c)[:-1] for rows, c in groups] if all(c for _, c in groups) else None


class Task(NamedTuple):
    """One problem, and where it came from."""

    position: int  # of its split; 0 for a joint problem, which stands for all the splits
    rows: Sequence[int]
    problem: AnyProblem


def choose_splits(
    strategy: MulticlassStrategy, classes: Sequence[Hashable], samples: Samples | None = None
) -> list[Split]:
    """Ask the strategy what to train. Two classes need one discriminant, whatever it is."""
    n = len(classes)
    if n == 2 and samples and getattr(strategy, "hierarchy", None) is None:
        return [TWO_CLASSES]
    wants_more = getattr(getattr(strategy.splits, "__code__", None), "co_argcount", 0) > 2
    more = (list(classes), samples and samples.means()) if wants_more else ()
    with blaming(lambda: f"the strategy {name_of('strategy', strategy)!r}"):
        splits = [Split(tuple(p), tuple(q)) for p, q in strategy.splits(n, *more)]
        if not is_built_in("strategy", strategy):
            check_splits(strategy, splits, n)
    return [TWO_CLASSES] if n == 2 and samples else splits


def check_splits(strategy: MulticlassStrategy, splits: Sequence[Split], n: int) -> None:
    """Require splits that can be trained, and a score for each class."""
    problem = ""
    if list(splits) != [Split((k,), ()) for k in range(n)]:
        for p, q in splits:
            if not (p and q and len({*p, *q} & set(range(n))) == len(p) + len(q)):
                problem = f"has the split {p} against {q}; each side needs its own class indices"
    if not splits:
        problem = "has no splits"
    if not problem and (found := len(strategy.scores(splits, [1.0] * len(splits), n))) != n:
        problem = f"gives {found} scores for {n} classes"
    if problem:
        raise PluginError(f"the strategy {name_of('strategy', strategy)!r} {problem}")


def is_joint(splits: Sequence[Split]) -> bool:
    """Whether the functions are trained together, as a linear machine."""
    return not splits[0].negative


def count_runs(splits: Sequence[Split]) -> int:
    """One run for a linear machine, and otherwise one for each split."""
    return 1 if is_joint(splits) else len(splits)


def weights_of(splits: Sequence[Split], runs: Sequence[Run]) -> Matrix:
    """A row of weights for each split, from one joint run or from a run each."""
    return list(runs[0].w) if is_joint(splits) else [run.w for run in runs]


def solver_for(solver: Any, splits: Sequence[Split]) -> Any:
    """The solver itself, or Kesler's construction around it if it must be joint and is not."""
    return Kesler(solver) if is_joint(splits) and not hasattr(solver, "solve_joint") else solver


def tasks(
    samples: Samples, splits: Sequence[Split], initial: Matrix, balanced: bool = False
) -> Iterator[Task]:
    """A problem for each split that has any samples, or one for them all if they are joint."""
    Y, labels, weights, _, number = samples
    if is_joint(splits):
        c = _balance(weights, labels) if balanced else weights
        yield Task(0, range(len(Y)), JointProblem(Y, labels, c, initial, number))
        return
    members, one = samples.members(), number(1)
    negated: dict[int, Vector] = {}  # shared by the splits, which mostly negate the same rows
    for position, (positive, negative) in enumerate(splits):
        rows = sorted(chain.from_iterable([members[k] for k in positive + negative]))
        if rows:
            for k in negative:
                if members[k] and members[k][0] not in negated:
                    negated.update({i: list(map(neg, Y[i])) for i in members[k]})
            signed = [Y[i] if labels[i] in positive else negated[i] for i in rows]
            c = [weights[i] for i in rows]
            if balanced:
                c = _balance(c, [y[-1] for y in signed])
            problem = Problem(signed, c, [one] * len(rows), initial[position], number)
            yield Task(position, rows, problem)


def _balance(weights: Vector, groups: Sequence[float]) -> Vector:
    """The same total weight, shared equally among the groups."""
    totals = dict.fromkeys(groups, 0.0)
    for group, c in zip(groups, weights):
        totals[group] += c
    share = sum(totals.values()) / len(totals)
    return [c * share / totals[group] for group, c in zip(groups, weights)]
