"""Checks for your own solver, strategy or feature map. They need no test framework.

Each takes an object, a class or a name. It returns None, or raises `CheckFailed` saying what
to fix.

>>> check_solver("perceptron")
"""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from itertools import islice
from math import isfinite
from random import Random
from typing import Any

from .classifier import Classifier
from .errors import InseparableError, LdfError, LimitWarning
from .linalg import Matrix
from .linalg.rational import exact
from .model.file import rebuilt
from .plugins import registry
from .plugins.parts import Part
from .protocols import Problem
from .tracing import trace
from .training.splitting import Samples, choose_splits

_APART = [[2, 1], [3, 3], [1, 2], [3, 1], [-1, -2], [-2, 0], [0, -2], [-3, -1]], [1] * 4 + [2] * 4
_XOR = [[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, 2, 2]
_CORNERS = [[0, 9], [9, 0], [0, -9], [-9, 0]]


class CheckFailed(LdfError, AssertionError):
    """A plugin breaks its Protocol."""


def check_solver(solver: Any) -> None:
    """Check the steps, the arithmetic, the endings and the answers of a solver."""
    with _checking("solver", solver) as made:
        for number in [float] if Part("solver", made).traits.needs_floats else [float, exact]:
            _check_steps(made, number)
        run = Classifier(made, max_epochs=2000).fit(*_APART).runs_[0]
        _require(run.status != "inseparable", "it called separable classes inseparable")
        _require(not run.errors, "it misclassifies easy samples; aim for w·y > 0 on every one")
        with suppress(InseparableError):  # it may fail to separate, but not crash
            Classifier(made, max_epochs=20).fit(*_XOR)
        for data in (_APART, _XOR):
            trace(*data, solver=made, max_steps=12).to_text()
        X, y = _clusters(3)
        for strategy in ("one-vs-one", "linear-machine"):
            accuracy = Classifier(made, strategy, max_epochs=2000).fit(X, y).score(X, y)
            _require(accuracy == 1, f"with {strategy} it gets only {accuracy:.0%} of easy samples")


def _check_steps(solver: Any, number: Any) -> None:
    Y = [[number(x * (-1) ** (k + 1)) for x in (*row, 1)] for row, k in zip(*_APART)]
    problem = Problem(Y, [number(1)] * len(Y), [number(1)] * len(Y), [number(0)] * 3, number)
    untouched = deepcopy(problem)._replace(watcher=problem.watcher)
    runs = []
    for _ in range(2):
        steps = solver.solve(problem)
        _require(isinstance(steps, Iterator), "solve must yield its Steps, not return them")
        runs.append([(step, deepcopy(step)) for step in islice(steps, 6)])
        _require(problem == untouched, "it changed the problem; make new lists, as add_scaled does")
    _require(runs[0], "it yielded nothing; yield Step(w, epoch) whenever w changes")
    _require(all(hasattr(step, "epoch") for step, _ in runs[0]), "yield Step(w, epoch), not w")
    _require(
        all(isinstance(step.w, (list, tuple)) for step, _ in runs[0]), "w must be a plain list"
    )
    _require(all(a == b for a, b in runs[0]), "it changed a w after yielding it; make a new list")
    steps = [step for step, _ in runs[0]]
    epochs = [step.epoch for step in steps]
    _require(epochs[0] >= 1 and epochs == sorted(epochs), "epochs must count up from 1")
    for w, _, rows, *_ in steps:
        _require(isinstance(rows, (tuple, list)), "rows must be a tuple, such as (i,)")
        _require(len(w) == 3, f"w has length {len(w)}, not 3; it needs the weights, then the bias")
        _require(all(map(isfinite, w)), "w holds NaN or infinity; look for a division by zero")
        _require(set(rows) <= set(range(len(Y))), "rows must be indices into problem.samples")
        _require(
            number is float or not any(isinstance(x, float) for x in w),
            "it turned fractions into floats; pass constants through problem.number, as in "
            "problem.number(1) / k, or set needs_floats = True",
        )
    _require(runs[0] == runs[1], "two runs differ; keep no state, and seed any randomness")


def check_strategy(strategy: Any) -> None:
    """Check the splits, the scores and the answers of a strategy, for three and four classes."""
    with _checking("strategy", strategy) as made:
        for n in (3, 4):
            X, y = _clusters(n)
            samples = Samples([[*x, 1.0] for x in X], y, [1.0] * len(y), n, range(len(y)))
            before = deepcopy(getattr(made, "__dict__", None))
            splits = choose_splits(Part("strategy", made), range(n), samples)
            _require(
                splits == choose_splits(Part("strategy", made), range(n), samples),
                "its splits vary; seed them",
            )
            for k in range(n):  # the values that a perfect set of functions gives class k
                values = [
                    float((k in p) - (k in q or (not q and k not in p))) or 0.5 for p, q in splits
                ]
                given = list(values)
                scores = made.scores(splits, given, n)
                _require(given == values, "scores changed the list of values; make a new one")
                _require(
                    all(map(isfinite, scores)), "a score is not finite; put each class in a split"
                )
                _require(
                    [j for j, score in enumerate(scores) if score > 0] == [k],
                    f"when every function favours class {k} the scores are {scores}; only that "
                    "class's may be above 0",
                )
            _require(before == getattr(made, "__dict__", None), "it changed itself; keep no state")
        X, y = _clusters(3)
        _require(
            Classifier(strategy=made).fit(X, y).score(X, y) == 1, "it misclassifies easy samples"
        )
        rebuilt(made, type(made))


def check_feature_map(feature_map: Any, n_inputs: int = 2) -> None:
    """Check the fitting, the features and the names of a map, on inputs between 1 and 3."""
    with _checking("features", feature_map) as made:
        random = Random(0)
        rows = [[random.uniform(1, 3) for _ in range(n_inputs)] for _ in range(12)]
        untouched, ones = deepcopy(rows), [1.0] * len(rows)
        for standardize in (True, False):
            fitted = deepcopy(made).fit(rows, ones, standardize)
            _require(callable(fitted), "fit must return the fitted map")
            _require(
                hasattr(fitted(list(rows[0])), "__len__"),
                "it must give a list, even of one feature",
            )
            features = [list(fitted(x)) for x in rows]
            _require(rows == untouched, "it changed its input; make new lists")
            names = fitted.names([f"x{j + 1}" for j in range(n_inputs)])
            sizes = set(map(len, features))
            _require(
                sizes == {len(names)}, f"it gives {len(names)} names but {max(sizes)} features"
            )
            _require(all(isinstance(name, str) for name in names), "each name must be text")
            _require(all(isfinite(f) for x in features for f in x), "a feature is NaN or infinite")
            again = deepcopy(made).fit(rows, ones, standardize)
            _require(
                [list(again(x)) for x in rows] == features, "two fits differ; seed any randomness"
            )
            again = rebuilt(fitted, type(fitted))
            _require(
                [list(again(x)) for x in rows] == features,
                "it differs once saved; keep what fit learns in fields",
            )
        Classifier(features=made).fit(rows, [0, 1] * 6).predict(rows)


@contextmanager
def _checking(kind: str, spec: Any) -> Iterator[Any]:
    name = spec if isinstance(spec, str) else getattr(spec, "__name__", type(spec).__name__)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", LimitWarning)
            yield Part(kind, registry.create(kind, spec)).it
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
