"""How a check fails."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ..errors import LdfError, LimitWarning
from ..plugins.traits import Traits


class CheckFailed(LdfError, AssertionError):
    """A plugin breaks its Protocol, or claims what is not so."""

    __module__ = "ldf.testing"


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise CheckFailed(otherwise)


def agree(a: Sequence[float], b: Sequence[float], tolerance: float = 1e-9) -> bool:
    """Whether two lists are the same, to within a share of their largest number."""
    allowed = tolerance * max(map(abs, [*a, *b]), default=0)
    return len(a) == len(b) and all(abs(p - q) <= allowed for p, q in zip(a, b))


def require_rule(traits: Traits) -> None:
    """The `rule` of a strategy or a map, if it has one."""
    require(not traits.rule or isinstance(traits.rule(), str), "rule must return text")


@contextmanager
def checking(spec: object) -> Iterator[None]:
    """Turn whatever goes wrong into a CheckFailed that names the plugin."""
    name = spec if isinstance(spec, str) else getattr(spec, "__name__", type(spec).__name__)
    with about(name), warnings.catch_warnings():
        warnings.simplefilter("ignore", LimitWarning)
        yield


@contextmanager
def about(subject: object) -> Iterator[None]:
    """Put the subject before the reason for any failure."""
    try:
        yield
    except Exception as error:
        what = error if isinstance(error, LdfError) else f"it raised {error!r}"
        raise CheckFailed(f"{subject}: {what}") from error
