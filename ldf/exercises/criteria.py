"""Questions on the methods that optimise a criterion. Each function makes one attempt."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, combinations

from ..linalg import Matrix, dot, matrix_sum, mean, scatter
from ..linalg.rational import exact
from ..optimize.orthogonal import GramSchmidt
from ..text.language import Sentence, lines
from ..text.wording import Math, vector
from ..tracing import trace
from ..worked.trace import Trace
from .dice import Dice, Point, area, singles, three_on_a_line, triangles
from .question import Exercise, augmenting, denominator, rows, samples

LABELS_OF_FOUR = [(1, 1, 2, 2), (1, 1, 1, 2), (1, 2, 2, 2)]


def least_squares(dice: Dice) -> Exercise | None:
    points = dice.deal(singles(3), 4)
    y = (1, 1, 2, 2)
    if three_on_a_line(points) or not _has_clean_pseudo_inverse(points):
        return None
    worked = trace(points, y, "least-squares")
    (g,) = worked.hyperplanes
    fits_exactly = all(abs(g(point)) == 1 for point in points)
    if fits_exactly or not _is_good_answer(worked, most=15):
        return None
    question = lines(
        Sentence("Find the least-squares discriminant of these samples."),
        samples(points, y),
        augmenting(),
        Sentence(
            "With these as the rows of {Y}, and the targets {b}, find the {w} that minimises {J}.",
            Y=Math("Y"),
            b=Math("b = (1, 1, 1, 1)"),
            w=Math("w"),
            J=Math("|Y w − b|²"),
        ),
        Sentence("Give {g}, and check it on each sample.", g=Math("g(x)")),
    )
    return Exercise(rows(points), list(y), question, worked, "least-squares")


def ho_kashyap(dice: Dice) -> Exercise | None:
    """From b = (1, 1, 1, 1), all the clean runs of more than one round have the same e."""
    points = dice.deal(singles(3), 4)
    if not _has_clean_pseudo_inverse(points):
        return None
    for _ in range(20):  # such points are rare, so make the most of them
        y = dice.pick(LABELS_OF_FOUR)
        b = [dice.pick([1, 1, 2, 3, 4]) for _ in points]
        worked = trace(points, y, "ho-kashyap", margins=b, max_steps=4)
        if 2 <= worked.updates <= 3 and _is_good_answer(worked, most=36):
            break
    else:
        return None
    question = lines(
        Sentence("Separate these classes by the Ho-Kashyap procedure."),
        samples(points, y),
        augmenting(),
        Sentence(
            "With these as the rows of {Y}, start from {b}. In each round find {w} and {e}.",
            Y=Math("Y"),
            b=Math(f"b = {vector(b)}"),
            w=Math("w = Y⁺b"),
            e=Math("e = Y w − b"),
        ),
        Sentence(
            "Stop as soon as every entry of {Yw} is above 0. Otherwise set {update}, with {rate}.",
            Yw=Math("Y w"),
            update=Math("b ← b + η (e + |e|)"),
            rate=Math("η = 1/2"),
        ),
        Sentence(
            "Give {inverse}, then {all} in each round, and the final {g}.",
            inverse=Math("Y⁺"),
            all=Math("b, w, e"),
            g=Math("g(x)"),
        ),
    )
    return Exercise(rows(points), list(y), question, worked, "ho-kashyap", {"margins": b})


def fisher(dice: Dice) -> Exercise | None:
    points = dice.deal(triangles(3), 2)
    y = (1, 1, 1, 2, 2, 2)
    (a, b), (_, d) = matrix_sum([_scatter(points[:3]), _scatter(points[3:])])
    if b == 0 or a * d - b * b >= 100:  # S_w would be too easy to invert, or too hard
        return None
    worked = trace(points, y, "fisher")
    if not _is_good_answer(worked, most=12):
        return None
    question = lines(
        Sentence("Find Fisher's discriminant of these samples."),
        samples(points, y),
        Sentence(
            "The scatter of a class is {scatter}, not divided by its size, and {within}.",
            scatter=Math("Sᵢ = Σ (x − mᵢ)(x − mᵢ)ᵀ"),
            within=Math("S_w = S₁ + S₂"),
        ),
        Sentence(
            "Take {w} without rescaling it, and put the threshold midway between the "
            "projected means.",
            w=Math("w = S_w⁻¹ (m₁ − m₂)"),
        ),
        Sentence("Give {g}, and check it on each sample.", g=Math("g(x) = w·x + w₀")),
    )
    return Exercise(rows(points), list(y), question, worked, "fisher")


def max_margin(dice: Dice) -> Exercise | None:
    points = dice.deal(singles(3), 5)
    y = dice.pick([(1, 1, 1, 2, 2), (1, 1, 2, 2, 2)])
    worked = trace(points, y, "max-margin")
    if not _is_good_answer(worked, most=6):
        return None
    (g,) = worked.hyperplanes
    alphas = worked.multipliers or []
    on_the_margin = [alpha for alpha, point in zip(alphas, points) if abs(g(point)) == 1]
    if len(on_the_margin) > 3 or not all(on_the_margin):  # then α might not be unique
        return None
    if dot(g.weights, g.weights) > 8:  # too narrow to see in a sketch
        return None
    if denominator(alphas) > 25:
        return None
    question = lines(
        Sentence("Find the hard-margin SVM of these samples. A sketch will help."),
        samples(points, y),
        Sentence(
            "Minimise {J} subject to {one} in class 1 and {two} in class 2, where {g}.",
            J=Math("½|w|²"),
            one=Math("g(x) ≥ 1"),
            two=Math("g(x) ≤ −1"),
            g=Math("g(x) = w·x + w₀"),
        ),
        Sentence(
            "Give {g}, the support vectors, their multipliers {alpha}, and the margin {margin}.",
            g=Math("g(x)"),
            alpha=Math("α"),
            margin=Math("1/|w|"),
        ),
    )
    return Exercise(rows(points), list(y), question, worked, "max-margin")


def nearest_mean(dice: Dice) -> Exercise | None:
    points = dice.deal(triangles(3), 3)
    y = (1, 1, 1, 2, 2, 2, 3, 3, 3)
    worked = trace(points, y, "nearest-mean")
    means = [g.weights for g in worked.hyperplanes]
    if worked.runs[0].errors or not area(*means) or not all(map(any, means)):
        return None
    question = lines(
        Sentence("Find the classifier that gives a point to the class with the nearest mean."),
        samples(points, y),
        Sentence(
            "Use Euclidean distance, and write the function of class {k} as {g}. "
            "The largest one wins.",
            k=Math("k"),
            g=Math("gₖ(x) = mₖ·x − ½ |mₖ|²"),
        ),
        Sentence("Give the means and the three functions, and check them on each sample."),
    )
    return Exercise(rows(points), list(y), question, worked, "nearest-mean")


def _is_good_answer(worked: Trace, most: int) -> bool:
    """It separates the classes, uses both features, and no w on the way has a large denominator."""
    if worked.status != "converged" or worked.runs[0].errors:
        return False
    if not all(worked.hyperplanes[0].weights):
        return False
    return all(denominator(step.w) <= most for step in worked.steps)


def _has_clean_pseudo_inverse(points: Sequence[Point]) -> bool:
    """Negating a row of Y only negates a column of Y⁺, so the classes do not matter."""
    determinant = sum(area(*three) ** 2 for three in combinations(points, 3))  # of YᵀY
    if not 0 < determinant <= 100:
        return False
    Y = [[exact(x1), exact(x2), exact(1)] for x1, x2 in points]
    return denominator(chain(*GramSchmidt(Y).matrix())) <= 30


def _scatter(points: Sequence[Point]) -> Matrix:
    X = [list(map(exact, point)) for point in points]
    c = [1] * len(X)
    return scatter(X, c, mean(X, c))
