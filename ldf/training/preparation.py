"""What happens before any solver runs: checking X and y, and encoding them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from itertools import compress
from typing import Any, Callable, NamedTuple, TypeVar

from ..checks import check_choice
from ..errors import InputError, unknown
from ..features import MAX_FEATURES
from ..inputs.headers import header_of, under
from ..inputs.rows import Row, as_labels, as_rows, as_weights, categorical_columns, place
from ..inputs.schema import Schema
from ..linalg import Matrix, Vector
from ..model.model import Model
from ..protocols import Convert
from ..text.wording import listed
from .groups import grouped
from .wild import Cell, gap_codes, suspects, wild_cells, wild_notes

T = TypeVar("T")

MAX_CLASSES = 300
MAX_EXACT_CELLS = 20_000
MAX_CELLS = 50_000_000  # rows times features, where encoding or a map has added to them
MAX_WEIGHTS = 50_000_000  # functions times features


class Data(NamedTuple):
    """Training data that has passed every check."""

    rows: Matrix
    labels: list[int]  # indices into `classes`
    weights: Vector
    classes: list[Hashable]
    schema: Schema
    number: Convert = float
    given_weights: Sequence[float] = ()  # one for each row of X; those of 0 were dropped
    groups: Sequence[Hashable] = ()  # one for each row, if some rows must share a fold

    def subset(self, rows: Sequence[int]) -> Data:
        """Some of the rows, encoded as they are."""
        return self._replace(
            rows=[self.rows[i] for i in rows],
            labels=[self.labels[i] for i in rows],
            weights=[self.weights[i] for i in rows],
            given_weights=(),
            groups=[self.groups[i] for i in rows] if self.groups else (),
        )

    def members(self) -> list[list[int]]:
        """The rows of each class."""
        return members_of(self.labels, len(self.classes))

    def rows_of_X(self) -> list[int]:
        """Where each row was in X."""
        return [i for i, weight in enumerate(self.given_weights or self.weights) if weight]


def training_rows(X: object) -> list[Any]:
    """X as rows to learn from: not empty, and with named columns decided as a file's are."""
    rows = as_rows(X)
    if not rows or not rows[0]:
        raise InputError(f"X is empty: it has no {'columns' if rows else 'rows'}")
    if len(rows[0]) > MAX_FEATURES:
        raise InputError(
            f"X has {len(rows[0]):,} columns, and the limit is {MAX_FEATURES:,} features"
        )
    if type(rows[0]) is not Row or rows[0].header.kinds:
        return rows
    from ..inputs.deciding import Told, decided

    return decided(rows[0].header, list(zip(*rows)), rows, Told(categorical=categorical_columns(X)))


def prepare(
    X: object,
    y: object,
    sample_weight: object = None,
    class_weight: object = None,
    number: Convert = float,
    classes: Sequence[Hashable] | None = None,
    groups: object = None,
    wild: str = "keep",
) -> Data:
    """Check and encode training data. Rows of weight 0 are dropped before anything is learnt.

    With wild="drop", so are the rows that have a wild cell.
    """
    check_choice("wild", wild, "drop", "keep")
    rows = training_rows(X)
    labels, given = _weighted(len(rows), y, sample_weight, class_weight, classes)
    rows, groups, _ = grouped(rows, labels, groups)
    encode = partial(_encoded, labels=labels, number=number, classes=classes, groups=groups)
    data = encode(rows, given)
    if wild == "drop":
        data = _tamed(data, rows, encode)
    return _named(data, getattr(y, "name", None))  # a column from pandas or polars has one


def _tamed(data: Data, rows: list[Any], encode: Callable[[list[Any], Vector], Data]) -> Data:
    """Encoded again if need be: with common codes as gaps, and without rows that are still wild."""
    given = list(data.given_weights)
    columns = suspects(data.rows, data.schema.columns)
    if codes := gap_codes(columns, data.labels):
        rows = _with_markers(rows, codes)
        data = encode(rows, given)
        columns = suspects(data.rows, data.schema.columns)
    found = wild_cells(columns, data.labels)
    if not found:
        return data
    places = data.rows_of_X()
    names = data.schema.names()
    cells = [Cell(place(rows, places[i]), names[j], data.rows[i][j]) for i, j in found]
    for i, _ in found:
        given[places[i]] = 0.0
    data = encode(rows, given)
    return data._replace(schema=data.schema.with_notes(wild_notes(cells)))


def _with_markers(rows: list[Any], codes: dict[int, int]) -> list[Any]:
    """The same rows, under a header that takes each code for a gap in its column."""
    header = header_of(rows)
    kinds = list(header.kinds)
    notes = list(header.notes)
    for j, code in codes.items():
        kinds[j] = kinds[j]._replace(missing=[*kinds[j].missing, str(code)])
        notes.append(f"read {code} as a gap in {header.names[j]}: it is far from all the rest")
    notes.append('to learn from such values, give --wild keep, or wild="keep"')
    return under(header._replace(kinds=kinds, notes=notes), rows)


def _named(data: Data, label: object) -> Data:
    """With the name of the label's column, if X did not bring that."""
    header = data.schema.header
    if header.label or not isinstance(label, str):
        return data
    return data._replace(schema=Schema(header._replace(label=label), data.schema.columns))


