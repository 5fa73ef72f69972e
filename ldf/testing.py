"""Checks for your own solver, strategy, feature map or kernel. They need no test framework.

Each takes an object, a class or a name. It returns None, or raises `CheckFailed` saying what
to fix.

>>> check_solver("perceptron")
"""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from itertools import islice
from math import dist, isfinite
from random import Random

from .classifier import Classifier
from .errors import InseparableError, LdfError, LimitWarning
from .linalg import Matrix, dot, transpose
from .linalg.rational import exact
from .model.expansion import compare_with
from .model.file import rebuilt
from .optimize.symmetric import Symmetric
from .plugins import registry
from .plugins.parts import (
    KernelSpec,
    MapSpec,
    Part,
    SolverSpec,
    StrategySpec,
    solver_part,
    strategy_part,
)
from .protocols import Convert, FeatureMap, Kernel, MulticlassStrategy, Problem, Solver, Split, Step
from .text import formula
from .text.wording import default_names
from .tracing import trace
from .training.kernels import made_ready
from .training.splitting import Samples, choose_splits

_APART = [[2, 1], [3, 3], [1, 2], [3, 1], [-1, -2], [-2, 0], [0, -2], [-3, -1]], [1] * 4 + [2] * 4
_XOR = [[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, 2, 2]
_CORNERS = [[0, 9], [9, 0], [0, -9], [-9, 0]]


class CheckFailed(LdfError, AssertionError):
    """A plugin breaks its Protocol."""


def check_solver(solver: SolverSpec) -> None:
    """Check the steps, the arithmetic, the endings and the answers of a solver."""
    with _checking(solver):
        part = solver_part(solver)
        _check_steps(part.it, float)
        if not part.traits.needs_floats:
            _check_steps(part.it, exact)
        _check_two_classes(part.it)
        _check_three_classes(part)
        if part.traits.dual:
            accuracy = (
                Classifier(part.it, kernel="gaussian:1", max_epochs=2000).fit(*_XOR).score(*_XOR)
            )
            _require(accuracy == 1, "with a Gaussian kernel, its solve_dual does not learn xor")


def _check_steps(solver: Solver, number: Convert) -> None:
    problem = _easy_problem(number)
    first = _first_steps(solver, problem)
    second = _first_steps(solver, problem)
    steps = [step for step, _ in first]
    _require(steps, "it yielded nothing; yield Step(w, epoch) whenever w changes")
    _require(all(hasattr(step, "epoch") for step in steps), "yield Step(w, epoch), not w")
    _require(all(isinstance(step.w, (list, tuple)) for step in steps), "w must be a plain list")
    unchanged = all(step == copy for step, copy in first)
    _require(unchanged, "it changed a w after yielding it; make a new list")
    epochs = [step.epoch for step in steps]
    _require(epochs[0] >= 1 and epochs == sorted(epochs), "epochs must count up from 1")
    for step in steps:
        _check_step(step, problem)
    _require(first == second, "two runs differ; keep no state, and seed any randomness")


def _easy_problem(number: Convert) -> Problem:
    Y = []
    for row, label in zip(*_APART):
        sign = 1 if label == 1 else -1
        Y.append([number(sign * x) for x in (*row, 1)])
    sample_weights = [number(1)] * len(Y)
    margins = [number(1)] * len(Y)
    initial = [number(0)] * 3
    return Problem(Y, sample_weights, margins, initial, number)


def _first_steps(solver: Solver, problem: Problem) -> list[tuple[Step, Step]]:
    """A few steps, each with a copy that was made as soon as it was yielded."""
    untouched = deepcopy(problem)._replace(watcher=problem.watcher)
    steps = solver.solve(problem)
    _require(isinstance(steps, Iterator), "solve must yield its Steps, not return them")
    taken = [(step, deepcopy(step)) for step in islice(steps, 6)]
    _require(problem == untouched, "it changed the problem; make new lists, as add_scaled does")
    return taken


def _check_step(step: Step, problem: Problem) -> None:
    w, _, rows, *_ = step
    indices = set(range(len(problem.samples)))
    _require(isinstance(rows, (tuple, list)), "rows must be a tuple, such as (i,)")
    _require(len(w) == 3, f"w has length {len(w)}, not 3; it needs the weights, then the bias")
    _require(all(map(isfinite, w)), "w holds NaN or infinity; look for a division by zero")
    _require(set(rows) <= indices, "rows must be indices into problem.samples")
    if problem.number is not float:
        _require(
            not any(isinstance(x, float) for x in w),
            "it turned fractions into floats; pass constants through problem.number, as in "
            "problem.number(1) / k, or set needs_floats = True",
        )


def _check_two_classes(solver: Solver) -> None:
    run = Classifier(solver, max_epochs=2000).fit(*_APART).runs_[0]
    _require(run.status != "inseparable", "it called separable classes inseparable")
    _require(not run.errors, "it misclassifies easy samples; aim for w·y > 0 on every one")
    with suppress(InseparableError):  # it may fail to separate, but not crash
        Classifier(solver, max_epochs=20).fit(*_XOR)
    for data in (_APART, _XOR):
        trace(*data, solver=solver, max_steps=12).to_text()


def _check_three_classes(solver: Part[Solver]) -> None:
    X, y = _clusters(3)
    for strategy in (
        ["one-vs-one"] if solver.traits.default_kernel else ["one-vs-one", "linear-machine"]
    ):
        accuracy = Classifier(solver.it, strategy, max_epochs=2000).fit(X, y).score(X, y)
        _require(accuracy == 1, f"with {strategy} it gets only {accuracy:.0%} of easy samples")


def check_strategy(strategy: StrategySpec) -> None:
    """Check the splits, the scores and the answers of a strategy, for three and four classes."""
    with _checking(strategy):
        made = strategy_part(strategy).it
        for n in (3, 4):
            before = deepcopy(getattr(made, "__dict__", None))
            splits = _steady_splits(made, n)
            for k in range(n):
                _check_scores(made, splits, k, n)
            _require(before == getattr(made, "__dict__", None), "it changed itself; keep no state")
        X, y = _clusters(3)
        accuracy = Classifier(strategy=made).fit(X, y).score(X, y)
        _require(accuracy == 1, "it misclassifies easy samples")
        rebuilt(made, type(made))


def _steady_splits(strategy: MulticlassStrategy, n: int) -> Sequence[Split]:
    """The splits for n classes, which must be the same when they are asked for again."""
    X, y = _clusters(n)
    samples = Samples([[*x, 1.0] for x in X], y, [1.0] * len(y), n, range(len(y)))
    splits = choose_splits(Part("strategy", strategy), range(n), samples)
    again = choose_splits(Part("strategy", strategy), range(n), samples)
    _require(splits == again, "its splits vary; seed them")
    return splits


def _check_scores(strategy: MulticlassStrategy, splits: Sequence[Split], k: int, n: int) -> None:
    values = [_perfect_value(split, k) for split in splits]
    given = list(values)
    scores = strategy.scores(splits, given, n)
    _require(given == values, "scores changed the list of values; make a new one")
    _require(all(map(isfinite, scores)), "a score is not finite; put each class in a split")
    claiming = [j for j, score in enumerate(scores) if score > 0]
    _require(
        claiming == [k],
        f"when every function favours class {k} the scores are {scores}; only that "
        "class's may be above 0",
    )


def _perfect_value(split: Split, k: int) -> float:
    """What a perfect function for this split gives a sample of class k."""
    if k in split.positive:
        return 1.0
    if k in split.negative or not split.negative:
        return -1.0
    return 0.5  # it never saw the class, so it may say anything


def check_feature_map(feature_map: MapSpec, n_inputs: int = 2) -> None:
    """Check the fitting, the features and the names of a map, on inputs between 1 and 3."""
    with _checking(feature_map):
        made: FeatureMap = Part("features", registry.create("features", feature_map)).it
        random = Random(0)
        rows = [[random.uniform(1, 3) for _ in range(n_inputs)] for _ in range(12)]
        for standardize in (True, False):
            _check_fit(made, rows, standardize)
        Classifier(features=made).fit(rows, [0, 1] * 6).predict(rows)


def _check_fit(unfitted: FeatureMap, rows: Matrix, standardize: bool) -> None:
    untouched = deepcopy(rows)
    ones = [1.0] * len(rows)
    fitted = deepcopy(unfitted).fit(rows, ones, standardize)
    _require(callable(fitted), "fit must return the fitted map")
    first = fitted(list(rows[0]))
    _require(hasattr(first, "__len__"), "it must give a list, even of one feature")
    features = _mapped(fitted, rows)
    _require(rows == untouched, "it changed its input; make new lists")
    _check_features(features, fitted.names(default_names(len(rows[0]))))
    refitted = deepcopy(unfitted).fit(rows, ones, standardize)
    _require(_mapped(refitted, rows) == features, "two fits differ; seed any randomness")
    loaded = rebuilt(fitted, type(fitted))
    survives = _mapped(loaded, rows) == features
    _require(survives, "it differs once saved; keep what fit learns in fields")


def _mapped(fitted: FeatureMap, rows: Matrix) -> Matrix:
    return [list(fitted(x)) for x in rows]


def _check_features(features: Matrix, names: list[str]) -> None:
    sizes = set(map(len, features))
    _require(sizes == {len(names)}, f"it gives {len(names)} names but {max(sizes)} features")
    _require(all(isinstance(name, str) for name in names), "each name must be text")
    _require(all(isfinite(f) for x in features for f in x), "a feature is NaN or infinite")


def check_kernel(kernel: KernelSpec, n_inputs: int = 2) -> None:
    """Check that a kernel is symmetric and positive semi-definite, on points of several sizes."""
    with _checking(kernel):
        part: Part[Kernel] = Part("kernel", registry.create("kernel", kernel))
        random = Random(0)
        for size in (0.3, 1, 4):
            points = [[random.gauss(0, size) for _ in range(n_inputs)] for _ in range(30)]
            _check_gram(made_ready(part, points), points)
        Classifier(kernel=part.it).fit(points, [0, 1] * 15).predict(points)


def _check_gram(kernel: Part[Kernel], points: Matrix) -> None:
    untouched = deepcopy(points)
    K = [[kernel.it(x, z) for z in points] for x in points]
    _require(points == untouched, "it changed its input; make new lists")
    _require(all(isfinite(k) for row in K for k in row), "a value is NaN or infinite")
    noise = 1e-9 * max(abs(k) for row in K for k in row) or 1e-300

    def agrees(other: Matrix) -> bool:
        return all(abs(a - b) <= noise for pair in zip(K, other) for a, b in zip(*pair))

    _require(agrees(transpose(K)), "it is not symmetric: K(x, z) must equal K(z, x)")
    lifted = [[k + noise if i == j else k for j, k in enumerate(row)] for i, row in enumerate(K)]
    _require(
        not Symmetric(lifted, tolerance=0).dependent,
        "it is not positive semi-definite, so it is no dot product of features",
    )
    _require(agrees(list(map(compare_with(kernel, points), points))), "against disagrees with it")
    if kernel.traits.formula:
        tree = formula.parser(["product", "distance"])(kernel.traits.formula())
        values = [[formula.evaluate(tree, [dot(x, z), dist(x, z)]) for z in points] for x in points]
        _require(agrees(values), "its formula disagrees with it")


@contextmanager
def _checking(spec: object) -> Iterator[None]:
    """Turn whatever goes wrong into a CheckFailed that names the plugin."""
    name = spec if isinstance(spec, str) else getattr(spec, "__name__", type(spec).__name__)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", LimitWarning)
            yield
    except Exception as error:
        what = error if isinstance(error, LdfError) else f"it raised {error!r}"
        raise CheckFailed(f"{name}: {what}") from error


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise CheckFailed(otherwise)


def _clusters(n: int) -> tuple[Matrix, list[int]]:
    offsets = ((0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (-1.0, -1.0))
    X = [[x + dx, y + dy] for x, y in _CORNERS[:n] for dx, dy in offsets]
    return X, [k for k in range(n) for _ in offsets]
