"""Five-fold accuracy on the suite and on other sets, beside scikit-learn on the same folds."""

import warnings
from functools import partial
from statistics import mean

from data import SUITE, load
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC
from timing import duration, header, once, row

import ldf
from ldf.training.folds import stratified

OTHERS = ["phoneme", "twonorm", "ring", "satimage", "texture", "vowel", "heart", "titanic"]
MODELS = {
    "ldf default": ldf.Classifier(),
    "LinearSVC": make_pipeline(StandardScaler(), LinearSVC()),
    "LogisticRegression": make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)),
    "RBF SVC": make_pipeline(StandardScaler(), SVC()),
    "ldf auto": ldf.Classifier(features="auto"),
}


def measure(clf, X, y):
    """The mean accuracy, and the longest fit."""
    accuracies, seconds = [], []
    for kept, held in stratified(y, 5):
        seconds.append(once(partial(clf.fit, [X[i] for i in kept], [y[i] for i in kept]))[1])
        accuracies.append(100 * clf.score([X[i] for i in held], [y[i] for i in held]))
    return mean(accuracies), max(seconds)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for names in (SUITE, OTHERS):
        header("Data", *MODELS, "Longest auto fit")
        table = []
        for name in names:
            accuracies, seconds = zip(*(measure(clf, *load(name)) for clf in MODELS.values()))
            table.append(accuracies)
            row(name, *(f"{a:.1f}" for a in accuracies), duration(seconds[-1]))
        row("**Mean**", *(f"**{mean(column):.1f}**" for column in zip(*table)), "")
