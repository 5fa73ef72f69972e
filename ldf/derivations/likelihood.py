"""The working of logistic regression. Its minimum has no formula, but it can be checked."""

from __future__ import annotations

from math import exp, log1p

from ..linalg import Vector, combine, dot, subtract
from ..protocols import Problem
from ..text.language import Sentence
from ..working import BySample, Line, Weights, Working


def logistic(problem: Problem, w: Vector, C: float) -> Working:
    """Each sample's probability, and the gradient that they give."""

    def costs(w: Vector) -> Vector:
        """log(1 + exp(−w·y)), written so that exp cannot overflow."""
        return [log1p(exp(-abs(lead))) + max(0, -lead) for lead in problem.leads(w)]

    def J(w: Vector) -> float:
        return dot(w[:-1], w[:-1]) / 2 + C * sum(costs(w))

    p = [exp(-cost) for cost in costs(w)]
    pull = combine([C * (1 - pi) for pi in p], problem.samples)
    lines: list[Line] = [
        Sentence("At the minimum the gradient is 0. Here p = 1 / (1 + exp(−w·y))."),
        BySample({"w·y": problem.leads(w), "p": p}),
        ("C Σ (1 − p) y", Weights(_to_six_places(pull))),
        Sentence("∇J is w, with 0 for its bias, less that sum."),
        ("∇J", Weights(_to_six_places(subtract([*w[:-1], 0], pull)))),
    ]
    how = Sentence("The steps are Newton's method from w = 0, too long for a pencil.")
    return Working([how], after=lines, criterion=J)


def _to_six_places(v: Vector) -> Vector:
    """What is left beyond them is rounding, and differs from one Python to the next."""
    return [round(x, 6) for x in v]
