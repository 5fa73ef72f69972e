"""What the text in a cell means: a number, a missing value or a word."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from math import isfinite
from typing import Any
from unicodedata import normalize

from ..errors import InputError

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "?", "<na>"}
_NO_NUMBER = {*MISSING, "none", "-", "--", "–", "—", "."}  # missing only among numbers

_GROUPED = r"[1-9]\d{0,2}(?:[%s]\d{3})+"
_POINT = rf"[-+]?(?:{_GROUPED % ', ’'}|\d*)(?:\.\d*)?(?:[eE][-+]?\d+)?"
_COMMA = rf"[-+]?(?:{_GROUPED % '. ’'}|\d*)(?:,\d+)?(?:[eE][-+]?\d+)?"


def number(text: str, mark: str = ".", convert: Any = float) -> Any:
    """The number that the text spells, or None. `mark` settles 1,234 and 1.234, and only those.

    It is the decimal mark; or "" to refuse the first of them, or "?" to refuse both.

    >>> [number(text) for text in ("5,1", "1,234.5", "1 234,5", "−2", "1/4", "12%", "1_0")]
    [5.1, 1234.5, 1234.5, -2.0, Fraction(1, 4), 12.0, None]
    >>> number("1,234", "."), number("1,234", ",")
    (1234.0, 1.234)
    """
    plain = _plain(text)
    if re.fullmatch(r"[-+]?\d{1,100}/[1-9]\d{0,99}", plain):
        from fractions import Fraction

        # Outside an exercise, 120/80 is a blood pressure and 1/2024 is a month.
        return Fraction(plain) if convert is not float or int(plain.split("/")[1]) <= 16 else None
    marks = _possible_marks(plain)
    if len(marks) == 2 and (("," in plain and mark in "?") or ("." in plain and mark == "?")):
        raise InputError(f"{text!r} could have a decimal mark or a thousands separator")
    if not marks:
        return None
    decimal = mark if mark and mark in marks else marks[0]
    digits = re.sub(rf"[^-+\deE{decimal}]", "", plain).replace(",", ".")
    try:
        value = float(digits)
    except ValueError:
        return None
    return convert(digits if value else 0) if isfinite(value) else None


def is_number(text: str) -> bool:
    """Whether the text spells a number, with either decimal mark."""
    try:
        return isfinite(float(text))
    except ValueError:
        return number(text, convert=str) is not None


def decimal_mark(texts: Sequence[str], delimiter: str) -> str:
    """The decimal mark that a file's numbers show or, if they do not, the doubt (see `number`)."""
    seen: set[str] = set()
    for text in set(texts) if delimiter == ";" or "," in "".join(texts) else ():
        if "," in text or ("." in text and "." not in seen):
            marks = _possible_marks(_plain(text))
            seen.update(marks if len(marks) == 1 else "")
    if seen:
        return seen.pop() if len(seen) == 1 else ""
    return {",": ".", ";": "?"}.get(delimiter, "")


def numbers(texts: Sequence[str], mark: str, convert: Any = float) -> list[Any]:
    """A column read as numbers. A missing cell becomes None, and any other word stays text."""
    if (
        convert is float
        and "_" not in (joined := "".join(texts))
        and (mark in "." or "." not in joined)
    ):
        try:
            values = list(map(float, texts))
            if isfinite(sum(values)):
                return values
        except ValueError:
            pass
    read = {}
    for text in dict.fromkeys(texts):
        value = number(text, mark, convert)
        word = None if text.strip().casefold() in _NO_NUMBER else text.strip()
        read[text] = word if value is None else value
    return [read[text] for text in texts]


def word(cell: object) -> str | None:
    """A cell as tidy text, or None if it is missing."""
    whole = isinstance(cell, float) and cell.is_integer()
    text = normalize("NFC", f"{cell:.0f}" if whole else str(cell)).strip().strip("\0")
    return None if cell is None or text.casefold() in MISSING else text


def loosely(text: str) -> str:
    """What is left when case, width, spacing and a closing full stop are disregarded.

    >>> loosely("Ｂiscoe."), loosely("Body_Mass"), loosely("2.0")
    ('biscoe', 'body mass', '2')
    """
    plain = " ".join(normalize("NFKC", text).casefold().replace("_", " ").split())
    return re.sub(r"^\+?(-?\d+)(\.0*)?$", r"\1", plain).rstrip(".。") or plain


def same_name(a: str, b: str) -> bool:
    """Whether two column names differ only as `studyName` and `Study Name` do."""
    return loosely(a).replace(" ", "") == loosely(b).replace(" ", "")


def slips(words: Sequence[str]) -> dict[str, str]:
    """Rare spellings of a common word, each with that word.

    Genotypes AA and Aa stay apart, since neither is rare or long.

    >>> slips(["Biscoe"] * 20 + ["biscoe", "AA", "Aa"])
    {'biscoe': 'Biscoe'}
    """
    counts, usual, found = Counter(words), dict[str, str](), {}
    for text, n in counts.most_common():
        key = loosely(text)
        first = usual.setdefault(key, text)
        if first != text and (len(key) > 2 or key.upper() == key or 10 * n <= counts[first]):
            found[text] = first
    return found


def _plain(text: str) -> str:
    """The text without full-width digits, a typeset minus, or a currency or percent sign."""
    plain = normalize("NFKC", text).replace("−", "-").replace("'", "’").strip()
    return re.sub(r"^([-+]?)[$€£¥] ?| ?[%€]$", r"\1", plain)


def _possible_marks(plain: str) -> str:
    if not any(map(str.isdigit, plain)):
        return ""
    return "." * bool(re.fullmatch(_POINT, plain)) + "," * bool(re.fullmatch(_COMMA, plain))
