"""From a model's answers on held-out rows to the figures of merit."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from math import dist, inf, sqrt
from typing import NamedTuple

from ..linalg import Vector
from ..model.model import Model
from ..training.preparation import sorted_classes
from . import ranking
from .report import Evaluation

THRESHOLDS = 40  # of the reject curve


class Outcome(NamedTuple):
    """What a model made of one held-out row."""

    truth: Hashable
    predicted: Hashable
    top: float  # the strongest claim
    runner_up: float
    strengths: Vector  # each class's probability, or else its claim


class Tested(NamedTuple):
    """What it made of some rows."""

    outcomes: list[Outcome]
    classes: list[Hashable]  # the model's
    has_probabilities: bool

    def right(self) -> list[bool]:
        return [outcome.truth == outcome.predicted for outcome in self.outcomes]


def tested(model: Model, values: Iterable[Vector], labels: Sequence[Hashable]) -> Tested:
    """The outcomes, from each row's values g(x)."""
    to_probabilities = model.to_probabilities
    outcomes = []
    for g, truth in zip(values, labels):
        scores = list(model.scores(g))
        claims = model.claims(scores)
        runner_up, top = sorted(claims)[-2:]
        strengths = to_probabilities(scores) if to_probabilities else claims
        outcomes.append(Outcome(truth, model.label(g), top, runner_up, strengths))
    return Tested(outcomes, model.classes, bool(to_probabilities))


def evaluation(folds: Sequence[Tested]) -> Evaluation:
    """The figures for one test set, or pooled over several."""
    outcomes = [outcome for fold in folds for outcome in fold.outcomes]
    n = len(outcomes)
    true = Counter(o.truth for o in outcomes)
    said = Counter(o.predicted for o in outcomes)
    right = Counter(o.truth for o in outcomes if o.truth == o.predicted)
    decided = Counter((o.truth, o.predicted) for o in outcomes if o.runner_up < 0 < o.top)
    classes = sorted_classes([*folds[0].classes, *true, *said])
    confusion = [[decided[a, b] for b in classes] for a in classes]
    accuracy = sum(right.values()) / n
    accuracies = [sum(fold.right()) / len(fold.outcomes) for fold in folds]

    is_a_pair = len(classes) == 2
    has_probabilities = all(fold.has_probabilities for fold in folds)
    areas = []
    roc = {}
    cutoffs = []
    for label in folds[0].classes[1:] if is_a_pair else classes:
        if 0 < true[label] < n:
            own, others = _strengths(folds, label)
            areas.append(ranking.auc(own, others))
            roc[label] = ranking.roc(own, others)
            if is_a_pair:
                cutoffs = ranking.cutoffs(own, others, has_probabilities)

    return Evaluation(
        classes=classes,
        accuracy=accuracy,
        balanced_accuracy=sum(right[k] / true[k] for k in true) / len(true),
        auc=sum(areas) / len(areas) if areas else None,
        spread=_deviation(accuracies) if len(folds) > 1 else sqrt(accuracy * (1 - accuracy) / n),
        fold_accuracies=accuracies,
        baseline=max(true.values()) / n,
        precision={k: right[k] / said[k] if said[k] else None for k in classes},
        recall={k: right[k] / true[k] if true[k] else None for k in classes},
        confusion=[[*row, true[k] - sum(row)] for k, row in zip(classes, confusion)],
        undecided=1 - sum(decided.values()) / n,
        reject_curve=_reject_curve(outcomes),
        roc=roc,
        cutoffs=cutoffs,
        has_probabilities=has_probabilities,
    )


def _deviation(values: Vector) -> float:
    mean = sum(values) / len(values)
    return dist(values, [mean] * len(values)) / sqrt(len(values) - 1)


def _strengths(folds: Sequence[Tested], label: Hashable) -> tuple[Vector, Vector]:
    """How strongly a class is named in its own rows, and in the others."""
    own: Vector = []
    others: Vector = []
    for outcomes, classes, _ in folds:
        k = classes.index(label) if label in classes else None  # a model may never have met it
        for outcome in outcomes:
            side = own if outcome.truth == label else others
            side.append(-inf if k is None else float(outcome.strengths[k]))
    return sorted(own), sorted(others)


def _reject_curve(outcomes: list[Outcome]) -> list[tuple[float, float, float]]:
    strengths = sorted(float(o.top) for o in outcomes if o.top > 0)
    thresholds = sorted({0.0, *strengths[:: len(strengths) // THRESHOLDS + 1]})
    accepted = _decided(outcomes, thresholds)
    wrong = _decided([o for o in outcomes if o.truth != o.predicted], thresholds)
    curve: list[tuple[float, float, float]] = []
    for threshold, n_accepted, n_wrong in zip(thresholds, accepted, wrong):
        rejected = 1 - n_accepted / len(outcomes)
        rises = not curve or rejected > curve[-1][1]  # a threshold can also settle a contest
        if n_accepted and rises:
            curve.append((threshold, rejected, n_wrong / n_accepted))
    return curve


def _decided(outcomes: list[Outcome], thresholds: Vector) -> list[int]:
    """For each threshold, how many rows have runner-up < threshold < top."""
    untied = [o for o in outcomes if o.runner_up < o.top]
    runners_up = sorted(o.runner_up for o in untied)
    tops = sorted(o.top for o in untied)
    return [bisect_left(runners_up, t) - bisect_right(tops, t) for t in thresholds]
