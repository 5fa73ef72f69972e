"""Checks on the value of an option."""

from __future__ import annotations

from math import inf
from typing import Any

from .errors import InputError, unknown
from .text.options import spell


def check_number(name: str, setting: Any, *, zero: bool = False, most: float = inf) -> None:
    """Require a finite number above 0 (or equal to it, with `zero`) and at most `most`."""
    real = hasattr(setting, "__float__") and not isinstance(setting, bool)
    if real and 0 <= setting <= most and setting < 1e300 and (zero or setting > 0):
        return
    bounds = "0 or more" if zero else "above 0"
    if most < inf:
        bounds += f" and at most {most}"
    raise InputError(f"{name} must be a finite number, {bounds}; got {setting!r}")


def check_count(name: str, setting: Any, least: int = 1, most: float = inf) -> None:
    """Require a whole number from `least` to `most`."""
    whole = hasattr(setting, "__index__") and not isinstance(setting, bool)
    if not (whole and least <= setting <= most):
        bounds = f"from {least} to {most:,}" if most < inf else f"{least} or more"
        raise InputError(f"{name} must be a whole number, {bounds}; got {setting!r}")


def check_choice(name: str, setting: object, *choices: object) -> None:
    """Require one of a few values."""
    if setting not in choices:
        raise unknown(name, setting, map(spell, choices))
