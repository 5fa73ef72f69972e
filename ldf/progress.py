"""Long work says how far it has got, to whoever listens."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextvars import ContextVar
from typing import Callable, TypeVar

T = TypeVar("T")

# Called with what is being counted and how far it has got. The command line sets it.
listener: ContextVar[Callable[[str, str], None] | None] = ContextVar("listener", default=None)


def report(what: str, done: int, total: int | None = None) -> None:
    """Tell the listener, if there is one, that number `done` of `total` is under way."""
    listen = listener.get()
    if listen:
        listen(what, f"{done:,}/{total:,}" if total else f"{done:,}")


def reporting(what: str, items: Sequence[T]) -> Iterable[T]:
    """The items, each reported as its turn comes."""
    return _each_reported(what, items) if listener.get() else items


def _each_reported(what: str, items: Sequence[T]) -> Iterator[T]:
    for done, item in enumerate(items, start=1):
        report(what, done, len(items))
        yield item
