"""What the framework may ask of a problem, be it two-class, joint or dual."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Protocol

from .linalg import Matrix, Vector
from .protocols import Watcher


class AnyProblem(Protocol):
    """The questions that every kind of problem answers. The driver and the views ask no others."""

    @property
    def samples(self) -> Sequence[Vector]: ...

    @property
    def sample_weights(self) -> Vector: ...

    @property
    def initial(self) -> Any: ...

    @property
    def watcher(self) -> Watcher: ...

    def leads(self, w: Any, rows: Sequence[int] | None = None, /) -> Vector:
        """How right w is about each sample, or about some. Above 0 is right."""

    def functions(self, w: Any, /) -> Matrix:
        """w as a row for each function, whatever its own shape."""

    def from_functions(self, W: Matrix, /) -> Any:
        """The reverse of `functions`."""

    def _replace(self, *, initial: Any = ..., watcher: Watcher = ...) -> AnyProblem: ...


def errors(problem: AnyProblem, w: object) -> int:
    """How many samples w puts on the wrong side, or on the boundary."""
    return len([lead for lead in problem.leads(w) if lead <= 0])
