"""The textbook figure: samples, decision regions, ambiguous areas and each boundary's equation."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import dist, isfinite
from random import Random
from typing import Any

from ..errors import InputError
from ..inputs.mapping import apply_maps, converted
from ..inputs.preparation import indices
from ..inputs.rows import as_labels, as_rows
from ..linalg import Matrix, Symmetric, combine, gram, subtract, transpose
from ..model.model import Model
from ..protocols import is_joint
from .arrangement import chained, hatching
from .boundaries import in_plane, label_boundaries, legend_equation, named_boundaries
from .chart import HEIGHT, WIDTH, Bounds, Chart, circles, colour, markers, padded
from .figure import GREY, INK, Figure, Point, clipped, outline, stroke, tag
from .partition import Lines, Partition
from .view import View, choose_view

MAX_CLASSES, MAX_EQUATIONS, MAX_POINTS = 30, 10, 3000
_AMBIGUOUS = {  # what each is called, and the slopes of its hatching
    "contested": ("contested", (1, -1)),
    "unclaimed": ("unclaimed", (1,)),
    "boundary": ("on the boundary", (0,)),
}
_SWATCH = [[(-9.0, -6.0), (9.0, -6.0), (9.0, 6.0), (-9.0, 6.0), (-9.0, -6.0)]]


def plot_regions(
    model: Model,
    X: Any = None,
    y: Any = None,
    columns: Sequence[str | int] | None = None,
    bounds: Bounds | None = None,
    title: str = "",
) -> Figure:
    """The figure for raw rows. Without y, each row is marked as its predicted class."""
    raw = [] if X is None else as_rows(X)
    labels = indices(model.predict(raw) if y is None else as_labels(y, len(raw)), model.classes)
    return draw(model, model.encoder(raw), labels, columns, bounds, title)[0].figure()


def draw(
    model: Model,
    rows: Matrix,
    labels: Sequence[int],
    columns: Sequence[str | int] | None = None,
    bounds: Bounds | None = None,
    title: str = "",
    detail: int = 105,
    most: int = MAX_POINTS,
) -> tuple[Chart, View]:
    """The chart for encoded rows. A curve is traced on a mesh `detail` squares wide."""
    if len(model.classes) > MAX_CLASSES:
        raise InputError(f"a plot shows at most {MAX_CLASSES} classes, not {len(model.classes)}")
    kept = _thinned(labels, most)
    thinned = f" Thinned: {len(kept):,} of {len(rows):,} samples are shown." * (
        len(kept) < len(rows)
    )
    rows, labels = converted([rows[i] for i in kept]), [labels[i] for i in kept]
    view = choose_view(model, rows, labels, columns)
    flat, points = len(view.spans) == 1, list(map(view.of, rows))
    bounds = _checked(bounds) if bounds else _bounds(model, view, points)
    y_label = "g(x)" if flat else view.labels[1]
    chart = Chart(
        bounds, view.labels[0], y_label, title or _title(model), (view.note + thinned).strip()
    )
    listed_out = len(model.splits) <= MAX_EQUATIONS
    margins = model.has_margin and len(model.splits) <= (1 if model.maps else 3)
    margins = margins and not is_joint(model.splits)
    grid = (4 * detail, 1) if flat else (detail, round(detail * HEIGHT / WIDTH))
    partition = Partition(model, lambda pixel: view.at(chart.point(pixel)), grid, margins)
    curves = _function_curves(chart, partition) if flat else ""
    pixels = list(map(chart.pixel, points))

    ambiguous = _paint_regions(chart, partition)
    chart.legend = [
        (_swatch(k) + markers([(0, 0)], k), clipped(label, 180, 11))
        for k, label in enumerate(model.classes)
    ] + ambiguous
    if margins:
        lines = [line for k in range(len(model.splits)) for line in partition.margin(k)]
        chart.layers.append(stroke(lines, GREY, 0.9, stroke_dasharray="5 3", class_="margin"))
        chart.legend.append(
            (stroke([[(-9, 0), (9, 0)]], GREY, stroke_dasharray="5 3"), "margin, g is ±1")
        )
    boundaries = named_boundaries(model, view, partition) if listed_out else []
    chart.layers += [stroke(lines, INK, 0.7, class_="boundary") for _, _, lines in boundaries]
    chart.layers.append(curves)
    _mark_samples(chart, model, rows, labels, pixels, margins)
    label_boundaries(chart, boundaries, pixels)
    if partition.pairs and listed_out:
        for k, label in enumerate(model.classes):
            written = f"{label}: g{k + 1} = {legend_equation(model, view, model.hyperplanes[k])}"
            chart.legend.append((markers([(0, 0)], k), written))
    if not listed_out:
        chart.legend.append(
            ("", f"{len(model.splits)} functions: only the regions' edges are drawn.")
        )
    return chart, view


def _title(model: Model) -> str:
    parts = [model.solver] + [model.strategy.name] * (not model.two_class)
    parts += [each.name for each in model.maps]
    return ", ".join(filter(None, parts)) or "Decision regions"


def _thinned(labels: Sequence[int], most: int) -> list[int]:
    """About `most` rows at random, in which even a rare class keeps some."""
    sizes, random = Counter(labels), Random(0)
    return [
        i for i, k in enumerate(labels) if random.random() < max(most / len(labels), 20 / sizes[k])
    ]


def _checked(bounds: Any) -> Bounds:
    try:
        left, right, bottom, top = map(float, bounds)
        if left < right and bottom < top and isfinite(right - left + top - bottom):
            return left, right, bottom, top
    except (TypeError, ValueError):
        pass
    raise InputError(f"bounds must be (left, right, bottom, top), each pair rising; got {bounds!r}")


def _bounds(model: Model, view: View, points: list[Point]) -> Bounds:
    """Round the samples; without any, round the training data or where the lines cross."""
    if points:
        return padded(points)
    if model.maps:
        landmarks = model.maps[0].traits.landmarks
        u, v = view.of(landmarks().origin) if landmarks else (0, 0)
        return padded([(u - 4, v - 4), (u + 4, v + 4)])
    if model.moments:
        _, m, s = model.moments
        return padded([view.of([a + side * b for a, b in zip(m, s)]) for side in (-2, 2)])
    lines = [in_plane(g, view).augmented for g in model.hyperplanes[:MAX_EQUATIONS]]
    if is_joint(model.splits):
        lines = [subtract(a, b) for a, b in combinations(lines, 2)]
    groups = [[line] for line in lines] + [list(pair) for pair in combinations(lines, 2)]
    for group in groups:  # each line's nearest point to the origin, and each crossing
        normals = [line[:-1] for line in group]
        system = Symmetric(gram(transpose(normals), [1.0] * len(normals[0])), 1e-3)
        if not system.dependent:
            u, v, *_ = [*combine(system.solve([-line[-1] for line in group]), normals), 0.0]
            points.append((u, v))
    room = max([dist(p, (0, 0)) for p in points] + [0]) / 2 or 2
    return padded([(u + d, v + d) for u, v in [(0, 0), *points] for d in (-room, room)], True)


def _swatch(k: int) -> str:
    return tag("path", d=outline(_SWATCH), fill=colour(k), fill_opacity=0.22)


def _paint_regions(chart: Chart, partition: Partition) -> list[tuple[str, str]]:
    """Tint each class's region and hatch the others. Returns the legend for the hatching."""

    def hatch(loops: Lines, slopes: Sequence[int]) -> str:
        return stroke(
            [line for s in slopes for line in hatching(loops, s, 8 if s else 5)], "#8a8f96", 0.7
        )

    legend, edges = [], []
    for (reason, k), loops in partition.regions().items():
        fill = {"fill": colour(k), "fill_opacity": 0.22} if k >= 0 else {"fill": "none"}
        name = str(k) if k >= 0 else reason
        chart.layers.append(
            tag("path", "", d=outline(loops, True), **fill, fill_rule="evenodd", data_region=name)
        )
        if k >= 0:
            edges += loops
        else:
            meaning, slopes = _AMBIGUOUS[reason]
            chart.layers.append(hatch(loops, slopes))
            legend.append((hatch(_SWATCH, slopes) + stroke(_SWATCH, GREY, 0.5), meaning))
    chart.layers.append(stroke(edges, INK, 1.3))
    return legend


