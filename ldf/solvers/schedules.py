"""What the descent rules share: the rate at each update."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, repeat

from ..checks import check_choice, check_count, check_number
from ..dual import DualProblem
from ..protocols import JointProblem, Problem
from ..text.language import Sentence, plural
from ..text.wording import fraction


def rates(
    rate: float, schedule: str, problem: Problem | JointProblem | DualProblem
) -> Iterator[float]:
    """η for updates k = 1, 2, ...: the rate itself if "constant", and rate / k if "decreasing"."""
    eta = problem.number(rate)
    if schedule == "constant":
        return repeat(eta)
    return (eta / k for k in count(problem.earlier_updates + 1))


def rate_in_words(rate: float, schedule: str = "constant") -> str:
    """The same for a sheet."""
    if schedule == "constant":
        return Sentence("Here η = {rate}.", rate=fraction(rate))
    return Sentence("Here η = {rate}, divided by k at the k-th update.", rate=fraction(rate))


def batch_in_words(size: int | str) -> str:
    """A sentence to add to a rule, unless the whole set is one batch."""
    if size == "all":
        return ""
    return plural(int(size), "A batch has {n} sample.", "A batch has {n} samples.")


def check_descent(rate: float, schedule: str, batch_size: int | str = 1) -> None:
    """Check the options that the descent rules share."""
    check_number("rate", rate)
    check_choice("schedule", schedule, "constant", "decreasing")
    if batch_size != "all":
        check_count("batch_size (unless it is 'all')", batch_size)
