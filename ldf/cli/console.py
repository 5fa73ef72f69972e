"""The terminal: output that survives any encoding, and progress that only a person sees."""

from __future__ import annotations

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from ..work import listener

_PLAIN = {
    **{c: "^" + plain for c, plain in zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵀ", "0123456789+-T")},
    **dict(zip("₀₁₂ᵢⱼₖ·−≈", "012ijk*-~")),
    "≤": "<=",
    "≥": ">=",
    "←": "<-",
    "…": "...",
    "½": "1/2",
    "α": "alpha",
    "η": "eta",
    "Σ": "sum",
}


class _Progress:
    """A line on standard error, such as "fold 2/5, function 7/45", drawn a few times a second."""

    def __init__(self) -> None:
        self.counts: dict[str, str] = {}
        self.due = monotonic() + 0.4
        self.drawn = 0  # the length of the line on show

    def __call__(self, what: str, how_far: str) -> None:
        while what in self.counts:  # the work inside this one starts again
            self.counts.popitem()
        self.counts[what] = how_far
        if monotonic() > self.due:
            self.draw(", ".join(map(" ".join, self.counts.items())))

    def draw(self, line: str) -> None:
        if line or self.drawn:
            print("\r" + line.ljust(self.drawn), end="\r", file=sys.stderr, flush=True)
        self.due = monotonic() + 0.15
        self.drawn = len(line)


@contextmanager
def console() -> Iterator[None]:
    """Set the streams up for one command."""
    codecs.register_error("ldf", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="ldf")
    token = listener.set(_Progress() if sys.stderr.isatty() else None)
    try:
        yield
    finally:
        clear_progress()
        listener.reset(token)


def clear_progress() -> None:
    """Erase the progress line, if there is one."""
    progress = listener.get()
    if isinstance(progress, _Progress):
        progress.counts.clear()
        progress.draw("")


def say(content: object) -> None:
    """Print for a person."""
    clear_progress()
    print(content, flush=True)


def say_json(content: object) -> None:
    """Print for a script."""
    import json

    say(json.dumps(content, indent=1, default=str))


def as_file() -> None:
    """Declare the output to be a file's content, which is UTF-8 whatever the console uses."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="ldf")


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)  # only output streams use this handler
    text = error.object[error.start : error.end]
    return "".join(_PLAIN.get(c) or ascii(c)[1:-1] for c in text), error.end
