"""Columns that are left out. For numbers, both the name and the values must say so."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

_IDS = "id ids identifier uid uuid guid pk idx rowid rownum rowname rownames unnamed"
_ID_ENDINGS = ("编号", "序号", "学号", "工号", "行号", "編號", "序號", "番号", "번호", "номер")
_NUMBERING = (
    "number no num nr n° № # index code key row line serial seq sequence sample subject case "
    "record obs observation patient participant student customer user passenger respondent "
    "specimen nummer numero numéro número 样本 索引"
)
_HINTS = ("id", "no", "nº", "nr", "num", "/n", "names", "号", "號", "码")  # as in EMPID
_DATE = r"(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?)([ T].*)?"


def names_an_id(name: str) -> bool:
    """Whether a name says that its column identifies things, as `PassengerId` does."""
    words = _words(name)
    stem = words[-1].removesuffix("id")  # as in userid
    joined = stem != words[-1] and (stem in _NUMBERING.split() or not stem[-1:].isascii())
    return (
        joined
        or words[-1].endswith(_ID_ENDINGS)
        or not {words[0], words[-1]}.isdisjoint(_IDS.split())
    )


def why_left_out(name: str, values: Sequence[Any]) -> str:
    """Why a column that has been read should be left out, or ""."""
    first = next((value for value in values if value is not None), None)
    if first is None:
        return "empty"
    numbering = [each in _NUMBERING.split() for each in _words(name)]
    hinted = numbering[-1] or name.casefold().endswith(_HINTS) or names_an_id(name)
    if not (hinted or isinstance(first, str)):
        return ""
    present = [value for value in values if value is not None]
    if isinstance(first, str):
        distinct = set(present)
        if len(distinct) > 2 and all(re.fullmatch(_DATE, text) for text in distinct):
            return "dates"
        if len(distinct) == len(present) > 4 or len(distinct) > max(20, len(present) / 2):
            return "an identifier" if names_an_id(name) else "an identifier or free text"
        return ""
    if any(value % 1 for value in present):
        return ""
    if names_an_id(name):
        return "an identifier" if _identifies(present) else ""
    only_numbers_them = all(numbering) and len(set(present)) == len(present)  # in any order
    return "a row number" if only_numbers_them or counts_the_rows(present) else ""


def counts_the_rows(values: Sequence[Any]) -> bool:
    """Whether ten or more numbers rise by one from row to row, apart from a few new starts."""

    def share_rising(numbers: Sequence[Any]) -> float:
        known = [x for x in numbers if x is not None and not isinstance(x, str)]
        return sum(b - a == 1 for a, b in zip(known, known[1:])) / len(numbers)

    return len(values) >= 10 and share_rising(values[:10]) > 0.5 and share_rising(values) >= 0.8


def _identifies(ids: Sequence[float]) -> bool:
    """Many ids, or a few rows of each listed together, as the subjects of a study are."""
    distinct = len(set(ids))
    together = sum(a != b for a, b in zip(ids, ids[1:])) < distinct
    return (
        distinct > max(4, min(20, len(ids) / 2))
        or distinct == len(ids) > 2
        or (together and distinct > max(4, len(ids) / 8))
    )


def _words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W_]+°?|[#№]", spaced.casefold()) or [""]
