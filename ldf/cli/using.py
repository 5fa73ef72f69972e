"""`ldf predict` and `ldf export`: the commands that take a saved model."""

from __future__ import annotations

import csv
import json
import sys
from argparse import Namespace
from collections.abc import Sequence

from ..checks import check_number
from ..classifier import load
from ..tables.streaming import stream_rows
from ..text.files import format_for, write_text
from ..text.wording import spreadsheet_text
from . import inputs
from .console import as_file

_LANGUAGES = {".py": "python", ".c": "c", ".h": "c", ".js": "js", ".mjs": "js"}


def predict(args: Namespace) -> None:
    """A line out for each row in, in the same order, a chunk at a time."""
    model = load(args.model).model_
    strict = args.undecided or args.threshold is not None
    threshold = args.threshold or 0
    check_number("--threshold", threshold, zero=True)
    names = [*args.keep, "prediction"]
    if strict:
        names += ["reason", "candidates"]
    chunks = stream_rows(
        inputs.source(args.data), model.schema, args.keep, **inputs.text_options(args)
    )
    as_file()
    out = csv.writer(sys.stdout, lineterminator="\n")
    heading = [] if args.json else [list(map(_cell, names))]
    for rows, kept in chunks:
        answers: list[Sequence[object]]
        if strict:
            answers = [decision[:3] for decision in model.decisions(rows, threshold)]
        else:
            answers = [[label] for label in model.predict(rows)]
        lines = [[*copied, *answer] for copied, answer in zip(kept, answers)]
        out.writerows(heading)  # only now, so that a table that cannot be used gives no output
        heading = []
        if args.json:
            sys.stdout.writelines(
                json.dumps(dict(zip(names, x)), default=str) + "\n" for x in lines
            )
        else:
            out.writerows(map(_cell, line) for line in lines)
        sys.stdout.flush()
    out.writerows(heading)


def export(args: Namespace) -> None:
    """Write the model as source code."""
    inputs.guard([args.output], [args.model])
    language = format_for(args.output, _LANGUAGES, args.to)
    write_text(args.output or "-", load(args.model).export(language, args.prefix))


def _cell(value: object) -> str:
    """A value as a cell of CSV."""
    if value is None:
        return ""
    text = " | ".join(map(str, value)) if isinstance(value, list) else str(value)
    return spreadsheet_text(text)
