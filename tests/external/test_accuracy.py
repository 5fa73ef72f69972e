"""The default's accuracy on the suite. `benchmarks/run.py accuracy` also measures auto."""

import runpy
from statistics import mean

from helpers import ROOT

import ldf


def test_the_default():
    data = runpy.run_path(str(ROOT / "benchmarks" / "data.py"))
    results = [ldf.cross_validate(ldf.Classifier(), *data["load"](name)) for name in data["SUITE"]]
    assert mean(result.accuracy for result in results) >= 0.852
