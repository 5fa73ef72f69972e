"""Naming the boundaries of a plot: the equations, and a badge and an arrow on each line."""

from __future__ import annotations

from functools import partial
from itertools import repeat
from math import dist
from typing import NamedTuple

from ..hyperplane import Hyperplane
from ..linalg import Matrix, add_scaled, dot, norm, scale, subtract
from ..model.model import Model
from ..model.summary import digits, equation, function_names
from ..protocols import Split
from ..text.language import Sentence, joined
from ..text.wording import ROUNDED
from .chart import HEIGHT, WIDTH, Chart, arrow, badge
from .figure import INK, Point, clipped, tag
from .partition import Lines, Partition
from .view import View

MAX_TERMS = 9  # of an equation that is written in full
_SPACING = 7  # pixels between the places where a name might go


class Boundary(NamedTuple):
    """A short name, its entry in the legend, and where the boundary runs."""

    name: str
    meaning: str
    lines: Lines


class _Spot(NamedTuple):
    """A point of a boundary, with the unit normal to the positive side."""

    at: Point
    normal: Point


def in_plane(g: Hyperplane, view: View) -> Hyperplane:
    """The function that g is within the plane of the picture."""
    w = list(map(float, g.weights))
    augmented = [dot(w, span) for span in view.spans]
    augmented.append(float(g(view.origin)))
    if view.note:  # projecting leaves rounding errors where there should be zeros
        noise = 1e-13 * max(map(abs, augmented))
        augmented = [x if abs(x) > noise else 0.0 for x in augmented]
    return Hyperplane(augmented[:-1], augmented[-1])


def named_boundaries(model: Model, view: View, partition: Partition) -> list[Boundary]:
    """A boundary for each function or, in a linear machine, for each pair that meets."""
    if partition.pairs:
        return _ties(partition)
    names = function_names(model.splits, len(model.classes))
    boundaries = []
    for k, (name, split) in enumerate(zip(names, model.splits)):
        lines = partition.boundary(k)
        remark = _positive_for(model, split)
        if not any(model.weights[k]):
            remark = Sentence("everywhere")
        elif not any(model.weights[k][:-1]):
            remark = joined([remark, Sentence("constant, so there is no boundary")], "; ")
        elif not lines:
            remark = joined([remark, Sentence("not in view")], "; ")
        meaning = Sentence("= {g} ({remark})", g=legend_equation(model, view, k), remark=remark)
        boundaries.append(Boundary(name, meaning, lines))
    return boundaries


def _ties(partition: Partition) -> list[Boundary]:
    boundaries = []
    for k, (i, j) in enumerate(partition.pairs):
        lines = partition.boundary(k)
        if lines and partition.model.splits[i] != partition.model.splits[j]:  # not within a class
            boundaries.append(Boundary(f"g{i + 1}>g{j + 1}", "", lines))
    return boundaries


def _positive_for(model: Model, split: Split) -> str:
    names = [clipped(model.classes[j], 110, 11) for j in split.positive]
    own = ", ".join(names[:3])
    if len(names) > 3:
        own += ", …"
    if len(split.positive + split.negative) == 2 < len(model.classes):
        rival = clipped(model.classes[split.negative[0]], 110, 11)
        return Sentence("positive\xa0for\xa0{own}\xa0against\xa0{rival}", own=own, rival=rival)
    return Sentence("positive\xa0for\xa0{own}", own=own)


def legend_equation(model: Model, view: View, k: int) -> str:
    """Function k, written so that it wraps only between terms."""
    hyperplanes, names = model.written()
    g = hyperplanes[k]
    significant = digits(model) - 1
    if view.note and not model.stages:
        g = in_plane(g, view)
        names = [label.partition(": ")[0] for label in view.labels]
        return Sentence("{g} in this plane", g=_unbroken(g.expression(names, significant)))
    return equation(g, names, significant, MAX_TERMS, _unbroken)


def _unbroken(written: str) -> str:
    written = written.replace(ROUNDED, "").replace(" ", "\xa0")
    written = written.replace("\xa0+", " +").replace("\xa0-", " −")
    if written.startswith("-"):
        written = "−" + written[1:]
    return written


