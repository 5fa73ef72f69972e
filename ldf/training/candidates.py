"""The models that `features="auto"` tries."""

from __future__ import annotations

from collections import Counter
from math import sqrt
from typing import Callable, NamedTuple

from ..kernels.gaussian import Gaussian
from ..kernels.laplacian import Laplacian
from ..kernels.polynomial import Polynomial
from ..linalg import Vector
from ..linalg.moments import Moments
from ..plugins import options
from ..plugins.parts import Part, map_parts
from ..protocols import Kernel, is_joint
from . import kernels
from .plan import Plan
from .preparation import Data
from .splitting import choose_splits

C_VALUES = (0.1, 1, 0.01)  # without a kernel, in order of preference
MAX_KERNEL_ROWS = 8000  # in one function; with more, feature maps are much quicker
MAX_WRITTEN_OUT = 9  # inputs, up to which the quadratic map is quicker than its kernel
MAX_CROSSED = 20  # with more inputs than this, the quadratic map has squares only
MAX_SQUARED = 150  # and with more than this it is not tried


class Candidate(NamedTuple):
    name: str
    plan: Plan
    of_distances: Callable[[Vector], Vector] | None = None  # if its kernel depends on those alone


def candidates(data: Data, plan: Plan) -> list[list[Candidate]]:
    """Families of candidates that differ only in their settings, the simplest family first."""
    plan = plan._replace(executor=None, kernel=None)

    def mapped(name: str, features: str) -> list[Candidate]:
        plans = [_with_C(plan, C) for C in (C_VALUES if _may_tune(plan) else [1])]
        return [Candidate(name, each._replace(maps=map_parts(features))) for each in plans]

    width = len(data.rows[0])
    if not _may_use_a_kernel(data, plan):
        squared = [mapped("a quadratic map", quadratic(width))] if width <= MAX_SQUARED else []
        return [mapped("linear", "none"), *squared, mapped("the rbf map", "rbf")]

    def with_kernel(kernel: Kernel, C: float) -> Plan:
        return _with_C(plan, C)._replace(kernel=Part("kernel", kernel))

    def radial(name: str, kernel: Gaussian | Laplacian, C: float) -> Candidate:
        return Candidate(name, with_kernel(kernel, C), kernel.of_distances)

    size = _squared_size(data, plan)
    quadratic_kernel = Polynomial(2, constant=_rounded(size))  # (1 + x·z / size)², times size²
    squares = [
        Candidate("a quadratic kernel", with_kernel(quadratic_kernel, _rounded(10 / size**2)))
    ]
    if width <= MAX_WRITTEN_OUT:
        squares = mapped("a quadratic map", "polynomial")
    return [
        mapped("linear", "none"),
        squares,
        [radial("a laplacian kernel", Laplacian(_rounded(0.6 / sqrt(size))), C=5)],
        [
            radial("a gaussian kernel", Gaussian(_rounded(0.1 / size)), C=3),
            radial("a gaussian kernel", Gaussian(_rounded(1 / size)), C=3),
        ],
    ]


def quadratic(n_inputs: int) -> str:
    """The quadratic map that suits this many inputs."""
    return "polynomial" if n_inputs <= MAX_CROSSED else "polynomial:interactions=false"


def _may_use_a_kernel(data: Data, plan: Plan) -> bool:
    """The kernels' settings go with a penalty C, so they are for solvers that have one."""
    traits = plan.solver.traits
    if not (traits.dual and traits.tunable) or plan.strategy.traits.divide:
        return False
    n = len(data.rows)
    if plan.strategy.traits.wants_data:
        return n <= MAX_KERNEL_ROWS
    splits = choose_splits(plan.strategy, data.classes) if len(data.classes) > 2 else []
    if (
        n > kernels.MAX_ROWS
        or n * len(splits) > kernels.MAX_WEIGHTS
        or (splits and is_joint(splits))
    ):
        return False
    sizes = Counter(data.labels)
    largest = max((sum(sizes[k] for k in p + q) for p, q in splits), default=n)
    return largest <= MAX_KERNEL_ROWS


def _may_tune(plan: Plan) -> bool:
    return plan.solver.traits.tunable and "C" not in options.changes(plan.solver.it)


def _with_C(plan: Plan, C: float) -> Plan:
    """The plan with this C, unless the solver offers none or the user has set it."""
    if not _may_tune(plan):
        return plan
    return plan._replace(solver=Part("solver", options.with_options(plan.solver.it, C=C)))


def _squared_size(data: Data, plan: Plan) -> float:
    """The mean of |x|² about the centre, as the kernel will see the rows."""
    moments = Moments.of(data.rows, data.weights)
    if plan.standardize:
        return moments.scaler().count_varying()
    return sum(spread**2 for spread in moments.spread) or 1


def _rounded(value: float) -> float:
    return float(f"{value:.2g}")
