"""Models whose functions are given, as in an exercise, and so are judged in exact arithmetic."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any

from ..data.encoder import Encoder
from ..data.rows import as_list, as_rows
from ..errors import InputError
from ..hyperplane import Hyperplane
from ..linalg import dot
from ..linalg.rational import exact
from ..protocols import Decision, FeatureMap, MulticlassStrategy
from ..util.text import counted, default_names
from .model import Model
from .preparation import fit_map
from .splitting import TWO_CLASSES, choose_splits


def as_hyperplanes(planes: Any) -> list[Hyperplane]:
    """A list of Hyperplanes, from one or from several."""
    found = [planes] if isinstance(planes, Hyperplane) else as_list(planes, "the functions")
    if not found or not all(isinstance(g, Hyperplane) for g in found):
        raise InputError("give each function as Hyperplane(weights, bias)")
    if len({len(g.weights) for g in found}) > 1:
        raise InputError("the functions must all have the same number of weights")
    return found


def given_model(
    planes: Any, labels: Sequence[Hashable], strategy: MulticlassStrategy, maps: list[FeatureMap]
) -> Model:
    """The model with these functions, in the order of the strategy's splits."""
    hyperplanes, classes = as_hyperplanes(planes), list(as_list(labels, "classes"))
    if len(set(classes)) < max(2, len(classes)):
        raise InputError(f"classes must be two or more different labels; got {classes!r:.60}")
    precedence = list(range(len(classes)))
    if len(classes) == 2 and len(hyperplanes) == 1:  # the first is positive, so it is classes[1]
        classes, precedence, splits = classes[::-1], [1, 0], [TWO_CLASSES]
    else:
        splits = choose_splits(strategy, classes)
    if len(splits) != len(hyperplanes):
        raise InputError(
            f"with this strategy {len(classes)} classes need {counted(len(splits), 'function')}, "
            f"but {len(hyperplanes)} were given"
        )
    encoder, fitted = _inputs_for(maps, len(hyperplanes[0].weights))
    return Model(classes, encoder, fitted, strategy, splits, hyperplanes, precedence)


def decide_exactly(model: Model, x: Any, threshold: float) -> Decision:
    """`Model.decide` with decimals read as decimals, so that 0.1 + 0.2 − 0.3 is on the boundary."""
    (features,) = model.mapped(model.encoder(as_rows([x]), exact))
    values = [dot(list(map(exact, g.augmented)), [*features, 1]) for g in model.hyperplanes]
    decision = model.decide(values, exact(threshold))
    floats = any(isinstance(value, float) for value in model.values_of_one(x))
    scores = [float(s) if floats else int(s) if s % 1 == 0 else s for s in decision.scores]
    return decision._replace(scores=scores)


def _inputs_for(maps: list[FeatureMap], width: int) -> tuple[Encoder, list[FeatureMap]]:
    """The fewest inputs from which the maps make `width` features."""
    if not maps:
        return Encoder.plain(width), []
    problem = ""
    for n in range(1, max(width, 20) + 1):
        names, fitted = default_names(n), []
        try:
            for feature_map in maps:  # there are no data, so each map is shown the origin
                ready, names = fit_map(feature_map, [[0.0] * len(names)], [1.0], names, False)
                fitted.append(ready)
        except InputError as error:
            problem = problem or f" ({error})"
            continue
        if len(names) == width:
            return Encoder.plain(n), fitted
    raise InputError(f"no number of inputs gives this map {width} features, one a weight{problem}")
