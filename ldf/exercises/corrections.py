"""Questions on the rules that correct mistakes. Each function makes one attempt at a question."""

from __future__ import annotations

from collections.abc import Sequence

from ..proofs import separability
from ..text.language import Sentence
from ..text.wording import Math
from .dice import Dice, Point, singles, three_on_a_line
from .question import Draft, Exercise, augmenting, solved

FEWEST_UPDATES = 3
MOST_UPDATES = 8
TWO_AND_TWO = (1, 1, 2, 2)
MAPS = ("x1²,x2²", "x1²,x2", "x1,x2²", "x1,x1*x2", "x2,x1*x2")


def perceptron(dice: Dice) -> Exercise | None:
    points = dice.deal(singles(3), 4)
    draft = _run(points, TWO_AND_TWO, "perceptron")
    if not (_is_good_run(draft, most_shown=18) and draft.is_slanted):
        return None
    return draft.asked(
        Sentence("Train a perceptron on these samples, one sample at a time."),
        augmenting(),
        *_single_sample_rule(),
    )


def batch_perceptron(dice: Dice) -> Exercise | None:
    points = dice.deal(singles(3), 4)
    draft = _run(points, TWO_AND_TWO, "gradient")
    if not (_is_good_run(draft, most_shown=24) and draft.is_slanted):
        return None
    if all(len(step.rows) == 1 for step in draft.solution.steps[1:]):  # no sum after the first
        return None
    return draft.asked(
        Sentence("Train a batch perceptron on these samples."),
        augmenting(),
        Sentence(
            "Start from {start}. In each pass, find all the samples with {mistake}, and add "
            "their sum (not their mean) to {w}, at the rate {rate}. Stop when there are none.",
            start=Math("w = (0, 0, 0)"),
            mistake=Math("w·y ≤ 0"),
            w=Math("w"),
            rate=Math("η = 1"),
        ),
        _give_weights(),
    )


def linear_machine(dice: Dice) -> Exercise | None:
    points = dice.deal(singles(3), 4)
    y = dice.pick([(1, 1, 2, 3), (1, 2, 2, 3), (1, 2, 3, 3)])
    draft = _run(points, y, "perceptron")
    if not _is_good_run(draft, most_shown=12):
        return None
    return draft.asked(
        Sentence("Train a linear machine on these samples, by the perceptron rule."),
        Sentence(
            "Write each sample as {y}, and negate none. Class {k} has the score {score}, "
            "with the bias last. Start from {start}.",
            y=Math("y = (x1, x2, 1)"),
            k=Math("k"),
            score=Math("wₖ·y"),
            start=Math("w1 = w2 = w3 = (0, 0, 0)"),
        ),
        Sentence(
            "It is a mistake if another class scores at least as high as the true class. "
            "Then add {y} to the weights of the true class, and subtract it from those of the "
            "highest rival only. If two rivals tie, take the one with the lower number.",
            y=Math("y"),
        ),
        _in_a_cycle(),
        Sentence("Give all three weight vectors after each update, and the final functions."),
    )


def feature_map(dice: Dice) -> Exercise | None:
    points = dice.deal(singles(3), 4)
    terms = dice.pick(MAPS)
    features = f"terms:{terms}"
    if separability(points, TWO_AND_TWO):
        return None
    draft = _run(points, TWO_AND_TWO, "perceptron", features=features)
    if not (_is_good_run(draft, most_shown=18) and draft.is_slanted):
        return None
    written = terms.replace(",", ", ").replace("*", " ")
    return draft.asked(
        Sentence(
            "No line separates these classes. Map the samples to {features}, "
            "and train a perceptron there.",
            features=Math(f"({written})"),
        ),
        augmenting(written),
        *_single_sample_rule(),
    )


def dual_perceptron(dice: Dice) -> Exercise | None:
    points = dice.deal(singles(3), 4)
    draft = _run(points, TWO_AND_TWO, "perceptron", kernel="linear")
    if not _is_good_run(draft, most_shown=14):
        return None
    return draft.asked(
        Sentence("Train a perceptron on these samples in its dual form."),
        _dual_function("g(x) = Σ αᵢ sᵢ K(pᵢ, x) + w₀", "K(x, z) = x·z"),
        Sentence(
            "Start with every {alpha} and the bias {bias} at 0. "
            "Whenever {mistake}, set {update} and {shift}.",
            alpha=Math("αᵢ"),
            bias=Math("w₀"),
            mistake=Math("sᵢ g(pᵢ) ≤ 0"),
            update=Math("αᵢ ← αᵢ + 1"),
            shift=Math("w₀ ← w₀ + sᵢ"),
        ),
        _in_a_cycle(),
        _give_multipliers("(α, w₀)"),
    )


def potential(dice: Dice) -> Exercise | None:
    points = dice.deal(singles(3), 4)
    if any(x1**2 + x2**2 > 10 for x1, x2 in points):  # so that no K is above 11²
        return None
    if separability(points, TWO_AND_TWO):
        return None
    kernel = "polynomial:degree=2,constant=1"
    draft = _run(points, TWO_AND_TWO, "potential", kernel=kernel)
    if not _is_good_run(draft, most_shown=14):
        return None
    return draft.asked(
        Sentence("No line separates these classes. Separate them by potential functions."),
        _dual_function("g(x) = Σ αᵢ sᵢ K(pᵢ, x)", "K(x, z) = (1 + x·z)²"),
        Sentence(
            "There is no bias. Start with every {alpha} at 0. Whenever {mistake}, set {update}.",
            alpha=Math("αᵢ"),
            mistake=Math("sᵢ g(pᵢ) ≤ 0"),
            update=Math("αᵢ ← αᵢ + 1"),
        ),
        _in_a_cycle(),
        _give_multipliers("α"),
    )


def _run(points: list[Point], y: Sequence[int], solver: str, **options: str) -> Draft:
    return solved(points, y, solver, MOST_UPDATES + 1, **options)


def _is_good_run(draft: Draft, most_shown: int) -> bool:
    """It ends soon, but one pass is not enough; and no three of the points are on a line."""
    run = draft.solution
    if run.status != "converged" or run.samples_shown > most_shown:
        return False
    if not FEWEST_UPDATES <= run.updates <= MOST_UPDATES or run.steps[-1].epoch == 1:
        return False
    return not three_on_a_line(draft.points)


def _single_sample_rule() -> list[Sentence]:
    rule = Sentence(
        "Start from {start}. Whenever {mistake}, set {update}.",
        start=Math("w = (0, 0, 0)"),
        mistake=Math("w·y ≤ 0"),
        update=Math("w ← w + y"),
    )
    return [rule, _in_a_cycle(), _give_weights()]


def _in_a_cycle() -> Sentence:
    return Sentence(
        "Take the samples in a cycle, in the order of their numbers, and go on to the next one "
        "after an update. Stop when all of them are right in a row."
    )


def _dual_function(function: str, kernel: str) -> Sentence:
    return Sentence(
        "Use {function} with {kernel}, where {s} is 1 in class 1 and −1 in class 2.",
        function=Math(function),
        kernel=Math(kernel),
        s=Math("sᵢ"),
    )


def _give_weights() -> Sentence:
    return Sentence("Give {w} after each update, and the final {g}.", w=Math("w"), g=Math("g(x)"))


def _give_multipliers(alphas: str) -> Sentence:
    return Sentence(
        "Give the Gram matrix, {alphas} after each update, and the final {g}.",
        alphas=Math(alphas),
        g=Math("g(x)"),
    )
