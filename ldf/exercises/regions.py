"""Questions on which side of a line a point lies. Each function makes one attempt at a question."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from ..classifier import Classifier
from ..hyperplane import Hyperplane
from ..proofs import separability
from ..text.language import Sentence, joined, lines
from ..text.wording import Math
from .decisions import Decisions
from .dice import Dice, Point, area, singles, three_on_a_line
from .question import Exercise, denominator, named_points, rows, samples

WHOLE_LENGTHS = [(3, 4), (4, 3), (6, 8), (8, 6)]  # the one-digit w whose |w| is whole


def distances(dice: Dice) -> Exercise | None:
    """There are points on both sides of the line, and on it."""
    points = dice.deal(singles(5), 5)
    w = [dice.pick([1, -1]) * size for size in dice.pick(WHOLE_LENGTHS)]
    g = Hyperplane(w, dice.pick(range(-9, 10)))
    if not g.bias or set(map(g.side, points)) != {1, 0, -1}:
        return None
    question = lines(
        Sentence("Two classes have the discriminant function {g}.", g=Math(str(g))),
        Sentence(
            "A point is in class 1 if {above}, and in class 2 if {below}. Otherwise it is on the "
            "boundary.",
            above=Math("g(x) > 0"),
            below=Math("g(x) < 0"),
        ),
        _classify(points),
        Sentence(
            "Give each one's signed distance from the boundary, positive on the side of class 1."
        ),
    )
    return _decided(Classifier.from_hyperplanes(g, [1, 2]), points, question)


def one_vs_rest(dice: Dice) -> Exercise | None:
    points = dice.deal(singles(5), 4)
    clf = Classifier.from_hyperplanes(_triangle(dice), [1, 2, 3], "one-vs-rest")
    if not _is_a_good_mix(clf, points, ["contested", "decided", "decided", "unclaimed"]):
        return None
    rule = lines(
        Sentence("Each of three classes has a function that separates it from the other two."),
        _functions(clf, ["g1", "g2", "g3"]),
        Sentence(
            "A point is in class {i} if {own} and the other two functions are below 0.",
            i=Math("i"),
            own=Math("gᵢ(x) > 0"),
        ),
    )
    return _among_three(clf, points, rule)


def one_vs_one(dice: Dice) -> Exercise | None:
    points = dice.deal(singles(5), 4)
    clf = Classifier.from_hyperplanes(_triangle(dice), [1, 2, 3], "one-vs-one")
    if not _is_a_good_mix(clf, points, ["decided", "decided", "decided", "unclaimed"]):
        return None
    rule = lines(
        Sentence("Each pair of three classes has a function that separates the two."),
        _functions(clf, ["g12", "g13", "g23"]),
        Sentence(
            "A point is in class {i} if {wins} for both other classes {j}, where {opposite}. "
            "It is not a vote.",
            i=Math("i"),
            j=Math("j"),
            wins=Math("gᵢⱼ(x) > 0"),
            opposite=Math("gⱼᵢ = −gᵢⱼ"),
        ),
    )
    return _among_three(clf, points, rule)


def largest_score(dice: Dice) -> Exercise | None:
    """A linear machine leaves only its boundaries undecided, so one point is on a boundary."""
    points = dice.deal(singles(5), 4)
    functions = _triangle(dice)
    clf = Classifier.from_hyperplanes(functions, [1, 2, 3], "linear-machine")
    if not _is_a_good_mix(clf, points, ["boundary", "decided", "decided", "decided"]):
        return None
    if three_on_a_line([g.weights for g in functions]):  # the boundaries would be parallel
        return None
    rule = lines(
        Sentence("A linear machine has a function for each of three classes."),
        _functions(clf, ["g1", "g2", "g3"]),
        Sentence("A point is in the class whose function is strictly the largest."),
    )
    return _among_three(clf, points, rule)


def separable(dice: Dice) -> Exercise | None:
    """Both answers are common, and neither can be seen from one coordinate."""
    points = dice.deal(singles(4), 6)
    y = (1, 1, 1, 2, 2, 2)
    if _one_coordinate_separates(points[:3], points[3:]):
        return None
    if three_on_a_line(points):
        return None
    proof = separability(points, y, positive=1)
    if proof.hyperplane:
        is_clean = max(map(abs, proof.hyperplane.augmented)) < 10
    else:
        is_clean = denominator(proof.coefficients or ()) <= 6
    if not is_clean:
        return None
    question = lines(
        Sentence("Are these two classes linearly separable? A sketch will help."),
        samples(points, y),
        Sentence(
            "If they are, give a linear {g} that is above 0 on class 1 and below 0 on class 2. "
            "If not, give a point that is a convex combination of the samples of each class, "
            "with both sets of coefficients.",
            g=Math("g(x)"),
        ),
    )
    return Exercise(rows(points), list(y), question, proof)


def _triangle(dice: Dice) -> list[Hyperplane]:
    """Three lines of which no two are parallel."""
    while True:
        W = [(dice.pick(range(-3, 4)), dice.pick(range(-3, 4))) for _ in range(3)]
        if all(area((0, 0), v, w) for v, w in combinations(W, 2)):
            return [Hyperplane(w, dice.pick(range(-6, 7))) for w in W]


def _is_a_good_mix(clf: Classifier, points: Sequence[Point], reasons: list[str]) -> bool:
    """The verdicts have these reasons, in any order, and no two name the same class."""
    if not all(g(point) for g in clf.model_.hyperplanes for point in points):
        return False  # books differ on what a score of 0 says
    decisions = clf.model_.decisions(points)
    labels = [each.label for each in decisions if each.reason == "decided"]
    return sorted(each.reason for each in decisions) == reasons and len(set(labels)) == len(labels)


def _one_coordinate_separates(one: Sequence[Point], two: Sequence[Point]) -> bool:
    columns = zip(zip(*one), zip(*two))
    return any(max(a) < min(b) or max(b) < min(a) for a, b in columns)


def _among_three(clf: Classifier, points: Sequence[Point], rule: Sentence) -> Exercise:
    say_why = Sentence("Where the rule gives no class, say why.")
    return _decided(clf, points, lines(rule, _classify(points), say_why))


def _decided(clf: Classifier, points: Sequence[Point], question: str) -> Exercise:
    solution = Decisions(clf, points)
    y = [each.decision.label for each in solution.explanations]
    return Exercise(rows(points), y, question, solution, functions=clf.model_.hyperplanes)


def _functions(clf: Classifier, names: Sequence[str]) -> Sentence:
    named = zip(names, clf.model_.hyperplanes)
    written = [Math(f"{name}(x) = {g.expression()}") for name, g in named]
    return Sentence("They are {functions}.", functions=joined(written, by="; "))


def _classify(points: Sequence[Point]) -> Sentence:
    return Sentence("Classify {points}.", points=joined(named_points(points), by=", "))
