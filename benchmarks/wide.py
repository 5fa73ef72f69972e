"""Everything else, once each, on tall, wide, many-class and noisy data; then Fashion-MNIST."""

import csv
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path

from data import FASHION, fashion, load, synthetic
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from timing import duration, header, once, python, row

import ldf
from ldf.plugins.registry import BUILT_IN


def timed(job):
    """How long a job took, or took to be refused. A fit that ended at its limit has a star."""
    try:
        result, seconds = once(job)
    except ldf.InseparableError:
        return "inseparable"
    except ldf.InputError:
        return "refused"
    return duration(seconds) + "*" * any(r.status == "limit" for r in getattr(result, "runs_", ()))


def jobs(X, y, folder):
    """Each job's name and function. Later ones use what earlier ones made."""
    table, model, clf = folder / "t.csv", folder / "m.json", ldf.Classifier()
    with table.open("w", newline="") as file:
        csv.writer(file).writerows([*(f"{v:.6g}" for v in x), k] for x, k in zip(X, y))
    yield "default `fit`", partial(clf.fit, X, y)
    choices = [("solver", s) for s in BUILT_IN["solver"] if s != clf.solver]
    choices += [("strategy", s) for s in BUILT_IN["strategy"] if s != clf.strategy]
    maps = ("polynomial", "trigonometric", "terms:x,y,x*y,sin(x)", "rbf", "auto")
    for key, name in choices + [("features", name) for name in maps]:
        yield f"`{name.partition(':')[0]}`", partial(ldf.Classifier(**{key: name}).fit, X, y)
    yield "a `gaussian` kernel", partial(ldf.Classifier(kernel="gaussian").fit, X, y)
    yield "`read_table`", partial(ldf.read_table, table)
    yield "`predict`", partial(clf.predict, X)
    yield "`separability`", partial(ldf.separability, X, y, positive=y[0])
    yield "`trace` in floats, as HTML", lambda: ldf.trace(X, y, exact=False).to_html()
    yield "`plot`", partial(clf.plot, X, y)
    yield "`save`, `load`", lambda: (clf.save(model), ldf.load(model))
    yield "`export`", partial(clf.export, "c")
    yield "`ldf fit`, with 5 folds", partial(python, "-m", "ldf", "fit", table, "-o", model)
    yield "`ldf predict`", partial(python, "-m", "ldf", "predict", model, table)


def shapes():
    letters, names = load("letter")
    sets = {
        "Tall: 50,000 × 10": synthetic(50_000, 10, noise=0.2, seed=1),
        "Wide: 200 × 1,000": synthetic(200, 1000, seed=2),
        "Letter: 4,000 × 16, 26 classes": (letters[:4000], names[:4000]),
        "Noisy: 3,000 × 20, 3 classes": synthetic(3000, 20, 3, noise=3, seed=3),
    }
    header("Job", *sets)
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(tempfile.mkdtemp(dir=scratch)) for _ in sets]
        for line in zip(*(jobs(*data, folder) for data, folder in zip(sets.values(), folders))):
            row(line[0][0], *(timed(job) for _, job in line))


def large():
    sets = {"100,000 × 20": (synthetic(100_000, 20),) * 2}
    if FASHION.exists():
        sets["Fashion-MNIST, 10,000 × 784"] = fashion("train", 10_000), fashion("t10k", 10_000)
    else:
        print("\nFashion-MNIST is left out: install Debian's dataset-fashion-mnist")
    header("Data", "Model", "`fit`", "`predict`", "Accuracy")
    for name, (training, (X, y)) in sets.items():
        models = {s: ldf.Classifier(s) for s in ("squared-hinge", "averaged-perceptron")}
        models["scikit-learn LinearSVC"] = make_pipeline(StandardScaler(), LinearSVC())
        for label, clf in models.items():
            fitting = timed(partial(clf.fit, *training))
            found, seconds = once(partial(clf.predict, X))
            right = sum(a == b for a, b in zip(found, y)) / len(y)
            row(name, label, fitting, duration(seconds), f"{right:.1%}")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for part in (shapes, large):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
