"""Fitting feature maps and applying them, with a check on what each gives."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy

from ..errors import InputError, PluginError, blaming
from ..linalg import Matrix, Vector
from ..plugins.parts import Part
from ..protocols import Convert, FeatureMap
from ..text.wording import vector
from .encoder import Encoder
from .preparation import Data, check_size
from .rows import all_numbers

Maps = Sequence[Part[FeatureMap]]

PREVIEW = 20  # rows


def fit_maps(maps: Maps, data: Data, standardize: bool) -> tuple[Maps, Matrix]:
    """Fit each map in turn. Returns the fitted maps and the rows that come out of the last."""
    if not maps:
        return [], data.rows
    if len(maps) > 1 and len(data.rows) > PREVIEW:
        preview_width(maps, data)
    rows = converted(data.rows, data.number)
    names = data.encoder.names()
    fitted = []
    for feature_map in maps:
        ready, names = fit_map(feature_map, rows, data.weights, names, standardize)
        fitted.append(ready)
        rows = _apply(ready, rows)
        if set(map(len, rows)) != {len(names)} or not names:
            raise PluginError(f"{ready} gives {len(names)} names but {len(rows[0])} features")
    return fitted, rows


def preview_width(maps: Maps, data: Data) -> int:
    """About how many features the maps give, from a few rows, so that limits are met early."""
    few = data._replace(rows=data.rows[:PREVIEW], weights=data.weights[:PREVIEW])
    _, features = fit_maps(maps, few, standardize=True)
    return len(features[0])


def fit_map(
    feature_map: Part[FeatureMap],
    rows: Matrix,
    weights: Vector,
    inputs: list[str],
    standardize: bool,
) -> tuple[Part[FeatureMap], list[str]]:
    """One map fitted, and the names of its features."""
    with blaming(feature_map):
        own = deepcopy(feature_map)  # its fit may change it and return it
        named = own.traits.with_inputs(inputs) if own.traits.with_inputs else own.it
        ready = Part("features", named.fit(rows, weights, standardize))
        names = ready.it.names(inputs)
    check_size(len(rows), len(names), feature_map)
    return ready, names


def apply_maps(maps: Maps, rows: Matrix, number: Convert = float) -> Matrix:
    """φ(x) for each row, through fitted maps."""
    if maps:
        rows = converted(rows, number)
    for feature_map in maps:
        rows = _apply(feature_map, rows)
    return rows


def feature_names(encoder: Encoder, maps: Maps) -> list[str]:
    """The name of each feature that comes out of the last map."""
    names = encoder.names()
    for feature_map in maps:
        names = feature_map.it.names(names)
    return names


def converted(rows: Matrix, number: Convert = float) -> Matrix:
    """The rows with every number made a float, or a fraction."""
    return [list(map(number, row)) for row in rows]


def _apply(feature_map: Part[FeatureMap], rows: Matrix) -> Matrix:
    with blaming(feature_map):
        mapped = list(map(feature_map.it, rows))
    if mapped and not hasattr(mapped[0], "__len__"):
        raise PluginError(f"{feature_map} gave {mapped[0]!r:.40}; it must give a list")
    if not all_numbers(mapped):
        for x, features in zip(rows, mapped):
            if not all_numbers([[float(f) if hasattr(f, "item") else f for f in features]]):
                raise InputError(f"{feature_map} is not finite at {vector(x):.80}")
    return mapped
