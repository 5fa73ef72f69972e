"""Naming the boundaries of a plot: the equations, and a badge and an arrow on each line."""

from __future__ import annotations

from math import dist

from ..hyperplane import Hyperplane
from ..linalg import Vector, dot
from ..model.model import Model
from ..model.summary import digits, equation
from ..text.wording import listed
from .chart import HEIGHT, WIDTH, Chart, arrow, badge
from .figure import Point, clipped
from .partition import Lines, Partition
from .view import View


def in_plane(g: Hyperplane, view: View) -> Hyperplane:
    """The function that g is within the plane of the picture."""
    w = list(map(float, g.weights))
    found = [*(dot(w, span) for span in view.spans), float(g(view.origin))]
    *weights, bias = (
        x if abs(x) > 1e-13 * max(map(abs, found)) or not view.note else 0.0 for x in found
    )
    return Hyperplane(weights, bias)


def named_boundaries(
    model: Model, view: View, partition: Partition
) -> list[tuple[str, str, Lines]]:
    """Each boundary's short name, its entry in the legend, and where it runs."""
    if partition.pairs:
        found = [
            (f"g{i + 1}>g{j + 1}", "", partition.boundary(k))
            for k, (i, j) in enumerate(partition.pairs)
        ]
        return [each for each in found if each[2]]
    boundaries = []
    for k, (g, split) in enumerate(zip(model.hyperplanes, model.splits)):
        name, lines = "g" + str(k + 1) * (partition.n > 1), partition.boundary(k)
        pairwise = 3 <= len(model.classes) <= 9 and all(len(p + q) == 2 for p, q in model.splits)
        if pairwise:  # the books' g12, g13, g23
            name = f"g{split.positive[0] + 1}{split.negative[0] + 1}"
        side = listed((clipped(model.classes[j], 110, 11) for j in split.positive), 3)
        side += f"\xa0against\xa0{clipped(model.classes[split.negative[0]], 110, 11)}" * pairwise
        where = f"(positive\xa0for\xa0{side}" + "; not in view" * (not lines) + ")"
        boundaries.append((name, f"= {legend_equation(model, view, g)}  {where}", lines))
    return boundaries


def legend_equation(model: Model, view: View, g: Hyperplane) -> str:
    """A function written so that it wraps only between terms."""
    names, significant, suffix = model.feature_names(), digits(model) - 1, ""
    if view.note and not model.maps:
        g, suffix = in_plane(g, view), " in this plane"
        names = [label.partition(": ")[0] for label in view.labels]
    written = equation(g, names, significant, most=9).replace(" ", "\xa0")
    return (
        written.replace("\xa0+", " +")
        .replace("\xa0-", " −")
        .replace("-", "−", written.startswith("-"))
        + suffix
    )


def label_boundaries(
    chart: Chart, boundaries: list[tuple[str, str, Lines]], samples: list[Point]
) -> None:
    """Put each name on its line where there is most room, with an arrow to the positive side."""
    placed: list[Point] = []
    obstacles = samples[:: len(samples) // 400 + 1]
    spots = [_along(lines) for _, _, lines in boundaries]
    for k, (name, meaning, _) in enumerate(boundaries):
        others = [p for j, each in enumerate(spots) if j != k for p, _ in each[::2]]

        def room(spot: tuple[Point, Vector], others: list[Point] = others) -> tuple[bool, float]:
            (x, y), (nx, ny) = spot
            middle, frame = (x + 8 * nx, y + 8 * ny), min(x, y, WIDTH - x, HEIGHT - y)
            clear = min([dist(middle, p) for p in obstacles + others] + [frame - 8, 34])
            return all(dist((x, y), p) > 46 for p in placed) and frame > 28, clear - frame / 1000

        if spots[k] and room(best := max(spots[k], key=room))[0]:
            (x, y), (nx, ny) = best
            reach = 24 + 3 * len(name) * abs(nx) * (len(name) > 2)
            chart.layers.append(
                arrow((x, y), (x + reach * nx, y + reach * ny)) + badge((x, y), name)
            )
            placed.append((x, y))
        if meaning:
            chart.legend.append((badge((0, 0), name), meaning))


def _along(lines: Lines) -> list[tuple[Point, Vector]]:
    """Points every few pixels along some lines, each with the unit normal to the positive side."""
    spots, walked = [], 0.0
    for line in lines:
        for (ax, ay), (bx, by) in zip(line, line[1:]):
            length = dist((ax, ay), (bx, by))
            for k in range(int(walked // 7) + 1, int((walked + length) // 7) + 1):
                t = (7 * k - walked) / length
                spots.append(
                    (
                        (ax + t * (bx - ax), ay + t * (by - ay)),
                        [(ay - by) / length, (bx - ax) / length],
                    )
                )
            walked += length
    return spots
