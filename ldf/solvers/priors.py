"""Priors: from the option `priors`, in the order that the classes appear, or `class_weight`."""

from __future__ import annotations

from collections.abc import Sequence
from math import log

from ..checks import check_number
from ..errors import InputError
from ..linalg import Vector, scale
from ..linalg.clouds import Cloud
from ..optimize.scatters import Within
from ..protocols import JointProblem, Problem


def priors_of(priors: Sequence[float] | None, problem: Problem | JointProblem) -> Vector:
    """The prior of each of `problem.clouds()`; or nothing, if none were given."""
    if priors is None:
        return []
    if len(priors) != len(problem.first_seen):
        raise InputError(f"there are {len(problem.first_seen)} classes, but {len(priors)} priors")
    by_class = dict(zip(problem.first_seen, map(problem.number, priors)))
    return [sum(by_class[k] for k in classes) for classes in problem.classes]


def unweighted_clouds(problem: Problem | JointProblem) -> list[Cloud]:
    """`problem.clouds()` as they would be with no `class_weight`."""
    clouds = problem.clouds()
    if not problem.class_weights:
        return clouds
    pairs = zip(clouds, _weights_of_clouds(problem))
    return [Cloud(cloud.rows, scale(1 / weight, cloud.weights)) for cloud, weight in pairs]


def leanings(problem: Problem | JointProblem, S_w: Within) -> Vector:
    """What `class_weight` adds to each cloud's bias: its log prior, in the units of S_w⁻¹."""
    if not problem.class_weights:
        return [0] * len(S_w.clouds)
    weights = _weights_of_clouds(problem)
    return [log(weight / max(weights)) / S_w.count for weight in weights]


def _weights_of_clouds(problem: Problem | JointProblem) -> Vector:
    """A side with several classes has the mean of their weights."""
    given = problem.class_weights
    return [sum(given[k] for k in classes) / len(classes) for classes in problem.classes]


def check_priors(priors: object) -> None:
    """Require None, or a list of numbers above 0."""
    if priors is None:
        return
    if not isinstance(priors, (list, tuple)):
        raise InputError(f"priors must be a list, as in priors=[1/5,4/5]; got {priors!r}")
    for prior in priors:
        check_number("a prior", prior)
