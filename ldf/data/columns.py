"""What each column of a table is: numbers, categories, or something that must not be learnt from.

This looks at the cells and names alone, never at the labels.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from ..errors import InputError
from . import cells
from .rows import Header, frame_columns, make_rows

_ID_WORDS = {
    *("id", "ids", "identifier", "uid", "uuid", "guid", "pk", "idx"),
    *("rowid", "rownum", "rowname", "rownames", "unnamed"),
}
_ID_ENDINGS = ("编号", "序号", "学号", "工号", "行号", "編號", "序號", "番号", "번호", "номер")
_NUMBERING = {
    *("number", "no", "num", "nr", "n°", "№", "#", "index", "code", "key", "row", "line"),
    *("serial", "seq", "sequence", "sample", "subject", "case", "record", "obs", "observation"),
    *("patient", "participant", "student", "customer", "user", "passenger"),
    *("nummer", "numero", "numéro", "número", "样本", "索引"),
}
_DATE = r"(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?)([ T].*)?"


def from_frame(frame: Any) -> list[Any]:
    """A DataFrame's rows, treated as a file's would be."""
    header, columns = frame_columns(frame)
    left_out = {}
    for j, (name, dtype) in enumerate(zip(header.names, frame.dtypes)):
        if str(dtype).lower().startswith("categor"):
            columns[j] = list(map(cells.word, columns[j]))
        elif not all(v is None or hasattr(v, "__float__") for v in columns[j]):
            texts = ["" if v is None else str(v) for v in columns[j]]
            columns[j] = read_column(name, texts, None, cells.decimal_mark(texts, ","))
        if reason := unusable(name if header.named else None, columns[j]):
            left_out[name] = reason
    header = Header(header.names, header.named, left_out)
    return make_rows(zip(*columns), header, [None] * len(frame))


def read_column(
    name: str,
    texts: Sequence[str],
    lines: Sequence[int] | None,
    mark: str | None,
    convert: Any = float,
) -> list[Any]:
    """A column as numbers or as words, with None for missing cells. A stray word is an error."""
    values = read_numbers(name, texts, lines, mark, convert)
    if str not in set(map(type, values)):
        return values
    words = [i for i, v in enumerate(values) if isinstance(v, str)]
    found = [v for v in values if v is not None and not isinstance(v, str)]
    grades = len(set(found)) <= 10 and len(words) > max(2, len(found) / 10)  # such as 1, 2, 3+
    units = all(re.fullmatch(r"-?\d+[.,]\d+ ?[^\d\s]{1,6}", values[i]) for i in words[:3])
    if (len(found) >= len(words) and not grades and not _names_an_id(name)) or units:
        raise InputError(
            f"{_place(lines, words[0])}, column {name!r}: {values[words[0]]!r} is not a number, "
            "though the column is numeric; correct it, empty the cell, or --ignore the column"
        )
    tidy = {text: cells.word(text) for text in set(texts)}
    return [tidy[text] for text in texts]


def read_numbers(
    name: str,
    texts: Sequence[str],
    lines: Sequence[int] | None,
    mark: str | None,
    convert: Any = float,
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
        return ""
    present = [v for v in values if v is not None]
    n, distinct = len(present), len(set(present))
    if name is not None and _names_an_id(name) and distinct > min(20, n / 2):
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