def _function_curves(chart: Chart, partition: Partition) -> str:
    """With one input, the height of the picture is free to show g(x). This sets its scale."""
    pixels = [(float(x), 0.0) for x in range(int(WIDTH) + 1)]
    values = partition.values(pixels)
    heights = sorted(value for g in values if g for value in g) or [0.0]
    low, high = min(0, heights[len(heights) // 50]), max(0, heights[-1 - len(heights) // 50])
    room = (high - low) / 8 or 1
    chart.bounds = (*chart.bounds[:2], low - room, high + room)
    axis = chart.pixel((0, 0))[1]
    drawn = stroke([[(0, axis), (WIDTH, axis)]], GREY, 0.8)
    for k, split in enumerate(partition.model.splits):
        points = [
            (x, max(-1e4, min(1e4, chart.pixel((0, g[k]))[1]))) if g else None
            for (x, _), g in zip(pixels, values)
        ]
        lines = chained((a, b) for a, b in zip(points, points[1:]) if a and b)
        drawn += stroke(lines, INK if partition.n == 1 else colour(split.positive[0]), 1.8)
    return drawn


def _mark_samples(
    chart: Chart,
    model: Model,
    rows: Matrix,
    labels: Sequence[int],
    pixels: list[Point],
    margins: bool,
) -> None:
    size = 1.15 if len(rows) <= 40 else 0.9 if len(rows) <= 600 else 0.55
    for k in sorted(set(labels), key=lambda k: -labels.count(k)):  # rare classes go on top
        chart.layers.append(markers([p for p, own in zip(pixels, labels) if own == k], k, size))
    evaluated = model.evaluate(apply_maps(model.maps, rows))
    values = model.by_row(evaluated)

    def crosses(points: list[Point], r: float) -> str:
        lines = [[(x - r, y - s * r), (x + r, y + s * r)] for x, y in points for s in (1, -1)]
        return stroke(lines, "#b00020", r / 4, class_="misclassified")

    def rings(points: list[Point], r: float) -> str:
        return tag(
            "path",
            d=circles(points, r),
            fill="none",
            stroke=INK,
            stroke_width=r / 8,
            class_="support",
        )

    wrong = [
        p for p, said, k in zip(pixels, model.labels(evaluated), labels) if said != model.classes[k]
    ]
    support = [
        p
        for p, g, k in zip(pixels, values, labels)
        if margins
        and any(
            k in s[0] + s[1] and (x if k in s[0] else -x) <= 1 + 1e-6
            for s, x in zip(model.splits, g)
        )
    ]
    for points, mark, r, meaning in (
        (support, rings, 7.5, "support vector"),
        (wrong, crosses, 5.5, "misclassified"),
    ):
        if points:
            chart.layers.append(mark(points, r * size))
            chart.legend.append((mark([(0, 0)], r * 0.85), f"{meaning} ({len(points):,})"))
