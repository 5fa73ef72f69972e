"""`check`: mark a hand calculation against the solver that it follows."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar, cast

from ..checks import check_choice
from ..errors import InputError
from ..hyperplane import Hyperplane
from ..plugins.parts import KernelSpec, MapsSpec, SolverSpec, StrategySpec, solver_part
from ..tracing import trace
from ..worked.trace import Trace
from .conventions import OTHER_END, find_convention, own_answers, replays_of
from .findings import examine
from .mark import Mark
from .remarks import Marked
from .typed import Line
from .written import MAX_STEPS, Written, arranged, read_lines

T = TypeVar("T")


def check(
    X: object,
    y: object,
    work: object,
    solver: SolverSpec = "perceptron",
    strategy: StrategySpec = "linear-machine",
    features: MapsSpec = None,
    positive: Hashable = None,
    initial: Hyperplane | Sequence[Hyperplane] | None = None,
    margins: float | Iterable[float] | None = None,
    max_steps: int | None = None,
    exact: bool = True,
    order: Sequence[int] | None = None,
    kernel: KernelSpec = None,
    bias: str = "last",
) -> Mark:
    """Mark `work`, which is w after each update or the final answer alone, as text or as lists.

    The other options are those of `trace`, and `bias` says at which end of w the bias is written.

    >>> X, y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
    >>> mark = check(X, y, "3,3,1; 2,2,1; 1,1,0")
    >>> mark.right, mark.step, mark.cause, mark.follows
    (False, 2, 'bias', True)
    """
    check_choice("bias", bias, "last", "first")
    if max_steps is None:  # a student may go on after w has come round again
        max_steps = MAX_STEPS
    lines = read_lines(work)
    method = solver_part(solver)
    with_positive = partial(
        trace,
        _kept(X),
        _kept(y),
        method.it,
        strategy,
        features,
        initial=initial,
        margins=_kept(margins),
        max_steps=max_steps,
        exact=exact,
        order=order,
        kernel=kernel,
    )
    traced = with_positive(positive)
    replays = replays_of(traced, method, max_steps)

    widths = [len(w) for replay in replays for w in replay.start.W]
    in_the_dual = traced.solution.model.expansion is not None
    is_an_axis = replays[0].told.working.projects
    read = partial(arranged, lines, widths, bias_is_optional=in_the_dual or is_an_axis)
    if (in_the_dual or features) and any(line.is_a_formula for line in lines):
        wanted = "α, one for each sample" if in_the_dual else "w, a weight for each feature"
        raise InputError(f"with a kernel or features g(x) is not marked; give {wanted}")
    gives_multipliers = not in_the_dual and _are_multipliers(lines, traced)
    if gives_multipliers and len(lines[0].entries) != widths[0]:
        raise InputError("the work is the right multipliers α; give w = Σ α s x, with its bias")
    steps = read(bias)
    if len(steps) > 1 and len(replays) > 1:
        raise InputError(
            f"this strategy trains {len(replays)} functions apart, so give just the final w of "
            "each. To mark the steps of one, give its samples as two classes"
        )

    answers = own_answers(traced)
    finding = examine(replays, steps, answers)
    if gives_multipliers and finding.kind == "wrong answer":
        finding = finding._replace(flaw="multipliers")
    convention = None
    if finding.kind not in ("steps", "answer"):
        readings: dict[str | None, list[Written]] = {None: steps}
        readings[OTHER_END[bias]] = read(OTHER_END[bias])
        other_side = with_positive if positive is None else None
        convention = find_convention(traced, other_side, method, max_steps, readings)
    return Mark(Marked(traced.solution, replays, steps, answers, bias, finding, convention))


def _are_multipliers(lines: list[Line], traced: Trace) -> bool:
    """Whether the work is just the α that the solver told."""
    alphas = traced.multipliers
    if not alphas or len(lines) > 1 or lines[0].bias_is_last:
        return False
    if len(lines[0].entries) != len(alphas):
        return False
    (written,) = arranged(lines, [len(alphas)], "last", bias_is_optional=False)
    return written.matches([alphas])


def _kept(values: T) -> T:
    """An iterator as a list, since it may be read twice."""
    return cast(T, list(values)) if isinstance(values, Iterator) else values
