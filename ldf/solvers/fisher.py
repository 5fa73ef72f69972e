"""Fisher's discriminant: w = S_w⁻¹ (m₁ − m₂), with the threshold midway between the means.

S_w = Σ (x − m)(x − m)ᵀ sums each class's scatter about its own mean. This w maximises
(w·m₁ − w·m₂)² / wᵀS_w w. It is the best rule for equally likely Gaussian classes of one shape.

>>> import ldf
>>> print(ldf.trace([[3], [5], [0], [2]], [1, 1, 2, 2], solver="fisher").hyperplanes[0])
g(x) = 3/4 x1 - 15/8
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from types import MappingProxyType

from ..checks import check_choice, check_number
from ..derivations import means
from ..errors import InputError
from ..linalg import Matrix, add, dot, matrix_sum, scale, subtract
from ..linalg.clouds import Cloud, centre_of
from ..optimize.scatters import Inverse
from ..protocols import JointProblem, Problem, Step
from ..text.language import Sentence, joined, lines
from ..text.wording import fraction
from ..working import Working
from .priors import check_priors, priors_in_words, priors_of


@dataclass(frozen=True)
class Fisher:
    """The direction that parts the class means most, relative to the spread within them (LDA)."""

    shrinkage: float = 0  # from 0 to 1: how far S_w is moved toward a multiple of I
    scatter: str = "sum"  # each class's as it is; over Nᵢ, "covariance"; over Nᵢ − 1, "unbiased"
    priors: Sequence[float] | None = None  # each class's scatter is multiplied by its own
    threshold: str = "midpoint"  # of the two means; or at the "mean" of all the samples

    finite = ignores_margins = True

    def solve(self, problem: Problem) -> Iterator[Step]:
        one, two = problem.clouds()
        m1, m2 = one.mean, two.mean
        S_w = matrix_sum(self.scatters(problem, [one, two]))
        inverse = Inverse(S_w, [one, two], problem.number(self.shrinkage))
        w = inverse.times(subtract(m1, m2))
        if self.threshold == "midpoint":
            bias = -dot(w, add(m1, m2)) / 2
        else:
            bias = -dot(w, centre_of([one, two]))
        notes = {"m₁": m1, "m₂": m2, "S_w": inverse.S_w}
        yield Step([*w, bias], 1, notes=notes, remark=inverse.remark)

    def solve_joint(self, problem: JointProblem) -> Iterator[Step]:
        """The nearest mean, as S_w measures distance: wₖ = S_w⁻¹ (mₖ − m), about the centre m."""
        if self.threshold != "midpoint":
            raise InputError("threshold=mean is for two classes at a time, not a linear machine")
        clouds = problem.clouds()
        m = centre_of(clouds)
        S_w = matrix_sum(self.scatters(problem, clouds))
        inverse = Inverse(S_w, clouds, problem.number(self.shrinkage))
        W = []
        for cloud in clouds:
            w = inverse.times(subtract(cloud.mean, m))
            W.append([*w, -dot(w, add(cloud.mean, m)) / 2])
        notes = {"means": [cloud.mean for cloud in clouds], "S_w": inverse.S_w}
        yield Step(W, 1, notes=notes, remark=inverse.remark)

    def scatters(self, problem: Problem | JointProblem, clouds: list[Cloud]) -> list[Matrix]:
        """Each class's term of S_w, as the options make it."""
        priors = priors_of(self.priors, problem) or [problem.number(1)] * len(clouds)
        terms = []
        for cloud, prior in zip(clouds, priors):
            divisor = {"sum": 1, "covariance": cloud.size, "unbiased": cloud.size - 1}[self.scatter]
            factor = prior / divisor if divisor > 0 else prior
            terms.append([scale(factor, row) for row in cloud.scatter()])
        return terms

    def rule(self) -> str:
        rule = {
            "midpoint": Sentence(
                "Fisher's discriminant: w = S_w⁻¹ (m₁ − m₂), "
                "with the threshold midway between the means."
            ),
            "mean": Sentence(
                "Fisher's discriminant: w = S_w⁻¹ (m₁ − m₂), with the threshold at the mean of all."
            ),
        }[self.threshold]
        return lines(rule, *self._settings())

    def joint_rule(self) -> str:
        rule = Sentence(
            "The nearest mean, as S_w measures distance: wₖ = S_w⁻¹ (mₖ − m), about the centre m."
        )
        return lines(rule, *self._settings())

    def _settings(self) -> Iterator[str]:
        if self.priors:
            weighing = Sentence("Each class's scatter is multiplied by its own.")
            yield joined([priors_in_words(self.priors), weighing])
        if self.scatter != "sum":
            divisor = "N" if self.scatter == "covariance" else "N − 1"
            yield Sentence("Each class's scatter is divided by its {divisor}.", divisor=divisor)
        if self.shrinkage:
            share = fraction(self.shrinkage)
            yield Sentence("Here S_w is moved {share} of the way to a multiple of I.", share=share)

    def working(self, problem: Problem, steps: Sequence[Step], numbers: Sequence[int]) -> Working:
        midpoint = self.threshold == "midpoint"
        return means.fisher(problem, *self._terms_and_inverse(problem), steps[-1].w, midpoint)

    def joint_working(
        self, problem: JointProblem, steps: Sequence[Step], numbers: Sequence[int]
    ) -> Working:
        return means.fisher_joint(problem, *self._terms_and_inverse(problem), steps[-1].w)

    def _terms_and_inverse(self, problem: Problem | JointProblem) -> tuple[list[Matrix], Inverse]:
        clouds = problem.clouds()
        terms = self.scatters(problem, clouds)
        return terms, Inverse(matrix_sum(terms), clouds, problem.number(self.shrinkage))

    # For marking: what a final answer must be, and the options on which books differ.
    answer = "direction"
    conventions = MappingProxyType(
        {"scatter": ("sum", "covariance", "unbiased"), "threshold": ("midpoint", "mean")}
    )

    def __post_init__(self) -> None:
        check_number("shrinkage", self.shrinkage, zero=True, most=1)
        check_choice("scatter", self.scatter, "sum", "covariance", "unbiased")
        check_priors(self.priors)
        check_choice("threshold", self.threshold, "midpoint", "mean")
