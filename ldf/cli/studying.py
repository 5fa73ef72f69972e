"""`ldf trace` and `ldf separable`: the commands that work in exact fractions."""

from __future__ import annotations

import json
import re
from argparse import Namespace
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import Any

from .. import proofs, tracing
from ..errors import InputError
from ..hyperplane import Hyperplane
from ..linalg import Vector
from ..linalg.rational import exact
from ..text.files import format_for
from ..text.wording import number
from . import inputs, sheets
from .console import say, say_json


def trace(args: Namespace) -> None:
    """Write a worked solution."""
    inputs.guard([args.output], [args.data, *inputs.part_specs(args)])
    form = sheets.form(args)
    X, y = inputs.table(args, exact=not args.floats)
    worked = tracing.trace(X, y, **trace_options(args))
    if form == "json":
        written = json.dumps(_described(worked), indent=1, default=str)
    elif args.all_rows:
        written = getattr(worked, f"to_{form}")(args.bias, max_rows=None, lang=args.lang)
    else:
        written = getattr(worked, f"to_{form}")(args.bias, lang=args.lang)
    sheets.deliver(written, args)


def trace_options(args: Namespace) -> dict[str, Any]:
    """The keywords of `ldf.trace` that the command's options stand for."""
    solver = args.solver
    order = None
    if args.order and args.order[0].isdigit():
        order = [int(k) - 1 for k in _numbers(args.order, "--order")]
    elif args.order:
        solver = _with_option(solver, f"order={args.order}")
    if args.rate:
        solver = _with_option(solver, f"rate={args.rate}")
    margins = _numbers(args.margins, "--margins") if args.margins else None
    initial = [_plane(w, args.bias) for w in args.initial.split(";")] if args.initial else None
    return {
        "solver": inputs.component(solver),
        "strategy": inputs.component(args.strategy),
        "features": inputs.features(args),
        "positive": args.positive,
        "initial": initial,
        "margins": margins[0] if margins and len(margins) == 1 else margins,
        "max_steps": args.max_steps,
        "exact": not args.floats,
        "order": order,
        "kernel": args.kernel and inputs.component(args.kernel),
    }


def separable(args: Namespace) -> None:
    """Print the proof for two classes, or the survey of more. Either verdict is a success."""
    inputs.guard([args.plot], [args.data, *(args.features or ())])
    format_for(args.plot, {".svg": "svg"})
    X, y = inputs.table(args, exact=True)
    result: proofs.Proof | proofs.Survey
    if args.positive is None and len(set(y)) > 2:
        if args.plot:
            raise InputError(
                "--plot draws two classes; choose one against the rest with --positive"
            )
        result = proofs.survey(X, y, inputs.features(args))
    else:
        positive = args.positive and inputs.label_named(args.positive, y, "positive class")
        result = proofs.separability(X, y, inputs.features(args), positive)
        if args.plot:
            result.plot().save(args.plot)
    with redirect_stdout(inputs.report_stream(args.plot)):
        if args.json:
            say_json(result.to_dict())
        else:
            say(result)


def _with_option(solver: str, option: str) -> str:
    has_options = ":" in re.sub(r".+\.py:", "", solver)
    return solver + ("," if has_options else ":") + option


def _numbers(text: str, option: str) -> Vector:
    try:
        return [
            exact(piece) for piece in re.split(r"[\s,，]+", text.strip("()[] ").replace("−", "-"))
        ]
    except (ValueError, ZeroDivisionError):
        raise InputError(f"{option} takes numbers with commas between them; got {text!r}") from None


def _plane(text: str, bias: str) -> Hyperplane:
    w = _numbers(text, "--initial")
    return Hyperplane(w[1:], w[0]) if bias == "first" else Hyperplane(w[:-1], w[-1])


def _described(worked: tracing.Trace) -> dict[str, object]:
    def spelt(w: float | Sequence[float]) -> object:
        return list(map(spelt, w)) if isinstance(w, Sequence) else number(w, digits=0)

    return {
        **{key: getattr(worked, key) for key in ("status", "exact", "classes")},
        **{key: getattr(worked, key) for key in ("updates", "samples_shown", "passes")},
        "hyperplanes": [
            {"weights": spelt(g.weights), "bias": spelt(g.bias)} for g in worked.hyperplanes
        ],
        "multipliers": worked.multipliers and spelt(worked.multipliers),
        "steps": [{"w": spelt(s.w), "epoch": s.epoch, "rows": s.rows} for s in worked.steps],
    }
