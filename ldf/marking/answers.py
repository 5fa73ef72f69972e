"""A final answer, on its merits. The solver says which answers are as good as its own."""

from __future__ import annotations

from math import inf

from ..dual import DualProblem
from ..linalg import Matrix, Vector, add, dot, rounding, subtract
from ..plugins.marking import guidance
from .replay import Replay
from .written import NOISE, Written


def merit(replay: Replay, written: Written, own: Matrix | None) -> str:
    """Why the answer is right: "same", "separating", "direction", "optimum" or "function".

    It is "" for a wrong answer. `own` is the solver's.
    """
    wanted = guidance(replay.solver).answer
    if own and written.matches(own):
        return "same"
    if wanted == "separating":
        return "separating" if min(replay.leads(replay.weights_of(written))) > 0 else ""
    if own is None:
        return ""
    if wanted == "direction":
        return "direction" if is_multiple(written, own) else ""
    if not _is_as_good(replay, replay.weights_of(written), own):
        return ""
    return "function" if isinstance(replay.problem, DualProblem) else "optimum"


def is_multiple(written: Written, W: Matrix) -> bool:
    """Whether some c > 0 makes c W what was written, to the digits given.

    Only the differences between the functions of a linear machine matter.
    """
    values, slacks = written.values, written.slack
    if len(W) > 1:
        W = [subtract(w, W[0]) for w in W[1:]]
        values = [subtract(v, values[0]) for v in values[1:]]
        slacks = [add(s, slacks[0]) for s in slacks[1:]]
    least, most = 0.0, inf  # the range of c
    for w, row, row_slacks in zip(W, values, slacks):
        noise = NOISE * max(map(abs, row))
        for x, value, slack in zip(w, row, row_slacks):
            if slack or isinstance(x, float):
                slack += noise
            if x:
                low, high = sorted([(value - slack) / x, (value + slack) / x])
                least = max(least, low)
                most = min(most, high)
            elif abs(value) > slack:
                return False
    return 0 < least <= most


def _is_as_good(replay: Replay, W: Matrix, own: Matrix) -> bool:
    """An optimum need not be the only one."""
    is_an_optimum = replay.solver.traits.finite and replay.run.status == "converged"
    if not is_an_optimum or len(W) > 1 or len(W[0]) != len(own[0]):
        return False
    if isinstance(replay.problem, DualProblem):
        return _are_equivalent(replay.problem, W[0], own[0])
    J = replay.told.working.criterion
    if J is None:
        return False
    least = J(own[0])
    return J(W[0]) <= least + rounding(least, 1e-12) * abs(least)


def _are_equivalent(problem: DualProblem, w: Vector, own: Vector) -> bool:
    """Multipliers that give the same function and the same sums, with none newly negative."""

    def effects(v: Vector) -> Vector:
        return [*problem.leads(v), sum(v[:-1]), dot(v[:-1], problem.signs)]

    gaps = subtract(effects(w), effects(own))
    same = all(abs(gap) <= rounding(gap, 1e-7) for gap in gaps)
    return same and min(w[:-1]) >= min(0, *own[:-1])
