"""The driver: it takes a solver's steps, applies the limits, and says how the run ended."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from math import inf
from typing import Any, NamedTuple, Union

from ..errors import DivergedError, InseparableError, LdfError, PluginError, blamed
from ..protocols import JointProblem, Problem, Step
from ..registry import name_of
from ..util.text import counted
from ..util.work import report

AnyProblem = Union[Problem, JointProblem]

MAX_EPOCHS = 1000  # by default, for solvers that might never stop
MAX_FINITE_EPOCHS = 100_000  # a safety net for those that should
PATIENCE = 30_000  # samples shown without fewer errors, after which a default run gives up
STEPS_A_SAMPLE = 1000  # in one pass; more means that the epoch is never counted up
MAX_DIGITS = 1000  # of an exact weight's denominator
_TOO_LONG, _TOO_LARGE = 10**MAX_DIGITS, 1e200


class Budget(NamedTuple):
    """When to stop a solver that has not stopped, and what to keep."""

    max_epochs: int | None = None  # None: the defaults above
    max_steps: float = inf
    keep_best: bool = True  # at a limit: the best weights among the ends of passes, or the last
    record: bool = False  # keep every step, and report a failure as a status
    patience: int = PATIENCE


class Run(NamedTuple):
    """How training one discriminant, or one linear machine, went."""

    status: str  # converged, limit, inseparable or diverged
    w: Any  # in the solver's units; None if there is no answer
    updates: int
    epochs: int  # including a final pass with no mistake
    errors: int  # training samples on the wrong side or on the boundary
    reason: str = ""
    steps: Sequence[Step] = ()


def drive(solver: Any, problem: AnyProblem, budget: Budget) -> Run:
    """Run a solver. `limit` means only that the budget ran out, never that it had to."""
    joint, finite = isinstance(problem, JointProblem), getattr(solver, "finite", False)
    max_epochs = budget.max_epochs or (MAX_FINITE_EPOCHS if finite else MAX_EPOCHS)
    patient = budget.max_epochs or finite
    batch = MAX_EPOCHS if patient else max(5, budget.patience // len(problem.samples))
    best, steps = _Best(problem), []
    last, n_steps, with_rows, status, reason = Step(problem.initial, 0), 0, 0, "converged", ""
    given = problem._replace(initial=_copy(problem, problem.initial)) if budget.record else problem
    longest = overdue = STEPS_A_SAMPLE * len(problem.samples)
    try:
        for step in solver.solve_joint(given) if joint else solver.solve(given):
            if type(step) is not Step:
                raise PluginError(f"{_name(solver)} yielded {step!r:.60}, which is not a Step")
            if n_steps >= budget.max_steps:
                status, reason = "limit", f"stopped at the limit of {counted(n_steps, 'step')}"
                break
            if step.epoch != last.epoch:  # a pass has ended
                overdue = n_steps + longest
                if n_steps:
                    _check(solver, problem, last.w)
                    best.waiting += [last.w] * budget.keep_best
                if step.epoch > max_epochs:
                    status = "limit"
                    reason = f"stopped at the limit of {counted(max_epochs, 'pass', 'passes')}"
                    break
                if len(best.waiting) >= batch and not best.improves() and not patient:
                    status, reason = "limit", f"stopped after {batch:,} passes with no fewer errors"
                    break
                report("pass", step.epoch)
            elif n_steps > overdue:
                raise PluginError(f"{_name(solver)} is stuck in pass {step.epoch}; count epochs up")
            step = _kept(solver, problem, step) if budget.record else step
            last, n_steps, with_rows = step, n_steps + 1, with_rows + bool(step.rows)
            if budget.record:
                steps.append(step)
                if any(getattr(x, "denominator", 1) > _TOO_LONG for x in _flat(problem, step.w)):
                    status = "limit"
                    reason = f"the fractions passed {MAX_DIGITS:,} digits; floats can go on"
                    break
            if step.inseparable:
                status = "inseparable"
                break
        if n_steps:
            _check(solver, problem, last.w)
    except (DivergedError, InseparableError, OverflowError) as error:
        failed = "inseparable" if isinstance(error, InseparableError) else "diverged"
        if budget.record:
            notes = vars(error) or None  # the proof, if there is one
            steps += [Step(last.w, last.epoch + 1, (), notes, True)] * (notes is not None)
            return Run(failed, None, n_steps, last.epoch, len(problem.samples), str(error), steps)
        if failed == "inseparable":
            raise
        raise DivergedError(f"{_name(solver)} diverged: {error}") from None
    except LdfError:
        raise
    except Exception as error:
        raise blamed(_name(solver), error) from error

    w = last.w
    if status == "limit" and budget.keep_best:
        best.improves()
        w = best.w
    errors = len([lead for lead in problem.leads(w) if lead <= 0])
    if errors and not n_steps and status == "converged":
        raise PluginError(f"{_name(solver)} yielded nothing, though its starting w makes mistakes")
    clean_pass = status == "converged" and (not n_steps or (last.rows and checks_in_turn(solver)))
    return Run(
        status, w, with_rows or n_steps, last.epoch + bool(clean_pass), errors, reason, steps
    )


def goes_in_order(solver: Any) -> bool:
    """Whether a solver says that it goes through the samples in order."""
    return getattr(solver, "online", False) or hasattr(solver, "order")


def checks_in_turn(solver: Any) -> bool:
    """Whether a solver goes through the samples in order, and updates only on a mistake."""
    return goes_in_order(solver) and not getattr(solver, "always_updates", False)


class _Best:
    """The weights with the least weighted error. The later of two equals is preferred."""

    def __init__(self, problem: AnyProblem) -> None:
        self.problem, self.w, self.error = problem, problem.initial, inf
        self.waiting: list[Any] = []
        self.order: Sequence[int] = range(len(problem.samples))

    def improves(self) -> bool:
        """Judge the waiting weights. True if one of them beats all earlier ones."""
        before, c, newest = self.error, self.problem.sample_weights, True
        while self.waiting:
            w, error = self.waiting.pop(), 0.0
            if self.error == inf:  # with the hardest samples first, a loser shows itself early
                self.order = sorted(self.order, key=self.problem.leads(w).__getitem__)
            for start in range(0, len(self.order), 32):
                rows = self.order[start : start + 32]
                error += sum([c[i] for i, g in zip(rows, self.problem.leads(w, rows)) if g <= 0])
                if error > self.error:
                    break
            if error < self.error or (error == self.error and newest):
                self.w, self.error, newest = w, error, False
        return self.error < before


def _flat(problem: AnyProblem, w: Any) -> Any:
    return chain.from_iterable(w) if isinstance(problem, JointProblem) else w


def _copy(problem: AnyProblem, w: Any) -> Any:
    return list(map(list, w)) if isinstance(problem, JointProblem) else list(w)


def _kept(solver: Any, problem: AnyProblem, step: Step) -> Step:
    """A checked copy of a step, which the solver cannot change afterwards."""
    _check(solver, problem, step.w)
    n = len(problem.samples)
    if not isinstance(step.rows, (tuple, list)) or not all(0 <= i < n for i in step.rows):
        raise PluginError(
            f"{_name(solver)} gave rows={step.rows!r}; give a tuple of indices from 0"
        )
    return step._replace(w=_copy(problem, step.w), rows=tuple(step.rows))


def _check(solver: Any, problem: AnyProblem, w: Any) -> None:
    width, rows = len(problem.samples[0]), w if isinstance(problem, JointProblem) else [w]
    try:
        fits = len(w) == len(problem.initial) and set(map(len, rows)) == {width}
        size = sum(map(abs, _flat(problem, w)))
    except TypeError:
        fits = False
    if not fits:
        raise PluginError(
            f"{_name(solver)} yielded a w of the wrong length or type, {w!r:.60}; each function "
            f"needs {width} numbers: its weights, then the bias"
        )
    if not size < _TOO_LARGE:
        raise DivergedError("it yielded weights that are NaN, infinite or huge")


def _name(solver: Any) -> str:
    solver = getattr(solver, "inner", solver)
    name, kind = name_of("solver", solver), type(solver).__name__
    return f"the solver {name!r}" + f" ({kind})" * (
        name.replace("-", "") != kind.lower() and name != kind
    )
