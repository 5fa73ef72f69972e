"""`ldf predict` and `ldf export`: the commands that take a saved model."""

from __future__ import annotations

import csv
import json
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from ..checks import check_number
from ..classifier import Classifier, load
from ..tables.reading import stream_rows
from ..text.files import write_text
from . import inputs
from .console import as_file


def predict(args: Namespace) -> None:
    """A line out for each row in, in the same order, a chunk at a time."""
    clf, strict = load(args.model), args.undecided or args.threshold is not None
    check_number("--threshold", args.threshold or 0, zero=True)
    names = [*args.keep, "prediction", *["reason", "candidates"] * strict]
    chunks = stream_rows(
        inputs.source(args.data), clf.model_.encoder, args.keep, **inputs.text_options(args)
    )
    as_file()
    out, started = csv.writer(sys.stdout, lineterminator="\n"), args.json
    for rows, kept in chunks:
        answers = _answers(clf, rows, (args.threshold or 0) if strict else None)
        lines = [[*copied, *answer] for copied, answer in zip(kept, answers)]
        if not started:  # only now, so that a table that cannot be used gives no output at all
            started = out.writerow(map(_cell, names))
        if args.json:
            sys.stdout.writelines(
                json.dumps(dict(zip(names, x)), default=str) + "\n" for x in lines
            )
        else:
            out.writerows(map(_cell, line) for line in lines)
        sys.stdout.flush()
    if not started:
        out.writerow(map(_cell, names))


def export(args: Namespace) -> None:
    """Write the model as source code."""
    inputs.guard([args.output], [args.model])
    code = load(args.model).export(args.to)
    if args.output:
        write_text(args.output, code)
    else:
        sys.stdout.write(code)


def _answers(clf: Classifier, rows: list[Any], threshold: float | None) -> Iterator[list[Any]]:
    if threshold is None:
        return ([label] for label in clf.predict(rows))
    return (list(decision[:3]) for decision in clf.model_.decisions(rows, threshold))


def _cell(value: Any) -> str:
    """A value as text that no spreadsheet will run as a formula. Signed numbers stay numbers."""
    text = (
        "" if value is None else " | ".join(map(str, value)) if type(value) is list else str(value)
    )
    if text.lstrip()[:1] in ("=", "+", "-", "@", "＝", "＋", "－", "＠") or text[:1] in (
        "\t",
        "\r",
    ):
        harmless = re.fullmatch(r"[-+](\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|[-+]", text)
        return text if harmless else "'" + text
    return text
