"""Making room in a model for categories that a stream had not shown before."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..errors import InputError
from ..frozen import Frozen
from ..inputs.schema import MAX_CATEGORIES, Schema
from ..linalg import Vector
from ..model.model import Model
from ..runs import weights_by_run


def widened(model: Model, rows: Sequence[object]) -> Model:
    """The same functions, with a weight of 0 for each category that is new in these rows."""
    schema = model.schema
    columns = []
    for name, column, values in zip(schema.needed, schema.columns, schema.read(rows)):
        for text in dict.fromkeys(values) if column.kind.text else ():
            if column.lookup(text) < 0 and len(column.categories) < MAX_CATEGORIES:
                if model.maps:
                    raise InputError(
                        f"column {name!r} has the new category {text!r}, but the first chunk fixed "
                        "the feature map; put every category in the first chunk, or use fit"
                    )
                column = column._replace(categories=Frozen(sorted([*column.categories, text])))
        columns.append(column)
    if columns == schema.columns or model.moments is None:
        return model

    notes = list(schema.header.notes)
    known = {name: j for j, name in enumerate(schema.names())}
    names = Schema(schema.header, columns).names()
    notes += [f"added {name}, which came later" for name in names if name not in known]

    def spread_out(v: Vector) -> Vector:
        return [v[known[name]] if name in known else 0.0 for name in names]

    weights = [[*spread_out(w), w[-1]] for w in model.weights]
    seen = model.moments  # every earlier row had 0 in the new features
    return replace(
        model,
        schema=Schema(schema.header._replace(notes=Frozen(notes)), Frozen(columns)),
        weights=weights,
        runs=[
            run._replace(w=w) for run, w in zip(model.runs, weights_by_run(model.splits, weights))
        ],
        moments=seen._replace(mean=spread_out(seen.mean), spread=spread_out(seen.spread)),
    )
