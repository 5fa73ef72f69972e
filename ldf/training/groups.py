"""Rows that come from one subject."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from ..errors import InputError
from ..inputs.rows import as_list


def grouped(rows: list[Any], groups: object) -> tuple[list[Any], list[Hashable]]:
    """The rows, and the group of each."""
    values = as_list(groups, "groups")
    if len(values) != len(rows):
        raise InputError(f"X has {len(rows):,} rows but groups has {len(values):,} values")
    return rows, values
