"""How good is a classifier? Everything here is measured on rows that it did not learn from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from copy import copy
from dataclasses import asdict, dataclass, field
from functools import partial
from math import dist, sqrt
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

from ..checks import check_count
from ..classifier import Classifier
from ..errors import InputError
from ..inputs.cells import loosely
from ..inputs.rows import as_labels, as_rows
from ..model.model import Model
from ..text.document import Document, Shown
from ..text.wording import counted, percent
from ..training.folds import Fold, stratified
from ..training.pipeline import train
from ..training.preparation import prepare, sorted_classes, training_rows
from ..work import reporting, run_each

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from ..plot.figure import Figure


class Outcome(NamedTuple):
    """What a model made of one held-out row."""

    truth: Hashable
    predicted: Hashable
    top: float  # the strongest claim
    runner_up: float

    def decided(self, threshold: float = 0) -> bool:
        return self.runner_up < threshold < self.top


@dataclass(frozen=True, repr=False)
class Evaluation(Shown):
    """Accuracy, precision and recall judge `predict`; the rest, `decide`, which may abstain."""

    classes: list[Hashable]
    accuracy: float  # the mean over the folds
    spread: float  # their standard deviation; for one test set, its standard error
    fold_accuracies: list[float]
    baseline: float  # the accuracy of always naming the commonest class
    precision: dict[Hashable, float | None]  # None for a class that was never predicted
    recall: dict[Hashable, float | None]
    confusion: list[list[int]]  # a row for each true class; the last column is "undecided"
    undecided: float
    reject_curve: list[tuple[float, float, float]]  # threshold, share rejected, error in the rest
    unconverged: int = 0  # folds in which a run did not converge
    seconds: float = field(default=0.0, compare=False)

    def plot_confusion(self, title: str = "", lang: str = "en") -> Figure:
        """The confusion matrix."""
        from ..plot.curves import plot_confusion

        return plot_confusion(self.classes, self.confusion, title, lang)

    def plot_reject(self, title: str = "", lang: str = "en") -> Figure:
        """Error against the share of rows rejected, as the threshold of `decide` rises."""
        from ..plot.curves import plot_reject

        return plot_reject(self.reject_curve, title, lang)

    def to_dict(self) -> dict[str, object]:
        """Plain values for JSON."""
        by_name = {
            k: {str(c): x for c, x in getattr(self, k).items()} for k in ("precision", "recall")
        }
        return {**asdict(self), **by_name}

    def document(self) -> Document:
        page = Document()
        folds = len(self.fold_accuracies)
        n = sum(map(sum, self.confusion))
        what = (
            f"Cross-validated accuracy ({folds} folds)"
            if folds > 1
            else f"Test accuracy ({counted(n, 'row')})"
        )
        page.heading(f"{what}: {self.accuracy:.1%} +/- {self.spread:.1%}")
        page.line(f"Always naming the commonest class gives {self.baseline:.1%}.")
        if self.unconverged:
            page.line(f"Training did not converge in {self.unconverged} of the {folds} folds.")
        numbered = sum(len(str(label)) for label in self.classes) > 50  # too long for a header
        heads = [f"({k + 1})" for k in range(len(self.classes))] if numbered else self.classes
        rows = [
            [
                f"{head} {k}" if numbered else str(k),
                *map(percent, (self.precision[k], self.recall[k])),
                *row,
            ]
            for head, k, row in zip(heads, self.classes, self.confusion)
        ]
        header = ["true class", "precision", "recall", *heads, "undecided"]
        shown = len(header) if len(self.classes) <= 12 else 3
        page.table(header[:shown], [row[:shown] for row in rows])
        if self.undecided:
            page.line(
                f"Undecided: {self.undecided:.1%}. The percentages count predict's label for these."
            )
        return page


def cross_validate(
    clf: Classifier, X: object, y: object, folds: int = 5, executor: Executor | None = None
) -> Evaluation:
    """Stratified cross-validation. Encoding, filling, scaling and `auto` are learnt in each fold.

    >>> import ldf
    >>> round(cross_validate(ldf.Classifier(), *ldf.datasets.load("iris")).accuracy, 3)
    0.967
    """
    check_count("folds", folds, least=2)
    rows = training_rows(X)
    labels = as_labels(y, len(rows))
    prepare(rows, labels, None, clf.class_weight)  # so that an error names the row in all of X
    parts = stratified(labels, folds)
    if any(len({labels[i] for i in kept}) < 2 for kept, _ in parts):
        raise InputError("cross-validation needs two classes that have at least two rows each")
    settings = copy(clf)
    settings._model = settings._stream_plan = settings.executor = None
    finished = run_each(partial(_fold, settings, rows, labels), parts, executor or clf.executor)
    results = [result for _, result in zip(reporting("fold", parts), finished)]
    outcomes, unconverged, seconds = zip(*results)
    return _evaluation(outcomes, [], sum(unconverged), sum(seconds))


def evaluate(clf: Classifier, X: object, y: object) -> Evaluation:
    """The same figures for a fitted classifier on held-out rows."""
    rows = as_rows(X)
    classes = clf.classes_
    if not rows:
        raise InputError("there are no rows to score")
    labels = as_labels(y, len(rows))
    folds = clf.model_.schema.header.label_kind.folds
    alike = {loosely(str(label), folds): label for label in classes}  # 1 may be spelt 1.0
    alike.update({str(label): label for label in classes})
    meaning: dict[Hashable, Hashable] = {}
    for label in set(labels):
        found = alike.get(str(label), alike.get(loosely(str(label), folds), label))
        meaning[label] = label if label in classes else found
    return _evaluation([_outcomes(clf.model_, rows, [meaning[t] for t in labels])], classes)


def _fold(
    clf: Classifier, rows: list[object], labels: list[Hashable], fold: Fold
) -> tuple[list[Outcome], bool, float]:
    start = perf_counter()
    kept, held = fold
    y = [labels[i] for i in kept]
    if isinstance(weights := clf.class_weight, Mapping):  # a fold may lack a class of one row
        clf = copy(clf)
        clf.class_weight = {label: weights[label] for label in set(y) if label in weights}
    data = prepare([rows[i] for i in kept], y, None, clf.class_weight, wild=clf.wild)
    model = train(data, clf.plan_for(data))
    outcomes = _outcomes(model, [rows[i] for i in held], [labels[i] for i in held])
    return outcomes, any(run.status == "limit" for run in model.runs), perf_counter() - start


def _outcomes(model: Model, rows: list[object], labels: list[Hashable]) -> list[Outcome]:
    outcomes = []
    for values, truth in zip(model.each_row(rows), labels):
        runner_up, top = sorted(model.claims(model.scores(values)))[-2:]
        outcomes.append(Outcome(truth, model.labels(values)[0], top, runner_up))
    return outcomes


def _evaluation(
    folds: Sequence[list[Outcome]],
    known: list[Hashable],
    unconverged: int = 0,
    seconds: float = 0.0,
) -> Evaluation:
    outcomes = [outcome for fold in folds for outcome in fold]
    n = len(outcomes)
    true = Counter(o.truth for o in outcomes)
    said = Counter(o.predicted for o in outcomes)
    right = Counter(o.truth for o in outcomes if o.truth == o.predicted)
    decided = Counter((o.truth, o.predicted) for o in outcomes if o.decided())
    classes = sorted_classes([*known, *true])
    confusion = [[decided[a, b] for b in classes] for a in classes]
    accuracies = [sum(o.truth == o.predicted for o in fold) / len(fold) for fold in folds]
    accuracy = sum(accuracies) / len(folds)
    spread = sqrt(accuracy * (1 - accuracy) / n)
    if len(folds) > 1:
        spread = dist(accuracies, [accuracy] * len(folds)) / sqrt(len(folds) - 1)
    return Evaluation(
        classes=classes,
        accuracy=accuracy,
        spread=spread,
        fold_accuracies=accuracies,
        baseline=max(true.values()) / n,
        precision={k: right[k] / said[k] if said[k] else None for k in classes},
        recall={k: right[k] / true[k] if true[k] else None for k in classes},
        confusion=[[*row, true[k] - sum(row)] for k, row in zip(classes, confusion)],
        undecided=1 - sum(decided.values()) / n,
        reject_curve=_reject_curve(outcomes),
        unconverged=unconverged,
        seconds=seconds,
    )


def _reject_curve(outcomes: list[Outcome]) -> list[tuple[float, float, float]]:
    strengths = sorted(float(o.top) for o in outcomes if o.top > 0)
    curve: list[tuple[float, float, float]] = []
    for threshold in sorted({0.0, *strengths[:: len(strengths) // 40 + 1]}):
        wrong = [o.truth != o.predicted for o in outcomes if o.decided(threshold)]
        rejected = 1 - len(wrong) / len(outcomes)
        rises = not curve or rejected > curve[-1][1]  # a threshold can also settle a contest
        if wrong and rises:
            curve.append((threshold, rejected, sum(wrong) / len(wrong)))
    return curve
