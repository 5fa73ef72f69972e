"""Axes with round ticks, markers and a legend: the frame that every plot is drawn in."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import ceil, cos, floor, hypot, log10, pi, sin

from .figure import (
    GREY,
    INK,
    PAPER,
    Figure,
    Point,
    clipped,
    outline,
    stroke,
    tag,
    text,
    text_width,
    wrapped,
)

Bounds = tuple[float, float, float, float]  # left, right, bottom, top

WIDTH, HEIGHT = 420.0, 340.0  # of the plotting area

# The Okabe-Ito palette (its yellow darkened), then three more. Shapes work without colour.
_COLOURS = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#c9bd2a"),
    *("#332288", "#882255", "#777777"),
)


def _star(corners: int, radius: float, turn: float = 0, inner: float = 0) -> list[Point]:
    radii = [radius, inner] * corners if inner else [radius] * corners
    angles = [2 * pi * (k / len(radii) + turn) for k in range(len(radii))]
    return [(r * sin(a), -r * cos(a)) for r, a in zip(radii, angles)]


_SHAPES = [
    *([], _star(4, 4.8, 1 / 8), _star(3, 5.2), _star(4, 4.9), _star(3, 5.2, 1 / 2)),
    *(_star(5, 5.6, inner=2.6), _star(3, 5.2, 1 / 4), _star(5, 4.4), _star(3, 5.2, 3 / 4)),
    _star(4, 5.8, inner=2.3),
]


def colour(k: int) -> str:
    """The colour of class k."""
    return _COLOURS[k % len(_COLOURS)]


def markers(points: Iterable[Point], k: int, size: float = 1) -> str:
    """The marker of class k at each point."""
    shape = _SHAPES[(k + k // len(_COLOURS)) % len(_SHAPES)]
    shapes = ([(x + size * dx, y + size * dy) for dx, dy in shape] for x, y in points)
    d = outline(shapes, closed=True) if shape else circles(points, 3.8 * size)
    return tag("path", d=d, fill=colour(k), stroke=INK, stroke_width=0.6 * size, data_class=k)


def circles(points: Iterable[Point], r: float) -> str:
    """The path data for a circle round each point."""
    arcs = f"a{r:g},{r:g} 0 1 0 {2 * r:g},0a{r:g},{r:g} 0 1 0 {-2 * r:g},0"
    return "".join(f"M{x - r:.1f},{y:.1f}{arcs}" for x, y in points)


def arrow(start: Point, end: Point, ink: str = INK, width: float = 1.3) -> str:
    """A line with a head at its end."""
    (x, y), length = end, hypot(end[0] - start[0], end[1] - start[1]) or 1
    dx, dy = (x - start[0]) / length, (y - start[1]) / length
    head = [
        end,
        (x - 7 * dx + 3 * dy, y - 7 * dy - 3 * dx),
        (x - 7 * dx - 3 * dy, y - 7 * dy + 3 * dx),
    ]
    shaft = stroke([[start, (x - 6 * dx, y - 6 * dy)]], ink, width)
    return shaft + tag("path", d=outline([head], closed=True), fill=ink)


def badge(at: Point, content: str, ink: str = INK) -> str:
    """A short name in a white capsule."""
    half = max(8.0, text_width(content, 10) / 2 + 2.5)
    box = tag(
        "rect", x=at[0] - half, y=at[1] - 8, width=2 * half, height=16, rx=8, fill=PAPER, stroke=ink
    )
    return box + text(at[0], at[1] + 3.5, content, "middle", font_size=10)


def padded(points: Sequence[Point], same_scale: bool = False) -> Bounds:
    """Bounds with some room round the points. Comparable axes get one scale, so angles are true."""
    (left, right), (bottom, top) = ((min(axis), max(axis)) for axis in zip(*points))
    w, h = right - left, top - bottom
    w, h = 1.2 * w or h or abs(left) or 2, 1.2 * h or w or abs(top) or 2
    if same_scale or 1 / 1.7 < (w / WIDTH) / (h / HEIGHT) < 1.7:
        unit = max(w / WIDTH, h / HEIGHT)
        w, h = unit * WIDTH, unit * HEIGHT
    x, y = (left + right) / 2, (bottom + top) / 2
    return x - w / 2, x + w / 2, y - h / 2, y + h / 2


def ticks(low: float, high: float, most: int = 8, least_step: float = 0) -> list[tuple[float, str]]:
    """Round values in a range, with their labels.

    >>> [label for _, label in ticks(-0.13, 0.52)]
    ['−0.1', '0.0', '0.1', '0.2', '0.3', '0.4', '0.5']
    """
    rough = max((high - low) / most, least_step)
    step = next(
        m * 10.0 ** floor(log10(rough))
        for m in (1, 2, 5, 10)
        if m * 10.0 ** floor(log10(rough)) >= rough * 0.999
    )
    places, size = -floor(log10(step) + 1e-9), max(abs(low), abs(high))
    form = f".{max(0, places)}f"
    if places > 5 or places < -5:
        form = f".{max(1, floor(log10(size)) + places + 1)}g"
    values = [k * step + 0.0 for k in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]
    return [(value, format(value, form).replace("-", "−")) for value in values]


class Chart:
    """A plot being drawn. `layers` hold markup in pixels of the plotting area, and are clipped."""

    def __init__(
        self, bounds: Bounds, x_label: str, y_label: str, title: str, note: str = ""
    ) -> None:
        self.bounds, self.x_label, self.y_label = bounds, x_label, y_label
        self.title, self.note = title, note
        self.least_steps = (0.0, 0.0)  # between ticks; 1 for an axis that counts
        self.layers: list[str] = []
        self.legend: list[tuple[str, str]] = []  # a key drawn round (0, 0), and what it means

    def pixel(self, point: Sequence[float]) -> Point:
        """Where a point of the data is drawn."""
        left, right, bottom, top = self.bounds
        return (point[0] - left) / (right - left) * WIDTH, (top - point[1]) / (
            top - bottom
        ) * HEIGHT

    def point(self, pixel: Point) -> Point:
        """The reverse of `pixel`."""
        left, right, bottom, top = self.bounds
        return left + pixel[0] / WIDTH * (right - left), top - pixel[1] / HEIGHT * (top - bottom)

    def figure(self) -> Figure:
        """The title above, the axes round the layers, and the legend below."""
        left, right, bottom, top = self.bounds
        y_ticks = ticks(bottom, top, 7, self.least_steps[1])
        x0 = max(52.0, 34 + max(text_width(label, 11) for _, label in y_ticks))
        y, title = 24.0, clipped(self.title, WIDTH / 1.06, 14)
        body = text(x0, y, title, font_size=14, font_weight="bold")
        for line in wrapped(self.note, WIDTH, 11):
            y += 15
            body += text(x0, y, line, font_size=11, fill=GREY)
        y0 = y + 10
        area = {"x": x0, "y": y0, "width": WIDTH, "height": HEIGHT}
        bounds = " ".join(map(repr, self.bounds))
        body += tag("svg", "".join(self.layers), **area, overflow="hidden", data_bounds=bounds)
        body += tag("rect", "", **area, fill="none", stroke=INK, stroke_width=0.8)
        x_ticks = ticks(left, right, 8, self.least_steps[0])
        if (widest := max(text_width(label, 11) for _, label in x_ticks)) > 40:
            x_ticks = ticks(left, right, max(3, int(WIDTH / (widest + 24))), self.least_steps[0])
        for value, label in x_ticks:
            x, half = x0 + self.pixel((value, 0))[0], text_width(label, 11) / 2
            body += stroke([[(x, y0 + HEIGHT), (x, y0 + HEIGHT + 4)]], width=0.8)
            if x + half < x0 + WIDTH + 18:
                body += text(x, y0 + HEIGHT + 16, label, "middle", font_size=11)
        for value, label in y_ticks:
            y = y0 + self.pixel((0, value))[1]
            body += stroke([[(x0 - 4, y), (x0, y)]], width=0.8)
            body += text(x0 - 7, y + 4, label, "end", font_size=11)
        body += text(x0 + WIDTH / 2, y0 + HEIGHT + 34, clipped(self.x_label, WIDTH), "middle")
        turned = f"translate(18 {y0 + HEIGHT / 2:g}) rotate(-90)"
        body += text(0, 0, clipped(self.y_label, HEIGHT), "middle", transform=turned)
        legend, height = self._legend(x0, y0 + HEIGHT + 56)
        return Figure(body + legend, ceil(x0 + WIDTH + 20), ceil(height + 14), self.title)

    def _legend(self, x0: float, y: float) -> tuple[str, float]:
        """Short entries flow along a line; a long one, or an equation, starts its own."""
        body, x = "", 0.0
        for key, meaning in self.legend:
            lines = wrapped(meaning, WIDTH - 30, 11)
            size = (
                WIDTH if "=" in meaning or len(lines) > 1 else 26 + text_width("".join(lines), 11)
            )
            if x and x + size > WIDTH:
                x, y = 0.0, y + 19
            body += tag("g", key, transform=f"translate({x0 + x + 10:g} {y - 4:g})")
            for k, line in enumerate(lines):
                y += 14 * bool(k)
                body += text(x0 + x + 26, y, line, font_size=11)
            x += size + 12
        return body, y if self.legend else y - 22
