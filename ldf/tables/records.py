"""From a text file to its records: each a line's number and its cells, as written."""

from __future__ import annotations

import codecs
import csv
import io
import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TextIO, Union

from ..errors import InputError
from ..inputs.cells import is_number

Source = Union[str, "os.PathLike[str]", TextIO]
Record = tuple[int, list[str]]

SEPARATORS = "\t;,|， "
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_LIBSVM = r"[-+\d.]+( +(qid|\d+):[-+\d.eE]+)+ *(#.*)?"


@contextmanager
def opened(path: Source, encoding: str) -> Iterator[Iterable[str]]:
    """The lines of a file, of an open file, or of standard input for "-"."""
    if not isinstance(path, (str, os.PathLike)):
        if isinstance(path, (io.RawIOBase, io.BufferedIOBase)):
            raise InputError("the file is open for bytes; open it as text, or give its path")
        yield path
        return
    piped = path == "-"
    try:
        codec = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
    except LookupError as error:
        raise InputError(f"--encoding: {error}") from None
    try:
        with open(sys.stdin.fileno() if piped else path, "rb", closefd=not piped) as raw:
            if raw.peek(4).startswith(_WORKBOOKS):
                raise InputError(f"{path} is a workbook; open it and save the sheet as CSV")
            yield io.TextIOWrapper(raw, codec, newline="")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeError:
        raise InputError(
            f"{path} is not {encoding} text; name its encoding with --encoding "
            "(gbk, cp1252 and utf-16 are common), or save it as CSV UTF-8"
        ) from None


def find_separator(head: list[str], candidates: str) -> str:
    """The one that a `sep=` line names, or else the one that cuts the first lines most evenly."""
    _refuse_other_formats([line.strip() for line in head[:100] if line.strip()])
    first = head[0].strip('"\r\n')
    if first[:-1] == "sep=":
        head[0] = "\n"
        return first[-1]
    return max(candidates, key=lambda separator: _fitness(head[:200], separator))


def records(lines: Iterable[str], separator: str, strict: bool = True) -> Iterator[Record]:
    """Every record but a Markdown fence. That of a blank line has no cells."""
    line = 1  # on which the next record starts
    edge = re.escape(separator)
    padded = rf'((?:^|{edge}) *"(?:[^"]|"")*"(?!"))(?: +(?=[{edge}\r\n]|$))?'

    def tidied() -> Iterator[str]:
        for number, text in enumerate(lines, start=1):
            if separator == " ":
                text = text.replace("\t", " ").replace("\u3000", " ").strip() + "\n"
            elif '" ' in text and number == line:  # padding after a cell's closing quote
                text = re.sub(padded, r"\1", text)
            yield text

    reader = csv.reader(tidied(), delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        for row in reader:
            if not (len(row) == 1 and row[0].startswith("```")):
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        if "limit" in str(error):
            fault = f"starts a cell that passes the limit of {csv.field_size_limit():,} characters"
        else:
            fault = f"is not valid CSV; check its quotes ({error})"
        raise InputError(f"line {line} {fault}") from None


def has_content(row: list[str]) -> bool:
    return any(map(str.strip, row))


def commonest_length(rows: list[list[str]]) -> int:
    """The width of a table. Titles have one cell, so that length needs a clear majority."""
    counts = Counter(map(len, rows))
    counts[1] -= len(rows) // 3 + 1
    return max(counts, key=lambda length: (counts[length], length))


def _refuse_other_formats(lines: list[str]) -> None:
    if any(line.count("\0") > len(line) / 4 for line in lines[:3]):
        raise InputError("the file is not UTF-8 text; if it is UTF-16, give --encoding utf-16")
    if any(line[:11].lower() == "@attribute " for line in lines):
        raise InputError("the file is in the ARFF format; save it as CSV")
    if lines and all(":" in line and re.fullmatch(_LIBSVM, line) for line in lines):
        raise InputError("the file is in the LIBSVM format; save it as CSV")


def _fitness(lines: list[str], separator: str) -> tuple[float, ...]:
    """How evenly a separator cuts the lower rows and then all, and how many numbers it leaves."""
    if separator != " " and not any(separator in line for line in lines):
        return ()
    cut = (row for _, row in records(lines, separator, strict=False))
    rows = list(islice(filter(has_content, cut), 30))
    width = commonest_length(rows)
    if width == 1:
        return ()
    fits = [len(row) == width for row in rows]
    lower = fits[len(fits) // 2 :]
    last = [cell for cell in rows[-1][:20] if cell.strip()] or [""]
    return (
        min(sum(lower) / len(lower), 0.75),
        sum(fits) / len(fits),
        sum(map(is_number, last)) / len(last),
    )
