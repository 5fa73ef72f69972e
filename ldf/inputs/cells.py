"""What one cell says: a number, a word or nothing."""

from __future__ import annotations

import re
from collections.abc import Sequence
from math import isfinite
from unicodedata import normalize

from ..protocols import Convert

MARKERS = ("NA", "N/A", "n/a", "#N/A", "NaN", "nan", "null", "NULL", "?", "<NA>")  # of a gap
GAPS_AMONG_NUMBERS = {*map(str.lower, MARKERS), "", "none", "-", "--", "–", "—", "."}

_GROUPED = r"[1-9]\d{0,2}(?:[%s]\d{3})+"
_LAKHS = r"[1-9]\d?(?:,\d\d)+,\d{3}"  # 12,00,000, as India groups digits
_SPELLINGS = {
    ".": rf"[-+]?(?=\.?\d)(?:{_GROUPED % ', ’'}|{_LAKHS}|\d*)(?:\.\d*)?(?:[eE][-+]?\d+)?",
    ",": rf"[-+]?(?=,?\d)(?:{_GROUPED % '. ’'}|\d*)(?:,\d+)?(?:[eE][-+]?\d+)?",
}
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}  # full-width letters and digits
_SIGNS = {**_NARROW, **str.maketrans("−'\xa0\u2009\u202f￥", "-’   ¥")}


def readings(text: str, convert: Convert = float) -> dict[str, float]:
    """The number that the text spells under each decimal mark that it allows.

    >>> readings("1,234"), readings("(1 234,5 €)"), readings("10²")
    ({'.': 1234.0, ',': 1.234}, {',': -1234.5}, {})
    """
    if not any(map(str.isdigit, text)):
        return {}
    if re.fullmatch(r"-?[0-9]{1,30}(\.([0-9]{1,2}|[0-9]{4,30}))?", text):  # the usual cell
        return dict.fromkeys("." if "." in text else ".,", convert(text))
    plain = re.sub(r"^\((.*)\)$", r"-\1", text.translate(_SIGNS).strip())  # as accounts write it
    plain = re.sub(r"^([-+]?)[$€£¥₹₩] ?| ?[%€]$", r"\1", plain)
    if fraction := re.fullmatch(r"[-+]?\d{1,100}/([1-9]\d{0,99})", plain):
        from fractions import Fraction

        # Outside an exercise, 120/80 is a blood pressure and 1/2024 is a month.
        simple = convert is not float or int(fraction[1]) <= 16
        return dict.fromkeys(".,", convert(Fraction(plain))) if simple else {}
    found = {}
    for mark, spelling in _SPELLINGS.items():
        if re.fullmatch(spelling, plain):
            digits = re.sub(rf"[^-+\deE{mark}]", "", plain).replace(",", ".")
            if isfinite(float(digits)):
                found[mark] = convert(digits if float(digits) else 0)
    return found


def is_number(text: str) -> bool:
    """Whether the text spells a number, with either decimal mark."""
    if text[:1].isalpha():
        return False
    try:
        return isfinite(float(text))
    except ValueError:
        return bool(readings(text, str))  # type: ignore[arg-type]


def python_value(value: object) -> object:
    """A Python value for a library's scalar, and None for every kind of missing one."""
    if hasattr(value, "as_py"):
        value = value.as_py()
    elif hasattr(value, "tolist"):
        value = value.tolist()
    return None if type(value).__name__ == "NAType" or value != value else value


def plain_cells(cells: Sequence[object]) -> Sequence[object]:
    """Numbers, text and None. A duration is its seconds, and what is not a number is text."""
    if set(map(type, cells)) <= {str, int, float, type(None)}:
        return cells
    plain = []
    for cell in map(python_value, cells):
        if hasattr(cell, "total_seconds"):
            cell = cell.total_seconds()
        plain.append(cell if cell is None or hasattr(cell, "__float__") else str(cell))
    return plain


def word(cell: object) -> str:
    """A cell as tidy text. None and NaN are empty."""
    if cell is None or cell != cell:
        return ""
    if isinstance(cell, float) and cell.is_integer():
        return f"{cell:.0f}"
    return normalize("NFC", str(cell)).strip().strip("\0")


def loosely(text: str, fold: bool = True) -> str:
    """What is left when width, spacing, a closing full stop and perhaps case are disregarded.

    >>> loosely("Ｂiscoe."), loosely("2.0"), loosely("Aa", fold=False)
    ('biscoe', '2', 'Aa')
    """
    plain = " ".join(text.translate(_NARROW).split())
    if any(map(str.isdigit, plain[-2:])):
        plain = re.sub(r"^\+?(-?\d+)(\.0*)?$", r"\1", plain)
    plain = plain.rstrip(".。") or plain
    return plain.casefold() if fold else plain


def name_key(name: str) -> str:
    """What `studyName`, `study_name` and `Study Name` have in common."""
    return loosely(normalize("NFKC", name)).replace(" ", "").replace("_", "")
