"""calibrate=True."""

import pytest
from helpers import STRATEGIES

import ldf
from ldf import Classifier


@pytest.mark.parametrize(
    ("strategy", "kernel"),
    [*((each, None) for each in sorted({*STRATEGIES, "piecewise"})), ("tree", "gaussian")],
)
@pytest.mark.parametrize("first", [0, 50])
def test_predict_is_the_most_probable_class(first, strategy, kernel):
    X, y = (each[first::2] for each in ldf.datasets.load("iris"))
    clf = Classifier("svm", strategy, kernel=kernel, calibrate=True).fit(X, y)
    P = clf.predict_proba(X)
    assert [clf.classes_[p.index(max(p))] for p in P] == clf.predict(X)
    assert list(map(sum, P)) == pytest.approx([1] * len(X))
    assert clf.score(X, y) > 0.85
