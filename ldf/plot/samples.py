"""The points of a plot of regions: samples, support vectors, mistakes, and points to classify."""

from __future__ import annotations

from collections.abc import Sequence

from ..linalg import Matrix
from ..linalg.vectors import BLOCK
from ..model.mapping import apply_maps
from ..model.model import Model
from ..protocols import Split
from ..text.language import Sentence
from .chart import Chart, badge, circles, markers
from .figure import GREY, INK, RED, Point, stroke, tag


def number_marks(chart: Chart, pixels: list[Point]) -> None:
    """A dot at each point, and its number beside it."""

    def dots(at: list[Point]) -> str:
        return tag("path", d=circles(at, 3), fill=INK, class_="marks")

    if not pixels:
        return
    for number, (x, y) in enumerate(pixels, start=1):
        chart.layers.append(badge((x + 10, y - 10), str(number), GREY))
    chart.layers.append(dots(pixels))
    chart.legend.append((dots([(0, 0)]), Sentence("point to classify")))


def mark_samples(
    chart: Chart,
    model: Model,
    rows: Matrix,
    labels: Sequence[int],
    pixels: list[Point],
    margins: bool,
) -> None:
    """Each sample as its class's marker, ringed if it is a support vector and crossed if wrong."""
    size = _marker_size(len(rows))
    for k in sorted(set(labels), key=lambda k: -labels.count(k)):  # rare classes go on top
        chart.layers.append(markers([p for p, own in zip(pixels, labels) if own == k], k, size))
    evaluated = []
    for start in range(0, len(rows), BLOCK):
        evaluated += model.evaluate(apply_maps(model.stages, rows[start : start + BLOCK]))
    if margins:
        samples = zip(pixels, model.by_row(evaluated), labels)
        support = [p for p, g, k in samples if _is_support(model.splits, g, k)]
        if support:
            chart.layers.append(_rings(support, 7.5 * size))
            key = _rings([(0, 0)], 7.5 * 0.85)
            chart.legend.append((key, Sentence("support vector ({n})", n=f"{len(support):,}")))
    right = _are_right(model, evaluated, labels)
    wrong = [p for p, is_right in zip(pixels, right) if not is_right]
    if wrong:
        chart.layers.append(_crosses(wrong, 5.5 * size))
        key = _crosses([(0, 0)], 5.5 * 0.85)
        chart.legend.append((key, Sentence("misclassified ({n})", n=f"{len(wrong):,}")))


def _are_right(model: Model, evaluated: list[float], labels: Sequence[int]) -> list[bool]:
    """As `predict` has it. But in a trace a tie is wrong, unless the solver has a rule for it."""
    told = model.runs[0].transcript if model.runs else None
    own_rule = told and told.precedence and told.precedence(len(model.classes))
    right = []
    for said, values, k in zip(model.labels(evaluated), model.by_row(evaluated), labels):
        is_right = said == model.classes[k]
        if is_right and told and not own_rule:
            scores = list(model.scores(values))
            is_right = scores.count(max(scores)) == 1
        right.append(is_right)
    return right


def _marker_size(n_samples: int) -> float:
    if n_samples <= 40:
        return 1.15
    if n_samples <= 600:
        return 0.9
    return 0.55


def _is_support(splits: Sequence[Split], g: Sequence[float], k: int) -> bool:
    """Whether a sample of class k is on or inside the margin of a function that it trained."""
    margin = 1 + 1e-6
    for split, value in zip(splits, g):
        if k in split.positive and value <= margin:
            return True
        if k in split.negative and -value <= margin:
            return True
    return False


def _rings(points: list[Point], r: float) -> str:
    d = circles(points, r)
    return tag("path", d=d, fill="none", stroke=INK, stroke_width=r / 8, class_="support")


def _crosses(points: list[Point], r: float) -> str:
    lines = []
    for x, y in points:
        lines.append([(x - r, y - r), (x + r, y + r)])
        lines.append([(x - r, y + r), (x + r, y - r)])
    return stroke(lines, RED, r / 4, class_="misclassified")
