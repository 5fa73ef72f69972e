"""Long work: where its progress is reported, and how it is shared among workers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from typing import TYPE_CHECKING, Callable, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")

# Called with what is being counted and how far it has got. The command line sets it.
listener: ContextVar[Callable[[str, str], None] | None] = ContextVar("listener", default=None)


def report(what: str, done: int, total: int | None = None) -> None:
    """Tell the listener, if there is one, that number `done` of `total` is under way."""
    listen = listener.get()
    if listen:
        listen(what, f"{done:,}/{total:,}" if total else f"{done:,}")


def run_all(
    what: str, jobs: Iterable[Callable[[], T]], total: int, executor: Executor | None
) -> Iterator[T]:
    """The results of the jobs, in order: one after another, or through the executor."""
    futures = [executor.submit(job) for job in jobs] if executor else []
    try:
        for done, job in enumerate([future.result for future in futures] or jobs, start=1):
            report(what, done, total)
            yield job()
    finally:
        for future in futures:
            future.cancel()
