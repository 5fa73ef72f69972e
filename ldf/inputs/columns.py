"""What each column of a table is: numbers, categories, or something that must not be learnt from.

This looks at the cells and names alone, never at the labels.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from ..errors import InputError
from ..linalg import transpose
from . import cells
from .rows import as_rows, make_rows

_ID_WORDS = {
    *("id", "ids", "identifier", "uid", "uuid", "guid", "pk", "idx"),
    *("rowid", "rownum", "rowname", "rownames", "unnamed"),
}
_ID_ENDINGS = ("编号", "序号", "学号", "工号", "行号", "編號", "序號", "番号", "번호", "номер")
_HINTS = ("id", "no", "nº", "nr", "num", "/n", "names", "号", "號", "码")
_NUMBERING = {
    *("number", "no", "num", "nr", "n°", "№", "#", "index", "code", "key", "row", "line"),
    *("serial", "seq", "sequence", "sample", "subject", "case", "record", "obs", "observation"),
    *(
        "patient",
        "participant",
        "student",
        "customer",
        "user",
        "passenger",
        "respondent",
        "specimen",
    ),
    *("nummer", "numero", "numéro", "número", "样本", "索引"),
}
_DATE = r"(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?)([ T].*)?"


def from_records(X: Any) -> list[Any]:
    """The rows of a DataFrame, or of a list of dicts, treated as a file's would be."""
    rows, left_out = as_rows(X), {}
    if not rows:
        return rows
    header, columns = rows[0].header, transpose(rows)
    kinds = getattr(X, "dtypes", [""] * len(columns))
    typed: list[list[Any]] = []
    for name, kind, column in zip(header.names, kinds, columns):
        typed.append(column)
        if str(kind).lower().startswith("categor"):
            typed[-1] = list(map(cells.word, column))
        elif not all(v is None or hasattr(v, "__float__") for v in column):
            texts = ["" if v is None else str(v) for v in column]
            typed[-1] = read_column(name, texts, None, cells.decimal_mark(texts, ","))
        if reason := unusable(name if header.named else None, typed[-1]):
            left_out[name] = reason
    return make_rows(zip(*typed), header._replace(left_out=left_out), [None] * len(rows))


def read_column(
    name: str, texts: Sequence[str], lines: Sequence[int] | None, mark: str, convert: Any = float
) -> list[Any]:
    """A column as numbers or as words, with None for missing cells. A stray word is an error."""
    values = read_numbers(name, texts, lines, mark, convert)
    if str not in set(map(type, values)):
        return values
    words = [i for i, v in enumerate(values) if isinstance(v, str)]
    found = [v for v in values if v is not None and not isinstance(v, str)]
    common = len(words) > max(2, len(found) / 10) and not values[words[0]].startswith("#")
    codes = common and (len(set(found)) <= 10 or len({values[i] for i in words}) > 10)
    units = all(re.fullmatch(r"-?\d+[.,]\d+ ?[^\d\s]{1,6}", values[i]) for i in words[:3])
    # Grades such as 1, 2, 3+ are text, and so are ticket numbers of which many have letters.
    if (len(found) >= len(words) and not codes and not _names_an_id(name)) or units:
        raise InputError(
            f"{_place(lines, words[0])}, column {name!r}: {values[words[0]]!r} is not a number, "
            "though the column is numeric; correct it, empty the cell, or --ignore the column"
        )
    tidy = {text: cells.word(text) for text in set(texts)}
    return [tidy[text] for text in texts]


def read_numbers(
    name: str, texts: Sequence[str], lines: Sequence[int] | None, mark: str, convert: Any = float
) -> list[Any]:
    """`cells.numbers`, saying where a number is ambiguous."""
    try:
        return cells.numbers(texts, mark, convert)
    except InputError as error:
        i = next(i for i, text in enumerate(texts) if repr(text) in str(error))
        where = f"{_place(lines, i)}, column {name!r}"
        raise InputError(f"{where}: {error}; say which with --decimal , or --decimal .") from None


def unusable(name: str | None, values: Sequence[Any]) -> str:
    """Why a column should be left out, or "". A number needs both name and values against it."""
    first = next((v for v in values if v is not None), None)
    if first is None:
        return "empty"
    text = isinstance(first, str)
    if not text and (name is None or not (_names_an_id(name) or _names_a_numbering(name))):
        loosely_named = name is not None and name.casefold().endswith(_HINTS)  # EMPID, 病例号
        return "a row number" if loosely_named and counts_the_rows(values) else ""
    present = [v for v in values if v is not None]
    n, distinct = len(present), len(set(present))
    if name is not None and _names_an_id(name) and distinct > min(20 if text else 4, n / 2):
        return "an identifier" if text or all(v % 1 == 0 for v in present) else ""
    if text:
        if distinct > 2 and all(re.fullmatch(_DATE, v) for v in set(present)):
            return "dates"
        unique = distinct == n > 4 or distinct > max(20, n / 2)
        return "an identifier or free text" if unique else ""
    if any(v % 1 for v in present):
        return ""
    dense = distinct >= 0.8 * (max(present) - min(present) + 1)
    steps = sum(b - a == 1 for a, b in zip(present, present[1:]))
    unique = distinct == n and (dense or n >= 20 or present == sorted(present))
    repeated = distinct > 3 and (steps >= 0.8 * n or (dense and distinct >= max(20, n / 4)))
    return "a row number" if unique or repeated else ""


def counts_the_rows(values: Sequence[Any]) -> bool:
    """Whether ten or more values rise by one from each row to the next."""
    numbers = all(isinstance(v, float) or hasattr(v, "denominator") for v in values[:2])
    return len(values) >= 10 and numbers and all(v == values[0] + i for i, v in enumerate(values))


def _tokens(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W_]+°?|[#№]", spaced.casefold()) or [""]


def _names_an_id(name: str) -> bool:
    first, *_, last = _tokens(name) * 2
    joined = last.endswith("id") and (last[:-2] in _NUMBERING or not last[-3:].isascii())
    return first in _ID_WORDS or last in _ID_WORDS or last.endswith(_ID_ENDINGS) or joined


def _names_a_numbering(name: str) -> bool:
    return _tokens(name)[-1] in _NUMBERING


def _place(lines: Sequence[int] | None, i: int) -> str:
    return f"line {lines[i]}" if lines else f"row {i}"
