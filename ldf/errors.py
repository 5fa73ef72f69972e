"""Every error that ldf raises on purpose."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Callable


class LdfError(Exception):
    """The base of all ldf errors."""


class InputError(LdfError, ValueError):
    """Data, a name, an option or a file that cannot be used."""


class NotFittedError(InputError, AttributeError):
    """A classifier was used before `fit`."""


class PluginError(LdfError):
    """A plugin is missing, cannot be loaded, or breaks its Protocol."""


class DivergedError(LdfError):
    """The weights grew without bound, so there is no model."""


class InseparableError(LdfError):
    """A hard margin was asked for, and the two classes' convex hulls meet.

    The proof: `point` is a convex combination of each class, with `coefficients`, one a sample.
    """

    point: list[float]
    coefficients: list[float]


class LimitWarning(UserWarning):
    """Training stopped at its limit. That says nothing about separability."""


@contextmanager
def blaming(culprit: Callable[[], str]) -> Iterator[None]:
    """Turn an unexpected exception from a plugin's code into an error that names the plugin."""
    try:
        yield
    except LdfError:
        raise
    except Exception as error:
        raise blamed(culprit(), error) from error


def blamed(culprit: str, error: Exception) -> PluginError:
    """The error for a plugin's exception, with the last line outside ldf that it passed through."""
    from traceback import walk_tb

    frames = list(walk_tb(error.__traceback__))[1:]
    theirs = [
        (f, line)
        for f, line in frames
        if not f.f_globals.get("__name__", "").startswith(f"{__package__}.")
    ]
    where = f" ({theirs[-1][0].f_code.co_filename}, line {theirs[-1][1]})" if theirs else ""
    return PluginError(f"{culprit} failed: {type(error).__name__}: {error}{where}")


def unknown(what: str, name: object, known: Iterable[object]) -> InputError:
    """The error for a name that is not among the known ones, with the nearest suggested.

    >>> print(unknown("solver", "percepton", ["perceptron", "svm"]))
    unknown solver 'percepton'; did you mean 'perceptron'? (choices: perceptron, svm)
    """
    from difflib import get_close_matches

    names = {str(each).casefold(): str(each) for each in known}
    nearest = get_close_matches(str(name).casefold(), names, n=1)
    hint = f"; did you mean {names[nearest[0]]!r}?" if nearest else ""
    choices = ", ".join(list(names.values())[:20]) + (", ..." if len(names) > 20 else "")
    return InputError(f"unknown {what} {name!r}{hint} (choices: {choices or 'none'})")
