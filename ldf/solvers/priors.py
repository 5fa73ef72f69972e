"""The option `priors`, which lists the classes in the order in which they first appear."""

from __future__ import annotations

from collections.abc import Sequence

from ..checks import check_number
from ..errors import InputError
from ..linalg import Vector
from ..protocols import JointProblem, Problem
from ..text.language import Sentence
from ..text.wording import fraction


def priors_of(priors: Sequence[float] | None, problem: Problem | JointProblem) -> Vector:
    """The prior of each of `problem.clouds()`; or nothing, if none were given."""
    if priors is None:
        return []
    if len(priors) != len(problem.first_seen):
        raise InputError(f"there are {len(problem.first_seen)} classes, but {len(priors)} priors")
    by_class = dict(zip(problem.first_seen, map(problem.number, priors)))
    return [sum(by_class[k] for k in classes) for classes in problem.classes]


def priors_in_words(priors: Sequence[float] | None) -> str:
    """A line to add to a rule."""
    if priors is None:
        return ""
    given = ", ".join(map(fraction, priors))
    return Sentence("The priors are {priors}, as the classes first appear.", priors=given)


def check_priors(priors: object) -> None:
    """Require None, or a list of numbers above 0."""
    if priors is None:
        return
    if not isinstance(priors, (list, tuple)):
        raise InputError(f"priors must be a list, as in priors=[1/5,4/5]; got {priors!r}")
    for prior in priors:
        check_number("a prior", prior)
