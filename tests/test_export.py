"""Exported Python. tests/external runs the other languages."""

import pytest
from exported import CASES, model_and_rows
from helpers import clouds

import ldf
from ldf.features.polynomial import Polynomial


@pytest.mark.parametrize(("strategy", "features"), CASES)
def test_it_predicts_the_same_and_refuses_bad_rows(strategy, features):
    (clf, X), code = model_and_rows(strategy, features), {}
    exec(clf.export("python"), code)
    assert list(map(code["predict"], X)) == clf.predict(X)
    for bad in (X[0][1:], [float("nan")] * len(X[0])):
        with pytest.raises(ValueError):
            code["predict"](bad)


def test_a_plugin_does_not_inherit_another_maps_formulas():
    class Doubled(Polynomial):
        def __call__(self, x):
            return [2 * f for f in super().__call__(x)]

    with pytest.raises(ldf.InputError, match="'Doubled'"):
        ldf.Classifier(features=Doubled()).fit(*clouds()).export("js")
