"""What a document is made of."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Picture(Protocol):
    """A figure, as a document needs it."""

    def to_svg(self) -> str: ...

    def to_tikz(self) -> str: ...


class Block(NamedTuple):
    """A "heading" or "line" has its pieces in `head`. A "table" or "matrix" has rows too."""

    kind: str
    head: list[str]
    rows: Sequence[list[str]] = ()
    mark: str = ""  # a class for the HTML element
    picture: Picture | None = None  # of a "figure", whose head is its title

    @property
    def columns(self) -> int:
        """A matrix has only its name for a head, so its columns are counted in a row."""
        return len(self.head) if self.kind == "table" else len(self.rows[0])
