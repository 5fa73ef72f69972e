"""What the descent rules share: the rate at each update, and cutting a pass into batches."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, repeat

from ..protocols import JointProblem, Problem
from ..util.options import check_choice, check_count, check_number


def rates(rate: float, schedule: str, problem: Problem | JointProblem) -> Iterator[float]:
    """η for updates k = 1, 2, ...: the rate itself if "constant", and rate / k if "decreasing"."""
    eta = problem.number(rate)
    if schedule == "constant":
        return repeat(eta)
    return (eta / k for k in count(problem.earlier_updates + 1))


def batches(n: int, size: int | str) -> list[range]:
    """The rows of one pass, `size` at a time.

    >>> batches(5, 2), batches(5, "all")
    ([range(0, 2), range(2, 4), range(4, 5)], [range(0, 5)])
    """
    step = n if size == "all" else int(size)
    return [range(start, min(start + step, n)) for start in range(0, n, step)]


def check_descent(rate: float, schedule: str, batch_size: int | str = 1) -> None:
    """Check the options above."""
    check_number("rate", rate)
    check_choice("schedule", schedule, "constant", "decreasing")
    if batch_size != "all":
        check_count("batch_size (unless it is 'all')", batch_size)
