"""Class weights as priors, the fit with no penalty, and the quick ways to the same answers."""

import random
from fractions import Fraction as F
from math import log

import pytest

import ldf
from ldf import Classifier
from ldf.linalg import dot, gram, matvec
from ldf.optimize import span
from ldf.optimize.symmetric import Symmetric


def functions(clf):
    return [x for d in clf.discriminants_ for x in d.hyperplane.augmented]


def noise(n, d, classes=2, seed=0, whole=False):
    rng = random.Random(seed)
    draw = (lambda: rng.randint(-5, 5)) if whole else lambda: rng.gauss(3, 1)
    return [[draw() for _ in range(d)] for _ in range(n)], [i % classes for i in range(n)]


# Class weights


@pytest.mark.parametrize("solver", ["fisher", "fisher:scatter=covariance", "fisher:threshold=mean"])
def test_a_class_weight_moves_fishers_boundary_by_the_log_of_the_priors(solver):
    # The means are 1 and 4, and the variance is 1, so the boundary moves by ln 9 / 3.
    clf = Classifier(solver, class_weight={"a": 9}).fit([[0], [2], [3], [5]], list("aabb"))
    w, bias = functions(clf)
    assert -bias / w == pytest.approx(2.5 + log(9) / 3)


@pytest.mark.parametrize("strategy", ["one-vs-one", "linear-machine"])
def test_fisher_with_class_weights_is_bayes_with_those_priors(strategy, iris):
    X, y = iris[0][:-20], iris[1][:-20]
    weighted = Classifier("fisher", strategy, class_weight={"virginica": 200, "setosa": 3})
    found = weighted.fit(X, y).predict(X)
    assert found == Classifier("bayes:priors=[3,1,200]", strategy).fit(X, y).predict(X)
    assert found != Classifier("fisher", strategy).fit(X, y).predict(X)


@pytest.mark.parametrize("width", [8, 30])
@pytest.mark.parametrize("solver", ["fisher", "bayes"])
def test_priors_do_not_outweigh_a_direction_that_parts_the_classes_with_no_spread(solver, width):
    X, y = noise(7, width)
    assert Classifier(solver, class_weight={0: 50}).fit(X, y).score(X, y) == 1


# The span of the rows

IN_THE_SPAN = ["fisher", "fisher:shrinkage=1/4", "fisher:scatter=unbiased", "least-squares"]


@pytest.mark.parametrize("strategy", ["one-vs-one", "linear-machine"])
@pytest.mark.parametrize("solver", [*IN_THE_SPAN, "bayes"])
def test_the_span_of_the_rows_gives_the_same_fractions(solver, strategy, monkeypatch):
    X, y = noise(6, 14, classes=3, whole=True)
    X, y = [*X, *X[:3]], [*y, *y[:3]]
    narrow = ldf.trace(X, y, solver, strategy)
    assert "span of the samples" in str(narrow)
    monkeypatch.setattr(span, "FEW_COLUMNS", 100)
    assert narrow.hyperplanes == ldf.trace(X, y, solver, strategy).hyperplanes


@pytest.mark.parametrize("solver", [*IN_THE_SPAN, "ho-kashyap"])
def test_the_span_in_floats_survives_copies_and_a_timestamp(solver):
    X, y = noise(8, 15, whole=True)
    X = [[1_700_000_000 + 86_400 * x[0], *x[1:]] for x in X]
    X, y = [*X, X[0]], [*y, y[0]]
    (exact,), (rounded,) = (ldf.trace(X, y, solver, exact=e).hyperplanes for e in (True, False))
    assert rounded.weights == pytest.approx(exact.weights, rel=1e-4, abs=1e-9)


def test_the_projection_of_wide_rows(monkeypatch):
    X, y = noise(9, 20, classes=3)
    narrow = ldf.fisher_projection(X, y)
    monkeypatch.setattr(span, "FEW_COLUMNS", 100)
    whole = ldf.fisher_projection(X, y)
    assert narrow.shares == pytest.approx(whole.shares, rel=1e-3)
    gaps = [
        [dot(u, u) for u in each.transform(noise(5, 20, seed=1)[0])] for each in (narrow, whole)
    ]
    assert gaps[0] == pytest.approx(gaps[1], rel=1e-3)


@pytest.mark.parametrize("solver", ["fisher", "bayes", "least-squares", "ho-kashyap"])
def test_rows_that_are_all_alike_span_nothing(solver):
    clf = Classifier(solver).fit([[1.0] * 20] * 4, [0, 0, 1, 1])
    assert functions(clf) == pytest.approx([0] * 21)


@pytest.mark.parametrize("j", range(5))
def test_a_row_taken_out_of_a_factored_matrix(j):
    rows = [list(map(F, x)) for x in noise(9, 5, whole=True)[0]]
    factored = Symmetric(gram(rows, [1] * 9))
    factored.remove(j)
    smaller = gram([x[:j] + x[j + 1 :] for x in rows], [1] * 9)
    assert matvec(smaller, factored.solve([1, 2, 3, 4])) == [1, 2, 3, 4]