def _encoded(
    rows: list[Any],
    given: Vector,
    labels: list[Hashable],
    number: Convert,
    classes: Sequence[Hashable] | None,
    groups: Sequence[Hashable],
) -> Data:
    """The rows that have some weight, through a schema that is learnt from them alone."""
    kept_groups = list(compress(groups, given))
    rows, labels, weights = _without_zeros(rows, labels, given)
    if not rows:
        raise InputError("every sample weight is zero, so there is nothing to learn from")
    if classes is None:
        check_labels(labels)
    known = sorted_classes(labels if classes is None else classes)
    if len(known) < 2:
        raise InputError(f"there is only one class, {known[0]!r}, and at least two are needed")
    weights = list(map(number, weights))
    schema = Schema.fit(rows, weights, number)
    if not schema.changes_nothing:
        check_size(len(rows), len(schema.names()), "one-hot encoding")
    encoded = schema(rows, number)
    return Data(encoded, indices(labels, known), weights, known, schema, number, given, kept_groups)


def prepare_more(
    X: object, y: object, sample_weight: object, class_weight: object, model: Model
) -> tuple[Data, Model]:
    """The same for more rows of a stream, and its model with room for any new category."""
    classes = model.classes
    rows = as_rows(X)
    labels, weights = _weighted(len(rows), y, sample_weight, class_weight, classes)
    rows, labels, weights = _without_zeros(rows, labels, weights)
    if rows and (not model.schema.changes_nothing or len(rows[0]) > len(model.schema.columns)):
        from .widening import widened

        model = widened(model, rows, weights)
    return Data(model.schema(rows), indices(labels, classes), weights, classes, model.schema), model


def _weighted(
    n: int,
    y: object,
    sample_weight: object,
    class_weight: object,
    classes: Sequence[Hashable] | None,
) -> tuple[list[Hashable], Vector]:
    """Each row's label, and its weight times that of its class."""
    labels = as_labels(y, n)
    weights = as_weights(sample_weight, n)
    if class_weight and isinstance(class_weight, Mapping):
        known = set(labels if classes is None else classes)
        spare = [label for label in class_weight if label not in known]
        if spare and not known.issubset(class_weight):  # then it may be a slip for a class
            raise unknown("class in class_weight", spare[0], sorted_classes(labels))
        as_weights(list(class_weight.values()), len(class_weight), "class_weight")
        weights = [c * class_weight.get(label, 1) for c, label in zip(weights, labels)]
    return labels, weights


def _without_zeros(
    rows: list[T], labels: list[Hashable], weights: Vector
) -> tuple[list[T], list[Hashable], Vector]:
    if all(weights):
        return rows, labels, weights
    return (
        list(compress(rows, weights)),
        list(compress(labels, weights)),
        list(filter(None, weights)),
    )


def sorted_classes(labels: Sequence[Any]) -> list[Hashable]:
    """The distinct labels: sorted if they can be, else in order of first appearance."""
    distinct = list(dict.fromkeys(labels))
    try:
        return sorted(distinct)
    except TypeError:
        return distinct


def indices(labels: Sequence[Hashable], classes: Sequence[Hashable]) -> list[int]:
    """Each label's position among the classes."""
    index = {label: k for k, label in enumerate(classes)}
    try:
        return [index[label] for label in labels]
    except KeyError as error:
        raise unknown("class", error.args[0], classes) from None


def members_of(labels: Sequence[int], n_classes: int) -> list[list[int]]:
    """For each class, the places that have its index."""
    members: list[list[int]] = [[] for _ in range(n_classes)]
    for i, k in enumerate(labels):
        members[k].append(i)
    return members


def check_labels(labels: Sequence[Hashable]) -> None:
    """Refuse a measurement or an identifier that was given as the label by mistake."""
    counts = Counter(labels)
    if len(counts) <= 10:
        return
    try:
        values = [float(str(label).replace(",", ".")) for label in counts]
    except ValueError:
        values = []
    single = list(counts.values()).count(1)
    measured = any(v % 1 for v in values) and (single > 0 or len(counts) > 30)
    scattered = len(counts) > 30 and single > len(counts) * (0.1 if values else 0.5)
    if measured or scattered or len(counts) > MAX_CLASSES:
        raise InputError(
            f"the label has {len(counts):,} distinct values in {len(labels):,} rows "
            f"({listed(counts, 3)}), so it looks continuous or like an identifier; it must name "
            f"classes, at most {MAX_CLASSES} of them (--label chooses the column)"
        )


def check_size(n_rows: int, n_features: int, what: object) -> None:
    """Refuse more features, or more numbers in all, than the limits."""
    if n_features > MAX_FEATURES or n_rows * n_features > MAX_CELLS:
        raise InputError(
            f"{what} would give {n_features:,} features for {n_rows:,} rows; the limits are "
            f"{MAX_FEATURES:,} features and {MAX_CELLS:,} numbers in all"
        )


def check_model_size(n_functions: int, n_features: int) -> None:
    """Refuse more weights than the limit."""
    if n_functions * n_features > MAX_WEIGHTS:
        raise InputError(
            f"{n_functions:,} functions of {n_features:,} features would pass the limit of "
            f"{MAX_WEIGHTS:,} weights; use one-vs-rest or tree (--strategy), which need far fewer"
        )


def check_exact_size(rows: Sequence[Sequence[object]]) -> None:
    """Refuse more numbers than fractions can work with in reasonable time."""
    cells = len(rows) * len(rows[0])
    if cells > MAX_EXACT_CELLS:
        raise InputError(
            f"an exact trace takes at most {MAX_EXACT_CELLS:,} numbers, and this has {cells:,}; "
            "use exact=False (--floats), or fit"
        )