def label_boundaries(
    chart: Chart, boundaries: list[Boundary], samples: list[Point], arrows: bool = True
) -> None:
    """Put each name on its line where there is most room, with an arrow to the positive side."""
    placed: list[Point] = []
    some_samples = samples[:: len(samples) // 400 + 1]
    spots = [_along(boundary.lines) for boundary in boundaries]
    for k, (name, meaning, _) in enumerate(boundaries):
        other_lines = [spot.at for j, each in enumerate(spots) if j != k for spot in each[::2]]
        free = [spot for spot in spots[k] if _is_free(spot, placed)]
        if free:
            best = max(free, key=partial(_room, some_samples + other_lines))
            chart.layers.append(_label(best, name) if arrows else badge(best.at, name))
            placed.append(best.at)
        if meaning:
            chart.legend.append((badge((0, 0), name), meaning))


def point_to_boundary(chart: Chart, weights: Matrix) -> None:
    """If no straight boundary is in view, draw an arrow at the frame toward the nearest."""
    middle = (WIDTH / 2, HEIGHT / 2)
    lines = [_in_pixels(chart, w) for w in weights]
    if len(lines) > 1:  # the function that leads meets each of the others
        leader = max(lines, key=lambda line: line[-1])
        lines = [subtract(leader, line) for line in lines]
    ways = []  # from the middle to the nearest point of each line
    for *slope, value in lines:
        if abs(value) < dot(list(map(abs, slope)), middle):  # it is 0 before a corner
            return
        if dot(slope, slope) and value:
            ways.append(scale(-value / dot(slope, slope), slope))
    if not ways:
        return
    way = min(ways, key=norm)
    times_too_far = max(abs(along) / (half - 6) for along, half in zip(way, middle))
    x, y = add_scaled(list(middle), 1 / times_too_far, way)
    u, v = add_scaled([x, y], -34 / norm(way), way)
    chart.layers.append(tag("g", arrow((u, v), (x, y), INK, 2.2), class_="toward"))
    chart.legend.append((arrow((-9, 0), (9, 0), INK, 2.2), Sentence("toward the boundary")))


def _in_pixels(chart: Chart, w: list[float]) -> list[float]:
    """A function's slope for each pixel across and down, and its value in the middle."""
    left, right, bottom, top = chart.bounds
    across, up, *_ = [*w[:-1], 0.0]
    x, y = chart.point((WIDTH / 2, HEIGHT / 2))
    return [
        across * (right - left) / WIDTH,
        up * (bottom - top) / HEIGHT,
        across * x + up * y + w[-1],
    ]


def _to_frame(point: Point) -> float:
    x, y = point
    return min(x, y, WIDTH - x, HEIGHT - y)


def _is_free(spot: _Spot, placed: list[Point]) -> bool:
    """Whether a name here would be clear of the frame and of the other names."""
    return _to_frame(spot.at) > 28 and all(dist(spot.at, p) > 46 for p in placed)


def _room(obstacles: list[Point], spot: _Spot) -> float:
    """The clear space round a name. Of spots with plenty, the nearest to the frame wins."""
    x, y = spot.at
    nx, ny = spot.normal
    middle = (x + 8 * nx, y + 8 * ny)
    frame = _to_frame(spot.at)
    clear = min(frame - 8, 34, *map(dist, repeat(middle), obstacles))
    return clear - frame / 1000


def _label(spot: _Spot, name: str) -> str:
    x, y = spot.at
    nx, ny = spot.normal
    reach = 24.0
    if len(name) > 2:  # a wide badge would hide a level arrow
        reach += 3 * len(name) * abs(nx)
    tip = (x + reach * nx, y + reach * ny)
    return arrow(spot.at, tip) + badge(spot.at, name)


def _along(lines: Lines) -> list[_Spot]:
    """Spots every few pixels along some lines."""
    spots = []
    walked = 0.0
    for line in lines:
        for (ax, ay), (bx, by) in zip(line, line[1:]):
            length = dist((ax, ay), (bx, by))
            first = int(walked // _SPACING) + 1
            last = int((walked + length) // _SPACING)
            for k in range(first, last + 1):
                t = (_SPACING * k - walked) / length
                at = (ax + t * (bx - ax), ay + t * (by - ay))
                normal = ((ay - by) / length, (bx - ax) / length)
                spots.append(_Spot(at, normal))
            walked += length
    return spots
